//! What a type's name means where it is written (JLS 6.5.5).
//!
//! Nothing here looks at the members of the project's classes, so it is safe to use while they are being resolved.

use std::rc::Rc;

use super::{World, qualify};
use crate::Name;
use crate::catalog::{Flags, Type, TypeParameter, simple_name};
use crate::java::project::FileId;

/// The declarations around a piece of code that give names to types.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// The file.
    pub file: FileId,
    /// The enclosing classes, outermost first.
    pub classes: Vec<Name>,
    /// The type parameters, with their bounds as written.
    pub(in crate::java) type_parameters: Vec<TypeParameter>,
    /// The local classes, as simple name and the name that the world knows them by.
    pub(in crate::java) local_classes: Vec<(Name, Name)>,
}

impl Scope {
    /// The top level of a file.
    pub fn of(file: FileId) -> Self {
        Self { file, ..Self::default() }
    }

    /// The scope of the body of a class that is declared in this one.
    pub(in crate::java) fn inside(&self, class: &Name, type_parameters: &[TypeParameter]) -> Self {
        let mut scope = self.clone();
        scope.classes.push(class.clone());
        scope.type_parameters.extend_from_slice(type_parameters);
        scope
    }

    /// The type parameter of this name.
    pub fn type_parameter(&self, name: &str) -> Option<&TypeParameter> {
        self.type_parameters.iter().rfind(|parameter| parameter.name == name)
    }
}

impl World<'_> {
    /// A written type with canonical names. A name that means nothing known stays as it is.
    pub(in crate::java) fn resolve(&self, written: &Type, scope: &Scope) -> Type {
        match written.map(|part| self.resolve(part, scope)) {
            Type::Class(name, _) if scope.type_parameter(&name).is_some() => Type::Variable(name),
            Type::Class(name, arguments) => Type::Class(self.dotted_type(&name, scope).unwrap_or(name), arguments),
            other => other,
        }
    }

    /// The class that a simple name means, or is likeliest to mean once it is imported.
    pub fn simple_type(&self, name: &Name, scope: &Scope) -> Option<Name> {
        self.declared_type(name, scope).or_else(|| self.guess(name, scope.file))
    }

    /// The class that a simple name means with the imports that the file has.
    pub fn declared_type(&self, name: &Name, scope: &Scope) -> Option<Name> {
        let local = scope.local_classes.iter().rfind(|(simple, _)| simple == name).map(|(_, class)| class.clone());
        local
            .or_else(|| scope.classes.iter().rev().find_map(|class| self.member_type(class, name)))
            .or_else(|| self.file_type(name, scope.file))
    }

    /// The type that a class declares or inherits under a simple name.
    pub(in crate::java) fn member_type(&self, class: &Name, name: &Name) -> Option<Name> {
        let declares = match self.declared(class) {
            Some(own) => self.written(&own).class.nested.contains(name),
            None => self.class(class)?.nested.contains(name),
        };
        if declares {
            return Some(qualify(class, name));
        }
        // A header that is still being resolved has no supertypes yet, and that answer must not be remembered.
        let supertypes = self.supertype_names(class);
        let inherited =
            |supertype| self.deeper(|| self.member_type(supertype, name)).filter(|found| self.is_inherited(found));
        let search = || supertypes.iter().find_map(inherited);
        if supertypes.is_empty() { None } else { self.member_types.get(&(class.clone(), name.clone()), search) }
    }

    /// Whether a class of this canonical name is known.
    pub fn exists(&self, name: &Name) -> bool {
        self.declared(name).is_some() || self.class(name).is_some()
    }

    /// The classes that a file may import a static member of this name from.
    pub fn static_imports(&self, file: FileId, member: Option<&str>) -> impl Iterator<Item = Name> {
        let imports = || self.parsed(file).outline.imports.iter().filter(|import| import.is_static);
        let single = imports().filter(|import| !import.on_demand).filter_map(move |import| {
            import.path.rsplit_once('.').filter(|(_, name)| member.is_none_or(|member| member == *name))
        });
        single
            .map(|(class, _)| class.into())
            .chain(imports().filter(|import| import.on_demand).map(|import| import.path.clone()))
    }

    fn dotted_type(&self, written: &Name, scope: &Scope) -> Option<Name> {
        let mut parts = written.split('.').map(Name::new);
        let mut package = parts.next()?;
        let mut class = self.simple_type(&package, scope);
        while class.is_none() {
            package = qualify(&package, &parts.next()?);
            class = self.exists(&package).then(|| package.clone());
        }
        parts.try_fold(class?, |outer, name| self.member_type(&outer, &name).or_else(|| Some(qualify(&outer, &name))))
    }

    pub(super) fn file_type(&self, name: &Name, file: FileId) -> Option<Name> {
        self.file_types.get(&(file, name.clone()), || {
            let outline = &self.parsed(file).outline;
            let in_package = |package: &str| Some(qualify(package, name)).filter(|class| self.exists(class));
            let imports = |on_demand| {
                outline.imports.iter().filter(move |import| import.on_demand == on_demand && !import.is_static)
            };
            let is_importable = |class: &Name| self.is_own(class) || self.flags(class).contains(Flags::PUBLIC);
            (imports(false).map(|import| &import.path).find(|path| simple_name(path) == name).cloned())
                .or_else(|| in_package(&outline.package))
                .or_else(|| self.static_imports(file, Some(name)).find_map(|class| self.member_type(&class, name)))
                .or_else(|| {
                    let packages = imports(true).map(|import| import.path.as_str()).chain(["java.lang"]);
                    packages.filter_map(in_package).find(is_importable)
                })
        })
    }

    fn supertype_names(&self, class: &Name) -> Rc<[Name]> {
        self.supertypes.get(class, || {
            let names = |types: &[Type]| types.iter().filter_map(Type::name).cloned().collect::<Vec<_>>();
            let Some(own) = self.declared(class) else {
                return self.class(class).map(|class| names(&class.supertypes).into()).unwrap_or_default();
            };
            let written = names(&self.written(&own).class.supertypes);
            written.iter().filter_map(|name| self.deeper(|| self.dotted_type(name, &own.outside))).collect()
        })
    }

    fn is_inherited(&self, member_type: &Name) -> bool {
        let flags = self.flags(member_type);
        !flags.contains(Flags::PRIVATE)
            && (self.is_own(member_type) || flags.intersects(Flags::PUBLIC | Flags::PROTECTED))
    }

    fn flags(&self, class: &Name) -> Flags {
        match self.declared(class) {
            Some(own) => self.written(&own).class.flags,
            None => self.class(class).map(|class| class.flags).unwrap_or_default(),
        }
    }
}
