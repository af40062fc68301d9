//! Looks up the cursor's cues in the index, the project and the file.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Name;
use crate::answer::Place;
use crate::calls::context::Context;
use crate::calls::cues::{self, Cue, Subject};
use crate::calls::focus;
use crate::calls::ledger::Ledgers;
use crate::calls::neighbours::Neighbours;
use crate::calls::ratings::ApiId;
use crate::catalog::{CONSTRUCTOR, OBJECT};
use crate::java::At;

/// What the counts of a better-known supertype are worth for a receiver: `Map`'s for a `LinkedHashMap`.
const FAMILY_WEIGHT: f32 = 0.25;
/// How many variables are asked what is usually done with them.
const MAX_VARIABLES: usize = 10;

/// Whose counts a lookup reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Index,
    Project,
    File,
}

pub const ORIGINS: [Origin; 3] = [Origin::Index, Origin::Project, Origin::File];

/// What followed one cue.
pub struct Lookup {
    pub origin: Origin,
    pub signal: usize,
    pub total: f32,
    /// An API may stand here more than once, and its weights add up.
    pub outcomes: Vec<(ApiId, f32)>,
    /// How many of the outcomes are the receiver's own. The rest are a supertype's.
    direct: usize,
}

/// A variable in scope, as a possible receiver of the next statement's call.
pub struct Handle {
    /// Its place among the context's variables.
    pub variable: usize,
    /// How many tokens ago it was last named.
    pub distance: Option<At>,
    pub mentions: usize,
    /// The likelihood of each member of its type: in general, and after the last call on this variable.
    pub members: FxHashMap<ApiId, [f32; 2]>,
    overrides: FxHashMap<ApiId, ApiId>,
}

/// Everything that the counts say at a cursor.
pub struct Evidence {
    pub lookups: Vec<Lookup>,
    pub handles: Vec<Handle>,
    /// FOCUS's ratings, with the calls that are made already.
    pub ratings: Vec<(ApiId, f64)>,
}

impl Lookup {
    /// The share of one unit of weight, made smaller where there is little to go by.
    pub fn unit(&self) -> f32 {
        1.0 / (self.total + if self.origin == Origin::Index { 2.0 } else { 1.0 })
    }
}

impl Evidence {
    pub fn gather(context: &Context, ledgers: &Ledgers, neighbours: &Neighbours) -> Self {
        let position = context.position();
        let subjects = Subjects::at_cursor(context);
        let at = if context.place() == Place::Member { position.at } else { position.chain };
        let cues = cues::cues(context.source(), context.declaration, position, at);
        let lookups = ORIGINS.iter().flat_map(|&origin| cues.iter().map(move |&cue| (origin, cue)));
        let mut lookups = lookups.map(|(origin, cue)| subjects.look_up(context, ledgers, origin, cue)).collect_vec();
        let handles = if context.place() == Place::Member { Vec::new() } else { handles(context, ledgers) };
        // A call on a `List` elsewhere is a call on the `ArrayList` that is at hand here.
        let at_hand = handles.iter().take(MAX_VARIABLES).rev().flat_map(|handle| &handle.overrides);
        let overrides: FxHashMap<ApiId, ApiId> = at_hand.map(|(&api, &own)| (api, own)).collect();
        for (api, _) in
            lookups.iter_mut().filter(|lookup| lookup.origin == Origin::Index).flat_map(|lookup| &mut lookup.outcomes)
        {
            *api = overrides.get(api).copied().unwrap_or(*api);
        }
        Self { lookups, handles, ratings: focus::rate(context.reader, &neighbours.declarations, &[]) }
    }
}

/// The share of each API among those that the corpus uses on this type of receiver, or at this kind of place.
pub fn popularity(context: &Context, ledgers: &Ledgers) -> FxHashMap<ApiId, f32> {
    let lookup = Subjects::at_cursor(context).look_up(context, ledgers, Origin::Index, Cue::ANY);
    let mut shares = FxHashMap::default();
    lookup.outcomes.iter().for_each(|&(api, weight)| *shares.entry(api).or_default() += weight * lookup.unit());
    shares
}

/// For each API of a class and its supertypes, the nearest one of the same name.
fn overrides(context: &Context, class: &Name) -> FxHashMap<ApiId, ApiId> {
    let ancestors = context.world.ancestors(class);
    let mut nearest: FxHashMap<&str, ApiId> = FxHashMap::default();
    let apis = ancestors
        .iter()
        .filter(|ancestor| ancestor.name != OBJECT)
        .flat_map(|ancestor| context.index().apis_of(&ancestor.name));
    apis.filter(|(_, member)| *member != CONSTRUCTOR)
        .map(|(api, member)| (api, *nearest.entry(member).or_insert(api)))
        .collect()
}

