//! Every class that a project's code can name: its own, and the catalog's.
//!
//! A world lives for one request or one batch of files, and remembers what it works out, so nothing in it is ever
//! out of date.

mod conversion;
mod guess;
mod hierarchy;
mod memo;
mod names;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use smol_str::format_smolstr;

pub use self::conversion::Fit;
use self::hierarchy::Ancestry;
pub(super) use self::hierarchy::bounded;
pub use self::hierarchy::{Bindings, Member};
use self::memo::Memo;
pub use self::names::Scope;
use super::project::{FileId, Parsed, Project};
use super::syntax::ClassDeclaration;
use crate::Name;
use crate::catalog::{Catalog, Class, Type, TypeParameter};

/// A project and a catalog, seen as one set of classes.
pub struct World<'a> {
    catalog: &'a dyn Catalog,
    project: &'a Project,
    /// The file being typed in, which stands in for the project's copy of it.
    edited: Option<(FileId, &'a Parsed)>,
    /// The file whose classes win when several files declare the same.
    home: Cell<Option<FileId>>,
    declared: Memo<Name, Option<Rc<Declared>>>,
    classes: Memo<Name, Option<Arc<Class>>>,
    /// The local and anonymous classes met so far.
    locals: RefCell<FxHashSet<Name>>,
    supertypes: Memo<Name, Rc<[Name]>>,
    ancestries: Memo<Name, Rc<Ancestry>>,
    directories: Memo<usize, Rc<hierarchy::Directory>>,
    member_types: Memo<(Name, Name), Option<Name>>,
    file_types: Memo<(FileId, Name), Option<Name>>,
    guesses: Memo<(FileId, Name), Option<Name>>,
    evidence: Memo<FileId, Rc<guess::Evidence>>,
    depth: Cell<u8>,
}

/// A class that a file of the project declares.
struct Declared {
    /// Its top-level class's place in the file, and then the place of each nested class on the way to it.
    path: Vec<usize>,
    /// The scope of its header.
    outside: Scope,
}

impl<'a> World<'a> {
    /// A world in which `edited`, if given, replaces one file of the project.
    pub fn new(catalog: &'a dyn Catalog, project: &'a Project, edited: Option<(FileId, &'a Parsed)>) -> Self {
        Self {
            catalog,
            project,
            edited,
            home: Cell::new(edited.map(|(file, _)| file)),
            declared: Memo::default(),
            classes: Memo::default(),
            locals: RefCell::default(),
            supertypes: Memo::default(),
            ancestries: Memo::default(),
            directories: Memo::default(),
            member_types: Memo::default(),
            file_types: Memo::default(),
            guesses: Memo::default(),
            evidence: Memo::default(),
            depth: Cell::new(0),
        }
    }

    /// A file of the project.
    pub fn parsed(&self, file: FileId) -> &'a Parsed {
        self.edited
            .filter(|&(edited, _)| edited == file)
            .map_or_else(|| self.project.parsed(file), |(_, parsed)| parsed)
    }

    /// The class with a canonical name.
    pub fn class(&self, name: &Name) -> Option<Arc<Class>> {
        self.classes.get(name, || match self.declared(name) {
            Some(own) => Some(Arc::new(self.resolve_class(&self.written(&own).class, name, &own.outside))),
            None => self.catalog.class(name),
        })
    }

    /// Whether the project declares a class.
    pub fn is_own(&self, name: &Name) -> bool {
        self.locals.borrow().contains(name) || self.declared(name).is_some()
    }

    /// The named classes of a file, nested ones too.
    pub fn classes_of(&self, file: FileId) -> Vec<Arc<Class>> {
        self.visit(file);
        let mut classes: Vec<_> = self.top_level_names(file).filter_map(|name| self.class(&name)).collect();
        for next in 0.. {
            let Some(class) = classes.get(next).cloned() else { break };
            classes.extend(class.nested.iter().filter_map(|nested| self.class(&qualify(&class.name, nested))));
        }
        classes
    }

    /// Makes the classes of `file` win over any of the same name in other files.
    pub(super) fn visit(&self, file: FileId) {
        self.home.set(Some(file));
        if self.top_level_names(file).any(|name| self.declared(&name).is_none_or(|own| own.outside.file != file)) {
            self.declared.clear();
            self.classes.clear();
            self.supertypes.clear();
            self.ancestries.clear();
            self.member_types.clear();
        }
    }

