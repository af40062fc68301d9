//! What one artifact gives to an index. Facts depend only on the artifact and the catalog, so they can be cached.

mod classes;
mod habits;
mod quoting;
mod safety;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use self::classes::{CompiledUsages, OwnClasses, ParameterNames, source_classes};
pub(super) use self::habits::Habit;
pub(super) use self::quoting::Quote;
use crate::Name;
use crate::calls::cues::{self, Cue, Subject};
use crate::catalog::{Api, Catalog};
use crate::java::facts::Declaration;
use crate::java::{FileId, Project, Source, resolve};
use crate::tokens::stream;

/// Of a larger artifact, the tokens of evenly spaced files are kept.
const MAX_STREAM_BYTES: usize = 2_000_000;

/// The number of an API within one artifact's facts.
pub(super) type LocalId = u32;

/// The declarations of one artifact.
#[derive(Default, Serialize, Deserialize)]
pub struct Facts {
    pub(super) apis: Vec<Api>,
    /// The classes whose members it selects, which may only inherit them.
    pub(super) receivers: BTreeSet<Name>,
    pub(super) rows: Vec<Row>,
    /// Each event, with how many of `cues` are its own.
    pub(super) events: Vec<(Subject, LocalId, u8)>,
    pub(super) cues: Vec<Cue>,
    /// How often each API shows each habit.
    pub(super) habits: BTreeMap<(LocalId, Habit<LocalId>), u32>,
    /// Some of its files as tokens with spaces between, less what may not be quoted.
    pub(super) streams: Vec<String>,
    /// The names that the sources give to parameters.
    pub parameter_names: ParameterNames,
    /// The methods that were left out because they hold what looks like a key or a password, as file and line.
    pub withheld: Vec<(String, u32)>,
    /// Only while declarations are added.
    #[serde(skip)]
    ids: FxHashMap<Api, LocalId>,
}

/// A declaration that uses some API.
#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    pub name: Name,
    /// In source order.
    pub apis: Vec<LocalId>,
    pub quote: Option<Quote>,
}

impl Facts {
    /// The facts of source files. Only those that are `quotable` give examples.
    pub fn of_sources(catalog: &dyn Catalog, project: &Project, quotable: &(dyn Fn(FileId) -> bool + Sync)) -> Self {
        let mut facts = Self::default();
        let resolved = resolve::in_batches(catalog, project, &project.ids().collect::<Vec<_>>(), |world, file| {
            let counted_as = |class: &Name| {
                let inherited = || {
                    world.ancestors(class).into_iter().map(|class| class.name.clone()).find(|name| !world.is_own(name))
                };
                world.is_own(class).then(inherited).flatten().unwrap_or_else(|| class.clone())
            };
            let source = &world.parsed(file).source;
            let declarations = resolve::file(world, file).declarations;
            let events = |declaration| {
                let events =
                    cues::events(source, declaration, counted_as).into_iter().filter(|event| !event.usage.is_own);
                events.map(|event| (event.subject, event.usage.api.clone(), event.cues)).collect::<Vec<_>>()
            };
            (
                declarations.iter().map(events).collect::<Vec<_>>(),
                declarations,
                ParameterNames::of(&world.classes_of(file)),
            )
        });
        let step = project.ids().map(|file| project.text(file).len()).sum::<usize>().div_ceil(MAX_STREAM_BYTES);
        for (file, (events, declarations, names)) in resolved.into_iter().enumerate() {
            facts.parameter_names.extend(names);
            let (source, path) = (&project.parsed(file).source, project.path(file));
            let mut secret = Vec::new();
            for (declaration, events) in declarations.iter().zip(events) {
                if safety::holds_secret(source, declaration.tokens.clone()) {
                    facts.withheld.push((path.to_owned(), source.line(declaration.tokens.start)));
                    secret.push(source.bytes(declaration.tokens.clone()));
                } else if !events.is_empty() {
                    facts.add(source, declaration, events, quotable(file).then_some(path));
                }
            }
            if quotable(file) && file % step.max(1) == 0 {
                let public = stream::code_tokens(source.text())
                    .filter(|token| !secret.iter().any(|bytes| bytes.contains(&(token.start as usize))));
                facts.streams.push(public.map(|token| stream::normalise(&token, source.text())).join(" "));
            }
        }
        Self { ids: FxHashMap::default(), ..facts }
    }

    /// Adds a declaration of which only the usages are known, each with the class that it was selected from.
    pub fn add_usages(&mut self, name: Name, usages: impl IntoIterator<Item = (Api, Option<Subject>)>) {
        let mut apis = Vec::new();
        for (api, subject) in usages {
            let id = self.id(&api);
            for subject in subject.into_iter().chain((!api.is_field).then_some(Subject::STATEMENT)) {
                self.events.push((subject, id, 1));
                self.cues.push(Cue::ANY);
            }
            apis.push(id);
        }
        if !apis.is_empty() {
            self.rows.push(Row { name, apis, quote: None });
        }
    }

    /// Puts the examples of the files that `is_pinned` names before all others, and says how many those are.
    pub fn pin(&mut self, is_pinned: impl Fn(&str) -> bool) -> usize {
        let quotes = self.rows.iter_mut().filter_map(|row| row.quote.as_mut()).filter(|quote| is_pinned(&quote.path));
        quotes.map(|quote| quote.quality = super::PINNED).count()
    }

    /// How many declarations use some API.
    pub fn declaration_count(&self) -> usize {
        self.rows.len()
    }

    fn add(
        &mut self,
        source: &Source,
        declaration: &Declaration,
        events: Vec<(Subject, Api, Vec<Cue>)>,
        quoted_from: Option<&str>,
    ) {
        for (subject, api, cues) in events {
            let api = self.id(&api);
            self.events.push((subject, api, cues.len() as u8));
            self.cues.extend(cues);
        }
        let usages = || declaration.usages.iter().filter(|usage| !usage.is_own);
        for (api, habit) in habits::sightings(source, declaration) {
            let key = (self.id(api), habit.map(|api| self.id(api)));
            *self.habits.entry(key).or_default() += 1;
        }
        self.receivers.extend(
            usages().filter_map(|usage| cues::receiver_class(&usage.position.receiver)).map(|(class, _)| class.clone()),
        );
        let apis = usages().map(|usage| self.id(&usage.api)).collect();
        let quote = quoted_from.and_then(|path| Quote::of(source, declaration, path));
        self.rows.push(Row { name: declaration.name.clone(), apis, quote });
    }

    fn id(&mut self, api: &Api) -> LocalId {
        self.ids.get(api).copied().unwrap_or_else(|| {
            self.ids.insert(api.clone(), self.apis.len() as LocalId);
            self.apis.push(api.clone());
            self.apis.len() as LocalId - 1
        })
    }
}
