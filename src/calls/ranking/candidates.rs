//! Which calls are weighed at all: after a dot every member, and elsewhere those that something speaks for.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::evidence::Evidence;
use super::intent::Intent;
use crate::Name;
use crate::answer::Place;
use crate::calls::context::{Context, matches_typed, starts_alike};
use crate::calls::ledger::{Ledgers, api_id};
use crate::calls::ratings::ApiId;
use crate::catalog::{Api, CONSTRUCTOR, Class, Field, Flags, Method, Type, is_jdk, library_of, simple_name};
use crate::index::Traits;
use crate::java::Member;
use crate::java::facts::{Receiver, Variable};

/// How many candidates are scored where there is no dot.
const SHORTLIST: usize = 120;
/// How many of the index's APIs a half-typed name brings in.
const BY_NAME: usize = 40;
/// An API is rare if fewer than one in this many projects use it.
const RARE_AMONG: u32 = 50;

/// What stands for the owner of an array's `length`.
pub const ARRAY: &str = "array";

/// An API that may come next.
#[derive(Debug, Clone)]
pub struct Candidate {
    /// Its id in the index or the ledgers.
    pub id: ApiId,
    /// Its name.
    pub api: Api,
    /// Whether the project declares it.
    pub is_own: bool,
    /// Its popularity and modifiers.
    pub traits: Traits,
    /// After a dot, its overloads as members of the receiver.
    pub members: Vec<Member>,
}

impl Candidate {
    /// The API with an id. The index's core knows enough of most, so their classes need not be fetched.
    pub(super) fn of(context: &Context, ledgers: &Ledgers, id: ApiId) -> Option<Self> {
        let api = ledgers.api(context.index(), id)?;
        if id < context.index().api_count() && !context.world.is_own(&api.owner) {
            return Some(Self { id, api, is_own: false, traits: context.index().traits(id), members: Vec::new() });
        }
        let owner = Type::class(api.owner.clone());
        let members = match api.is_field {
            true => context.world.fields(&owner, |field| field.name == api.member),
            false => context.callable(&owner, false, |method| method.name == api.member),
        };
        let declared = members.into_iter().filter(|member| member.class.name == api.owner).collect_vec();
        (!declared.is_empty()).then(|| Self { members: Vec::new(), ..Self::with_members(context, api, declared) })
    }

    fn with_members(context: &Context, api: Api, members: Vec<Member>) -> Self {
        let id = api_id(context.index(), &api);
        let flags = members.iter().map(|member| {
            member.class.flags & Flags::DEPRECATED
                | if api.is_field { member.field().flags } else { member.method().flags }
        });
        let traits =
            Traits { flags: flags.reduce(Flags::intersection).unwrap_or_default(), ..context.index().traits(id) };
        Self { id, is_own: context.world.is_own(&api.owner), api, traits, members }
    }

    /// The name that is typed to call it.
    pub fn name(&self) -> &str {
        self.api.typed_name()
    }

    /// What the way in which it fits a half-typed name adds to its score.
    pub(super) fn fit_to_typed(&self, typed: &str) -> f32 {
        match self.name() {
            _ if typed.is_empty() => 0.0,
            name if name == typed => 3.0,
            name if name.starts_with(typed) => 2.0,
            name if starts_alike(name, typed) || !matches_typed(name, typed) => 1.0,
            _ => 0.0,
        }
    }
}

/// The candidates of the learned ranker.
pub fn likely(context: &Context, ledgers: &Ledgers, evidence: &Evidence) -> Vec<Candidate> {
    if context.place() == Place::Member {
        return members(context);
    }
    let mut promise: FxHashMap<ApiId, f32> = FxHashMap::default();
    let mut add = |api, amount| *promise.entry(api).or_default() += amount;
    for lookup in &evidence.lookups {
        lookup.outcomes.iter().for_each(|&(api, weight)| add(api, weight * lookup.unit()));
    }
    for (rank, handle) in evidence.handles.iter().enumerate() {
        handle.members.iter().for_each(|(&api, [any, next])| add(api, (any + 2.0 * next) * 3.0 / (rank + 2) as f32));
    }
    evidence.ratings.iter().for_each(|&(api, _)| add(api, 0.03));
    context.history().take(32).for_each(|usage| add(api_id(context.index(), &usage.api), 0.1));
    let promising = promise.into_iter().sorted_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    shortlist(
        context,
        ledgers,
        Intent::of(context).apis(context).into_iter().chain(promising.map(|(api, _)| api)).unique(),
    )
}