    /// Adds a local class, or an anonymous one with its supertype.
    pub(super) fn declare_local(
        &self,
        declaration: &ClassDeclaration,
        name: &Name,
        outside: &Scope,
        supertype: Option<Type>,
    ) {
        let written = &declaration.class;
        let supertypes =
            supertype.map_or_else(|| self.resolve_supertypes(written, outside), |supertype| vec![supertype]);
        let header = Class { nested: written.nested.clone(), supertypes: supertypes.clone(), ..Class::default() };
        self.locals.borrow_mut().insert(name.clone());
        self.classes.set(name.clone(), Some(Arc::new(header)));
        let inside = outside.inside(name, &written.type_parameters);
        for nested in &declaration.nested {
            self.declare_local(nested, &qualify(name, &nested.class.name), &inside, None);
        }
        self.classes
            .set(name.clone(), Some(Arc::new(Class { supertypes, ..self.resolve_class(written, name, outside) })));
    }

    fn top_level_names(&self, file: FileId) -> impl Iterator<Item = Name> {
        let outline = &self.parsed(file).outline;
        outline.classes.iter().map(|declaration| qualify(&outline.package, &declaration.class.name))
    }

    fn declared(&self, name: &Name) -> Option<Rc<Declared>> {
        self.declared.get(name, || {
            let (container, simple_name) = name.rsplit_once('.').unwrap_or(("", name));
            let is_it = |declaration: &ClassDeclaration| declaration.class.name == simple_name;
            let home = self.home.get();
            let mut files = home.iter().chain(self.project.declaring(simple_name));
            let top_level = files.find_map(|&file| {
                let outline = Some(&self.parsed(file).outline).filter(|outline| outline.package == container)?;
                Some(Declared { path: vec![outline.classes.iter().position(is_it)?], outside: Scope::of(file) })
            });
            let nested = || {
                let container = Name::new(container);
                let outer = self.deeper(|| (!container.is_empty()).then(|| self.declared(&container))?)?;
                let outside = outer.outside.inside(&container, &self.written(&outer).class.type_parameters);
                Some(Declared {
                    path: [&outer.path[..], &[self.written(&outer).nested.iter().position(is_it)?]].concat(),
                    outside,
                })
            };
            top_level.or_else(nested).map(Rc::new)
        })
    }

    fn written(&self, class: &Declared) -> &'a ClassDeclaration {
        let top_level = &self.parsed(class.outside.file).outline.classes[class.path[0]];
        class.path[1..].iter().fold(top_level, |outer, &place| &outer.nested[place])
    }

    /// `written` with every type in it resolved.
    fn resolve_class(&self, written: &Class, name: &Name, outside: &Scope) -> Class {
        let mut class = written.clone();
        let mut scope = outside.inside(name, &written.type_parameters);
        class.name = name.clone();
        class.package = self.parsed(outside.file).outline.package.clone();
        class.supertypes = self.resolve_supertypes(written, outside);
        self.resolve_bounds(&mut class.type_parameters, &scope);
        for field in &mut class.fields {
            field.ty = self.resolve(&field.ty, &scope);
        }
        for method in &mut class.methods {
            let outer_variables = scope.type_parameters.len();
            scope.type_parameters.extend(method.type_parameters.iter().cloned());
            self.resolve_bounds(&mut method.type_parameters, &scope);
            for ty in method.parameters.iter_mut().map(|parameter| &mut parameter.ty).chain([&mut method.returns]) {
                *ty = self.resolve(ty, &scope);
            }
            scope.type_parameters.truncate(outer_variables);
        }
        class
    }

    fn resolve_supertypes(&self, written: &Class, outside: &Scope) -> Vec<Type> {
        let mut scope = outside.clone();
        scope.type_parameters.extend(written.type_parameters.iter().cloned());
        written.supertypes.iter().map(|supertype| self.resolve(supertype, &scope)).collect()
    }

    fn resolve_bounds(&self, parameters: &mut [TypeParameter], scope: &Scope) {
        for bound in parameters.iter_mut().flat_map(|parameter| &mut parameter.bounds) {
            *bound = self.resolve(bound, scope);
        }
    }

    /// Runs one step of a search that the user's declarations could make as deep as they like.
    fn deeper<T>(&self, step: impl FnOnce() -> Option<T>) -> Option<T> {
        const MAX_DEPTH: u8 = 48;
        let depth = self.depth.get();
        if depth == MAX_DEPTH {
            return None;
        }
        self.depth.set(depth + 1);
        let found = step();
        self.depth.set(depth);
        found
    }
}

/// The name of `simple_name` inside a class or package, the unnamed package included.
pub fn qualify(container: &str, simple_name: &str) -> Name {
    if container.is_empty() { simple_name.into() } else { format_smolstr!("{container}.{simple_name}") }
}
