//! The likeliest class for a name that a file uses and does not import.
//!
//! A class is likelier the more projects use it, if the file uses other classes of its library, and if it has the
//! members that the file selects from it.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{World, qualify};
use crate::Name;
use crate::catalog::{is_core, library_of};
use crate::java::lexer::Kind;
use crate::java::project::FileId;
use crate::java::source::Source;

/// The weights of the evidence, in units of the logarithm of a class's popularity.
const SAME_LIBRARY: f32 = 4.0;
const SAME_CORE_PACKAGE: f32 = 1.5;
const CORE_LIBRARY: f32 = 1.0;
const HAS_MEMBER: f32 = 1.5;
const LACKS_MEMBER: f32 = -6.0;
/// Below this a name is taken for a class of the user's that we have not seen.
const THRESHOLD: f32 = 1.0;
/// A file in a package has neighbours that need no import.
const THRESHOLD_IN_PACKAGE: f32 = 3.0;
const THRESHOLD_OF_CORE_IN_PACKAGE: f32 = 1.5;
const MAX_NAMESAKES: usize = 6;
const MAX_NAMES: usize = 64;

/// What a file says about the names that it does not import.
#[derive(Default)]
pub(super) struct Evidence {
    /// For each such name, the members that are selected from it or from a variable of its type.
    selected: FxHashMap<Name, Vec<Name>>,
    /// Each library that the file may use, the simple name that says so, and how surely.
    libraries: Vec<(Name, Name, f32)>,
}

impl World<'_> {
    pub(super) fn guess(&self, name: &Name, file: FileId) -> Option<Name> {
        let parsed = self.parsed(file);
        let is_finished = !parsed.outline.package.is_empty()
            && !parsed.outline.imports.is_empty()
            && !parsed.source.imports_module
            && self.edited.is_none_or(|(edited, _)| edited != file);
        if is_finished || !looks_like_class(name) {
            return None;
        }
        self.guesses.get(&(file, name.clone()), || self.own_namesake(name).or_else(|| self.likeliest(name, file)))
    }

    /// The project's top-level classes whose simple names pass `test`, in the order of those names.
    pub fn own_types_named(&self, test: impl Fn(&str) -> bool) -> impl Iterator<Item = Name> {
        self.project.declared_names().filter(|name| test(name)).sorted().filter_map(|name| self.own_namesake(name))
    }

    fn own_namesake(&self, name: &Name) -> Option<Name> {
        let packages = self.project.declaring(name).iter().map(|&file| self.parsed(file).package());
        packages.map(|package| qualify(package, name)).find(|class| self.declared(class).is_some())
    }

    fn likeliest(&self, name: &Name, file: FileId) -> Option<Name> {
        let namesakes = self.namesakes(name);
        if namesakes.is_empty() {
            return None;
        }
        let evidence = self.evidence.get(&file, || Rc::new(self.gather_evidence(file)));
        let score = |class: &Name, users: u32| {
            let others =
                evidence.libraries.iter().filter(|(other, witness, _)| witness != name && other == library_of(class));
            let company = others.map(|(_, _, certainty)| certainty).sum::<f32>().min(1.0);
            let weigh = |member| if self.has_member(class, member) { HAS_MEMBER } else { LACKS_MEMBER };
            let members: f32 = evidence.selected.get(name).into_iter().flatten().map(weigh).sum();
            let company =
                if is_core(class) { CORE_LIBRARY + SAME_CORE_PACKAGE * company } else { SAME_LIBRARY * company };
            (users as f32).ln_1p() + company + members
        };
        // A class of the user's is rarely named after one of the core library's that any project uses.
        let is_in_package = !self.parsed(file).package().is_empty();
        let threshold = |class: &Name| match (is_in_package, is_core(class)) {
            (false, _) => THRESHOLD,
            (true, true) => THRESHOLD_OF_CORE_IN_PACKAGE,
            (true, false) => THRESHOLD_IN_PACKAGE,
        };
        let scored = namesakes.into_iter().rev().map(|(class, users)| (score(&class, users), class));
        scored
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|(score, class)| *score >= threshold(class))
            .map(|(_, class)| class)
    }

    fn namesakes(&self, name: &str) -> Vec<(Name, u32)> {
        let mut namesakes = self.catalog.namesakes(name);
        namesakes.retain(|(class, _)| self.declared(class).is_none());
        namesakes.sort_by_key(|(class, users)| (std::cmp::Reverse(*users), !is_core(class)));
        namesakes.truncate(MAX_NAMESAKES);
        namesakes
    }

    fn has_member(&self, class: &Name, member: &Name) -> bool {
        self.ancestors(class).iter().any(|class| {
            class.nested.contains(member)
                || class.methods.iter().any(|method| method.name == *member)
                || class.fields.iter().any(|field| field.name == *member)
        })
    }

    fn gather_evidence(&self, file: FileId) -> Evidence {
        let parsed = self.parsed(file);
        let mut selected = selections(&parsed.source);
        selected.retain(|name, _| self.file_type(name, file).is_none());
        let imports = parsed.outline.imports.iter();
        let mut libraries: Vec<_> =
            imports.map(|import| (library_of(&import.path).into(), Name::default(), 1.0)).collect();
        for name in selected.keys().sorted().take(MAX_NAMES) {
            let namesakes = self.namesakes(name);
            let total: u32 = namesakes.iter().map(|(_, users)| users + 1).sum();
            let share = |(class, users): &(Name, u32)| {
                (library_of(class).into(), name.clone(), (users + 1) as f32 / total as f32)
            };
            libraries.extend(namesakes.iter().map(share));
        }
        Evidence { selected, libraries }
    }
}

/// The names that look like classes, each with the members that are selected from it or from its variables.
fn selections(source: &Source) -> FxHashMap<Name, Vec<Name>> {
    let mut selected: FxHashMap<Name, Vec<Name>> = FxHashMap::default();
    let mut types_of_variables: FxHashMap<&str, &str> = FxHashMap::default();
    for at in (0..source.token_count()).filter(|&at| source.kind(at) == Kind::Name && source.word_before(at, 1) != ".")
    {
        let word = source.word(at);
        if matches!(source.word_before(at, 1), ">" | "]") || source.word(at + 1) == "->" {
            types_of_variables.remove(word);
        }
        if source.kind(at + 1) == Kind::Name {
            types_of_variables.insert(source.word(at + 1), word);
        }
        let class = types_of_variables.get(word).copied().unwrap_or(word);
        if looks_like_class(class) {
            let members = selected.entry(class.into()).or_default();
            let member = Name::new(source.word(at + 2));
            let selects = source.word(at + 1) == "." && source.kind(at + 2) == Kind::Name && source.is_written(at + 2);
            if selects && !members.contains(&member) {
                members.push(member);
            }
        }
    }
    selected
}

fn looks_like_class(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.len() > 1 && !name.contains('_')
}