fn handles(context: &Context, ledgers: &Ledgers) -> Vec<Handle> {
    let handle = |(variable, declared)| {
        let (distance, mentions) = context.mentions(declared);
        Handle { variable, distance, mentions, members: FxHashMap::default(), overrides: FxHashMap::default() }
    };
    let mut handles: Vec<_> =
        context.variables.iter().enumerate().filter(|(_, variable)| variable.ty.name().is_some()).map(handle).collect();
    handles.sort_by_key(|handle| handle.distance.unwrap_or(At::MAX));
    for handle in handles.iter_mut().take(MAX_VARIABLES) {
        let variable = &context.variables[handle.variable];
        let Some(class) = variable.ty.name() else { continue };
        let subjects = Subjects::of(context, class, false);
        handle.overrides = overrides(context, class);
        let last = context
            .history()
            .take(64)
            .find(|usage| cues::is_called_on(context.source(), &usage.position, &variable.name));
        for (slot, cue) in [Cue::ANY, Cue::after(last.map(|usage| &usage.api))].into_iter().enumerate() {
            for origin in ORIGINS {
                let lookup = subjects.look_up(context, ledgers, origin, cue);
                let unit = lookup.unit() / ORIGINS.len() as f32;
                for (position, &(api, weight)) in lookup.outcomes.iter().enumerate() {
                    let api = handle.overrides.get(&api).filter(|_| position >= lookup.direct).unwrap_or(&api);
                    handle.members.entry(*api).or_default()[slot] += weight * unit;
                }
            }
        }
    }
    handles
}

/// Where to look for one receiver or place.
struct Subjects {
    /// In the user's own code.
    own: Subject,
    /// In the index, each with its weight.
    indexed: Vec<(Subject, f32)>,
}

impl Subjects {
    fn at_cursor(context: &Context) -> Self {
        match (context.place(), cues::receiver_class(&context.position().receiver)) {
            (Place::Member, Some((class, is_static))) => Self::of(context, class, is_static),
            (Place::Member, None) => Self::only(Subject::members(OBJECT, false)),
            (Place::Statement, _) => Self::only(Subject::STATEMENT),
            _ => Self::only(Subject::VALUE),
        }
    }

    fn only(subject: Subject) -> Self {
        Self { own: subject, indexed: vec![(subject, 1.0)] }
    }

    fn of(context: &Context, class: &Name, is_static: bool) -> Self {
        let index = context.index();
        let ancestors = context.world.ancestors(class);
        let mut known = ancestors.iter().map(|ancestor| &ancestor.name).filter(|name| !context.world.is_own(name));
        let nearest = known.next().unwrap_or(class);
        let fame =
            |class: &Name| index.apis_of(class).map(|(api, _)| u64::from(index.traits(api).users).pow(2)).sum::<u64>();
        let family = known.filter(|name| *name != OBJECT && !is_static).map(|name| (fame(name), name)).max();
        let family = family.filter(|&(family, _)| family > fame(nearest)).map(|(_, name)| (name, FAMILY_WEIGHT));
        let indexed = [(nearest, 1.0)]
            .into_iter()
            .chain(family)
            .map(|(name, weight)| (Subject::members(name, is_static), weight));
        Self { own: Subject::members(class, is_static), indexed: indexed.collect() }
    }

    fn look_up(&self, context: &Context, ledgers: &Ledgers, origin: Origin, cue: Cue) -> Lookup {
        let mut lookup = Lookup { origin, signal: cue.signal(), total: 0.0, outcomes: Vec::new(), direct: usize::MAX };
        if origin == Origin::Index {
            for (place, &(subject, factor)) in self.indexed.iter().enumerate() {
                lookup.direct = if place == 0 { usize::MAX } else { lookup.outcomes.len() };
                lookup.total += factor
                    * context
                        .reader
                        .visit_counts(subject, cue, |api, weight| lookup.outcomes.push((api, weight * factor)));
            }
        } else {
            let ledger = if origin == Origin::File { &ledgers.file } else { &ledgers.project };
            lookup.outcomes.extend(ledger.outcomes(self.own, cue).iter().map(|&(api, count)| (api, count as f32)));
            lookup.total = lookup.outcomes.iter().map(|(_, weight)| weight).sum();
        }
        lookup
    }
}