/// The candidates of the baselines: the members, or else the first of `apis` that can stand here.
pub fn among(context: &Context, ledgers: &Ledgers, apis: impl Iterator<Item = ApiId>) -> Vec<Candidate> {
    if context.place() == Place::Member { members(context) } else { shortlist(context, ledgers, apis) }
}

/// The members of the receiver that the code may use, and that fit what is typed.
fn members(context: &Context) -> Vec<Candidate> {
    let (receiver, wants_static) = match &context.position().receiver {
        Receiver::Value(ty) => (context.world.receiver(ty, &context.site.scope), Some(false)),
        Receiver::Class(class) => (Type::class(class.clone()), Some(true)),
        Receiver::Reference(ty) => (ty.clone(), None),
        _ => return Vec::new(),
    };
    let fits = |name: &str, flags: Flags| {
        wants_static.is_none_or(|wanted| wanted == flags.contains(Flags::STATIC))
            && matches_typed(name, context.typed())
    };
    let methods =
        context.callable(&receiver, true, |method| !method.is_constructor() && fits(&method.name, method.flags));
    let fields = context.world.fields(&receiver, |field| wants_static.is_some() && fits(&field.name, field.flags));
    let is_usable =
        |member: &Member| context.may_use(&member.class, member.field().flags, member.field().since, Some(&receiver));
    let fields = fields.into_iter().unique_by(|member| member.field().name.clone()).filter(is_usable);
    let length = match &context.position().receiver {
        Receiver::Value(Type::Array(_)) => {
            Some(array_length()).filter(|length| fits(&length.field().name, Flags::PUBLIC))
        }
        _ => None,
    };
    let fields = fields.chain(length);
    let mut candidates = grouped(context, methods);
    candidates.extend(fields.map(|member| {
        let api = Api { owner: member.class.name.clone(), member: member.field().name.clone(), is_field: true };
        Candidate::with_members(context, api, vec![member])
    }));
    candidates
}

/// The one field of an array, which no class declares (JLS 10.7).
fn array_length() -> Member {
    let length = Field { name: "length".into(), flags: Flags::PUBLIC, since: 0, ty: Type::INT };
    let class = Class { name: ARRAY.into(), flags: Flags::PUBLIC, fields: vec![length], ..Class::default() };
    Member { class: class.into(), index: 0, bindings: Default::default() }
}

/// One candidate for each API among `methods`, nearest first.
fn grouped(context: &Context, methods: Vec<Member>) -> Vec<Candidate> {
    let api = |member: &Member| Api {
        owner: member.class.name.clone(),
        member: member.method().name.clone(),
        is_field: false,
    };
    let order = methods.iter().map(api).unique().collect_vec();
    let mut overloads = methods.into_iter().into_group_map_by(api);
    order
        .into_iter()
        .filter_map(|api| overloads.remove(&api).map(|members| Candidate::with_members(context, api, members)))
        .collect()
}

/// The first of `apis` that can stand here, and those that a half-typed name or the wanted type asks for.
fn shortlist(context: &Context, ledgers: &Ledgers, apis: impl Iterator<Item = ApiId>) -> Vec<Candidate> {
    let held = held_by_typed_class(context);
    let usable = |id| Candidate::of(context, ledgers, id).filter(|candidate| can_stand(context, candidate, &held));
    let mut candidates = apis.filter_map(usable).take(SHORTLIST).collect_vec();
    let on_held = held.iter().flat_map(|class| context.index().apis_of(class)).map(|(id, _)| id);
    candidates.extend(by_name(context).chain(on_held).filter_map(usable));
    let in_reach = in_reach(context).into_iter().filter(|candidate| can_stand(context, candidate, &held));
    candidates.extend(in_reach.take(SHORTLIST).map(|candidate| Candidate { members: Vec::new(), ..candidate }));
    candidates.into_iter().unique_by(|candidate| candidate.id).collect()
}

