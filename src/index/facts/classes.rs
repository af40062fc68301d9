//! What sources and class files each add to the other: the one has names, the other exact types.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::calls::cues::Subject;
use crate::calls::digest::digest;
use crate::catalog::{Api, Catalog, Class, Flags, Method, Type, simple_name};
use crate::java::{Project, SCRIPT, World, resolve};
use crate::{Name, class_file};

const VISIBLE: Flags = Flags::PUBLIC.union(Flags::PROTECTED);

/// The classes of a project as a catalog holds them: with only the members that other packages can use.
pub fn source_classes(catalog: &dyn Catalog, project: &Project) -> Vec<Class> {
    let classes =
        resolve::in_batches(catalog, project, &project.ids().collect::<Vec<_>>(), |world, file| world.classes_of(file))
            .into_iter()
            .flatten();
    let public_part = |class: Arc<Class>| {
        let mut class = Arc::unwrap_or_clone(class);
        class.fields.retain(|field| field.flags.intersects(VISIBLE));
        class.methods.retain(|method| method.flags.intersects(VISIBLE));
        class
    };
    classes.filter(|class| class.name != SCRIPT && !class.flags.contains(Flags::PRIVATE)).map(public_part).collect()
}

/// The names of parameters, by class and by a hash of the method's name and parameter types.
#[derive(Default, Serialize, Deserialize)]
pub struct ParameterNames(BTreeMap<Name, BTreeMap<u32, Vec<Name>>>);

impl ParameterNames {
    /// The names in classes that were read from source.
    pub fn of(classes: &[impl Borrow<Class>]) -> Self {
        let names =
            |method: &Method| (key(method), method.parameters.iter().map(|parameter| parameter.name.clone()).collect());
        let has_names = |method: &&Method| method.flags.intersects(VISIBLE) && !method.parameters.is_empty();
        Self(
            classes
                .iter()
                .map(Borrow::borrow)
                .map(|class| (class.name.clone(), class.methods.iter().filter(has_names).map(names).collect()))
                .collect(),
        )
    }

    /// The classes that it has names for.
    pub fn classes(&self) -> impl Iterator<Item = &Name> {
        self.0.keys()
    }

    /// Adds those of other classes.
    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Names the parameters of a class that was read from a class file, which keeps no names for abstract methods.
    pub fn apply(&self, class: &mut Class) {
        let Some(methods) = self.0.get(&class.name) else { return };
        for method in &mut class.methods {
            let names = methods.get(&key(method)).into_iter().flatten();
            method.parameters.iter_mut().zip(names).for_each(|(parameter, name)| parameter.name = name.clone());
        }
    }
}

/// Simple names are enough to tell overloads apart, and are right even where an import could not be resolved.
fn key(method: &Method) -> u32 {
    let erased = |ty: &Type| ty.name().map_or_else(|| ty.to_string(), |name| simple_name(name).to_owned());
    method.parameters.iter().fold(digest(&method.name), |key, parameter| digest((key, erased(&parameter.ty))))
}

/// The APIs that a compiled method uses, each with the counts that it goes to if it is selected from something.
pub type CompiledUsages = Vec<(Api, Option<Subject>)>;

/// The classes of a jar, in front of a catalog.
pub struct OwnClasses<'a> {
    own: FxHashMap<Name, Arc<Class>>,
    catalog: &'a dyn Catalog,
}

impl<'a> OwnClasses<'a> {
    /// Puts `own` in front of `catalog`.
    pub fn new(own: impl Iterator<Item = Class>, catalog: &'a dyn Catalog) -> Self {
        Self { own: own.map(|class| (class.name.clone(), Arc::new(class))).collect(), catalog }
    }

    /// What `method` uses outside the jar, each under the class that declares it. `world` is to look in `self`.
    pub fn usages(&self, world: &World, method: &class_file::Declaration) -> CompiledUsages {
        let resolve = |usage: &class_file::Usage| {
            let receiver = Type::class(usage.owner.clone());
            let found = match usage.is_field {
                true => world.fields(&receiver, |field| field.name == usage.member),
                false => world.methods(&receiver, |method| method.name == usage.member),
            };
            let member = found.first().filter(|member| !self.own.contains_key(&member.class.name))?;
            let flags = if usage.is_field { member.field().flags } else { member.method().flags };
            let api = Api { owner: member.class.name.clone(), member: usage.member.clone(), is_field: usage.is_field };
            let subject =
                (!api.is_constructor()).then(|| Subject::members(&usage.owner, flags.contains(Flags::STATIC)));
            Some((api, subject))
        };
        method.usages.iter().filter_map(resolve).collect()
    }
}

impl Catalog for OwnClasses<'_> {
    fn class(&self, name: &str) -> Option<Arc<Class>> {
        self.own.get(name).cloned().or_else(|| self.catalog.class(name))
    }

    fn namesakes(&self, simple_name: &str) -> Vec<(Name, u32)> {
        self.catalog.namesakes(simple_name)
    }
}
