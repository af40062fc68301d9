//! The tables that come from the catalog.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Artifact, Corpus, Library, MAX_CHOSEN_PROJECTS};
use crate::Name;
use crate::calls::ratings::{ApiId, ProjectId};
use crate::catalog::{Catalog, Class, Flags, Type};
use crate::index::model::{TraitColumns, Traits};

/// How many users a class of a few chosen inputs starts with, so that it is found before it is imported.
const HEAD_START: u32 = 20;

/// The traits of every API of the stack, as the new catalog has them.
pub fn traits(library: &Library, corpus: &Corpus, users: &BTreeMap<ApiId, Vec<(ProjectId, u32)>>) -> TraitColumns {
    let mut columns = TraitColumns::default();
    for (id, api) in (0..).zip(corpus.apis()) {
        let mut traits = Traits {
            users: corpus.base.traits(id).users + users.get(&id).map_or_default(Vec::len) as u32,
            ..Traits::default()
        };
        if let Some(class) = library.class(&api.owner) {
            let fields = class
                .fields
                .iter()
                .filter(|field| api.is_field && field.name == api.member)
                .map(|field| (field.flags, field.since));
            let methods = class
                .methods
                .iter()
                .filter(|method| !api.is_field && method.name == api.member)
                .map(|method| (method.flags, method.since));
            let overloads = fields.chain(methods).collect_vec();
            let shared = overloads.iter().map(|&(flags, _)| flags).reduce(Flags::intersection).unwrap_or_default();
            let any: Flags = overloads.iter().map(|&(flags, _)| flags).collect();
            traits.flags =
                shared & (Flags::STATIC | Flags::DEPRECATED) | any & Flags::PUBLIC | class.flags & Flags::DEPRECATED;
            traits.since = overloads.iter().map(|&(_, since)| since).min().unwrap_or(0).max(class.since);
        }
        columns.push(traits);
    }
    columns
}

/// The public classes by simple name, with how many of the layer's projects use each. The base's are listed if used.
pub fn namesakes(library: &Library, corpus: &Corpus) -> Vec<(Name, Vec<(Name, u32)>)> {
    let is_chosen = |name| corpus.projects.len() <= MAX_CHOSEN_PROJECTS && library.of_inputs.contains(name);
    let head_start = |name| (name, if is_chosen(name) { HEAD_START } else { 0 });
    let mut users: FxHashMap<&Name, u32> = library.classes.keys().map(head_start).collect();
    for project in &corpus.projects {
        let facts = project.artifacts.iter().map(|(artifact, _)| &artifact.facts);
        for class in facts.flat_map(|facts| facts.apis.iter().map(|api| &api.owner).chain(&facts.receivers)).unique() {
            *users.entry(class).or_default() += 1;
        }
    }
    let mut by_simple_name: BTreeMap<Name, Vec<(Name, u32)>> = BTreeMap::new();
    for (name, users) in users.into_iter().sorted_unstable() {
        let is_importable = |class: Arc<Class>| {
            class.flags.contains(Flags::PUBLIC) && (users > head_start(name).1 || !is_internal(&class))
        };
        if library.class(name).is_some_and(is_importable) {
            let (container, simple_name) = name.rsplit_once('.').unwrap_or(("", name));
            by_simple_name.entry(simple_name.into()).or_default().push((container.into(), users));
        }
    }
    by_simple_name.into_iter().collect()
}

/// The classes that code outside their library can meet: the public ones, and whatever their signatures lead to.
pub fn published(library: &Library, artifacts: &[&Artifact]) -> Vec<(Name, Arc<Class>)> {
    let mut classes = library.classes.clone();
    let used: FxHashSet<&Name> =
        artifacts.iter().flat_map(|artifact| &artifact.facts.apis).map(|api| &api.owner).collect();
    let is_offered = |class: &Class| class.flags.intersects(Flags::PUBLIC | Flags::PROTECTED) && !is_internal(class);
    let roots = classes.values().filter(|class| is_offered(class) || used.contains(&class.name));
    let mut wanted: Vec<Name> = roots.map(|class| class.name.clone()).collect();
    let mut published = Vec::new();
    while let Some(name) = wanted.pop() {
        let Some(class) = classes.remove(&name) else { continue };
        let results =
            class.methods.iter().map(|method| &method.returns).chain(class.fields.iter().map(|field| &field.ty));
        wanted.extend(
            class
                .supertypes
                .iter()
                .chain(results)
                .filter_map(Type::name)
                .filter(|name| classes.contains_key(*name))
                .cloned(),
        );
        published.push((name, class));
    }
    published
}

/// Whether a class lies in a package that by convention is not for use outside its library.
fn is_internal(class: &Class) -> bool {
    class.package.split('.').any(|part| part == "internal")
}