/// The class of the most used static field of a class whose name is half typed: `PrintStream` for `Sys`.
fn held_by_typed_class(context: &Context) -> Option<Name> {
    let (index, typed) = (context.index(), context.typed());
    let named = (typed.len() > 1).then(|| index.apis()).into_iter().flatten();
    let named = named.filter(|(_, owner, member)| {
        starts_alike(simple_name(owner), typed) && !member.starts_with(char::is_uppercase)
    });
    let fields = named.filter_map(|(id, ..)| Some((index.api(id).filter(|api| api.is_field)?, index.traits(id))));
    let (field, _) =
        fields.filter(|(_, traits)| traits.flags.contains(Flags::STATIC)).max_by_key(|(_, traits)| traits.users)?;
    let declared = context.world.fields(&Type::class(field.owner), |other| other.name == field.member);
    declared.first()?.field_type().name().cloned()
}

fn can_stand(context: &Context, candidate: &Candidate, held: &Option<Name>) -> bool {
    let (api, typed, flags) = (&candidate.api, context.typed(), candidate.traits.flags);
    let fits_place = match context.place() {
        Place::Construction => api.is_constructor(),
        Place::Statement => !api.is_field,
        _ => !api.is_field || flags.contains(Flags::STATIC),
    };
    let is_receiver = |variable: &Variable| {
        starts_alike(&variable.name, typed) && context.world.as_supertype(&variable.ty, &api.owner).is_some()
    };
    let fits_typed = || {
        matches_typed(candidate.name(), typed)
            || if flags.contains(Flags::STATIC) {
                starts_alike(simple_name(&api.owner), typed)
            } else {
                !api.is_constructor()
                    && (held.as_ref() == Some(&api.owner) || context.variables.iter().any(is_receiver))
            }
    };
    // An API with no flags is one that the catalog no longer has, or one that only subclasses may use.
    let is_offered =
        || candidate.is_own || flags.contains(Flags::PUBLIC) || context.inheriting_class(&api.owner).is_some();
    fits_place && context.is_released(candidate.traits.since) && fits_typed() && is_offered()
}

/// The most popular APIs whose name, or whose class's name, starts as typed.
fn by_name(context: &Context) -> impl Iterator<Item = ApiId> {
    let (index, typed) = (context.index(), context.typed());
    let creates = context.place() == Place::Construction;
    let names_class = creates || typed.starts_with(char::is_uppercase);
    // A name in lower case is more often a variable or a keyword than a rare method of a library that is not in use.
    let libraries = context.parsed.imports().map(|(name, _)| library_of(name)).collect_vec();
    let is_plausible = move |id, owner: &str| {
        index.traits(id).users.saturating_mul(RARE_AMONG) >= index.project_count()
            || is_jdk(owner)
            || libraries.contains(&library_of(owner))
            || index.is_of_upper_layer(id)
    };
    let fits = move |&(id, owner, member): &(ApiId, &str, &str)| match names_class {
        true => {
            (member == CONSTRUCTOR || !creates && index.traits(id).flags.contains(Flags::STATIC))
                && matches_typed(simple_name(owner), typed)
        }
        false => starts_alike(member, typed) && is_plausible(id, owner),
    };
    let named = (!typed.is_empty()).then(|| index.apis().filter(fits)).into_iter().flatten();
    named.map(|(id, ..)| id).k_smallest_by_key(BY_NAME, |&id| (Reverse(index.traits(id).users), id))
}

/// What needs no receiver here, and what makes a value of the wanted or the typed class, used before or not.
fn in_reach(context: &Context) -> Vec<Candidate> {
    let (world, scope, typed) = (context.world, &context.site.scope, context.typed());
    let typed_class = typed.starts_with(char::is_uppercase).then(|| world.simple_type(&typed.into(), scope)).flatten();
    let made = context
        .site
        .expected
        .name()
        .cloned()
        .into_iter()
        .chain(typed_class)
        .chain(world.own_types_named(|name| !typed.is_empty() && matches_typed(name, typed)));
    let mut methods = made
        .take(BY_NAME)
        .flat_map(|class| context.callable(&Type::class(class), true, |method| method.is_constructor()))
        .collect_vec();
    if context.place() != Place::Construction {
        let fits = |method: &Method| !method.is_constructor() && matches_typed(&method.name, typed);
        for class in scope.classes.iter().rev().filter(|_| !typed.is_empty()) {
            methods.extend(context.callable(&Type::class(class.clone()), false, fits));
        }
        for class in world.static_imports(scope.file, None).unique().filter(|_| !typed.is_empty()) {
            methods
                .extend(context.callable(&Type::class(class), true, |method| {
                    method.flags.contains(Flags::STATIC) && fits(method)
                }));
        }
    }
    grouped(context, methods)
}
