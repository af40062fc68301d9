//! The features that hold a candidate against the method around the cursor: its calls, types and words.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::Candidate;
use super::evidence::Evidence;
use crate::Name;
use crate::answer::Place;
use crate::calls::context::Context;
use crate::calls::cues::{self, stem};
use crate::calls::ledger::api_id;
use crate::calls::ratings::ApiId;
use crate::catalog::{Flags, OBJECT, STRING, Type, is_core, simple_name};
use crate::java::facts::{Receiver, Usage};
use crate::java::lexer::Kind;
use crate::java::{Fit, Member};
use crate::text::words;

/// A value for what is absent, below every real one.
const NONE: f32 = -1.0;

/// What is worked out once for all candidates.
pub struct Surroundings<'a> {
    context: &'a Context<'a>,
    evidence: &'a Evidence,
    /// The last usages, the last first.
    history: Vec<(ApiId, &'a Usage)>,
    /// For each of them, how many of the usages before it are like those before the cursor, and a little for recency.
    echoes: Vec<f32>,
    /// The first call of each of the last statements.
    firsts: Vec<&'a Usage>,
    /// For each class that a variable is an instance of, the first such handle.
    held: FxHashMap<Name, usize>,
    /// The classes that the enclosing ones inherit from.
    inherited: FxHashSet<Name>,
    imported: FxHashSet<Name>,
    /// The words of the comment, the variable being given a value, the method's name, and the nearest names.
    words: [Vec<Name>; 4],
}

impl<'a> Surroundings<'a> {
    pub fn of(context: &'a Context<'a>, evidence: &'a Evidence) -> Self {
        let (world, source, position) = (context.world, context.source(), context.position());
        let ancestors = |class: &Name| world.ancestors(class).into_iter().map(|class| class.name.clone());
        let classes = evidence
            .handles
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(rank, handle)| Some((context.variables[handle.variable].ty.name()?, rank)));
        let stems = |text: &str| words(text).map(stem).collect_vec();
        let nearby = (position.at.saturating_sub(24).max(context.declaration.tokens.start)..position.at)
            .filter(|&at| matches!(source.kind(at), Kind::Name | Kind::String) && source.word_before(at, 1) != ".");
        let names = context.history().take(96).map(|usage| &usage.api.member).collect_vec();
        let echo = |index: usize| {
            names[index + 1..].iter().zip(&names).take(12).take_while(|(a, b)| a == b).count() as f32
                + 1.0 / (index + 2) as f32
        };
        Self {
            context,
            evidence,
            echoes: (0..names.len().min(64)).map(echo).collect(),
            firsts: cues::firsts(context.history().take(64).filter(|usage| usage.is_call() && !usage.is_own))
                .take(8)
                .collect(),
            history: context.history().take(64).map(|usage| (api_id(context.index(), &usage.api), usage)).collect(),
            held: classes.flat_map(|(class, rank)| ancestors(class).map(move |class| (class, rank))).collect(),
            inherited: context.site.scope.classes.iter().flat_map(ancestors).collect(),
            imported: context
                .parsed
                .imports()
                .map(|(name, _)| name.clone())
                .chain(world.static_imports(context.site.scope.file, None))
                .collect(),
            words: [
                cues::comment_words(source, context.declaration, position, position.at),
                stems(cues::target_name(source, position.chain).unwrap_or("")),
                stems(&position.method),
                nearby.flat_map(|at| words(source.word(at)).take(6).map(stem)).collect(),
            ],
        }
    }

    pub fn of_api(&self, candidate: &Candidate) -> [f32; 5] {
        let kind = u8::from(candidate.traits.flags.contains(Flags::STATIC))
            + 2 * u8::from(candidate.api.is_constructor())
            + 3 * u8::from(candidate.api.is_field);
        let origin = if candidate.is_own {
            0.0
        } else if candidate.api.owner == OBJECT {
            3.0
        } else {
            1.0 + f32::from(is_core(&candidate.api.owner))
        };
        let popularity = candidate.traits.users as f32 / (self.context.index().project_count() + 1) as f32;
        let seen = self.evidence.lookups.first().map_or_default(|lookup| lookup.total);
        [popularity, f32::from(kind), origin, seen, f32::from(self.context.place() as u8)]
    }

    pub fn of_history(&self, candidate: &Candidate) -> [f32; 10] {
        let (source, position) = (self.context.source(), self.context.position());
        let distance = |test: &dyn Fn(&(ApiId, &Usage)) -> bool| {
            self.history.iter().position(test).map_or(NONE, |index| 1.0 / (index + 1) as f32)
        };
        let is_it = |&(id, _): &(ApiId, &Usage)| id == candidate.id;
        let is_named = |usage: &Usage| {
            usage.api.member == candidate.api.member
                && (!usage.api.is_constructor() || usage.api.owner == candidate.api.owner)
        };
        let firsts = &self.firsts;
        let is_here = |usage: &Usage| {
            usage.position.chain == position.chain
                || position.at == position.chain + 2
                    && cues::is_called_on(source, &usage.position, source.word(position.chain))
        };
        [
            distance(&is_it),
            self.history.iter().filter(|entry| is_it(entry)).count() as f32,
            distance(&|entry| is_it(entry) && is_here(entry.1)),
            distance(&|(_, usage)| usage.api.owner == candidate.api.owner),
            distance(&|(_, usage)| usage.api.member.get(..3) == candidate.api.member.get(..3)),
            distance(&|(_, usage)| is_named(usage)),
            self.history
                .iter()
                .zip(&self.echoes)
                .filter(|((_, usage), _)| is_named(usage))
                .map(|(_, &echo)| echo)
                .fold(NONE, f32::max),
            distance(&|(_, usage)| is_named(usage) && firsts.iter().any(|first| std::ptr::eq(*first, *usage))),
            self.history.len() as f32,
            f32::from(position.construct as u8),
        ]
    }

    pub fn of_types(&self, candidate: &Candidate) -> [f32; 16] {
        let (context, owner) = (self.context, &candidate.api.owner);
        let is_instance = !candidate.traits.flags.contains(Flags::STATIC) && !candidate.api.is_constructor();
        let rank = self.held.get(owner).copied();
        let handle = rank.map(|rank| &self.evidence.handles[rank]);
        let likelihoods = self
            .evidence
            .handles
            .iter()
            .enumerate()
            .filter_map(|(rank, handle)| Some((rank, handle.members.get(&candidate.id)?)));
        let [any, next, near] = likelihoods.fold([0.0_f32; 3], |best, (rank, &[any, next])| {
            [best[0].max(any), best[1].max(next), best[2].max((any + next) / (rank + 1) as f32)]
        });
        let package = owner.rsplit_once('.').map_or_default(|(package, _)| package);
        let familiarity = if self.imported.contains(owner) {
            3.0
        } else if self.imported.contains(package) {
            2.0
        } else {
            f32::from(package == "java.lang")
        };
        let (wanted, result) = self.result_fit(candidate);
        let arity = candidate
            .members
            .iter()
            .filter(|_| !candidate.api.is_field)
            .map(|member| member.method().parameters.len())
            .min();
        [
            rank.map_or(NONE, |rank| 1.0 / (rank + 1) as f32),
            handle.and_then(|handle| handle.distance).map_or(NONE, |distance| 1.0 / distance as f32),
            handle.map_or(NONE, |handle| handle.mentions as f32),
            handle.map_or(NONE, |handle| {
                f32::from(context.variables[handle.variable].visible.is_empty())
                    + 2.0 * f32::from(context.variables[handle.variable].ty.is(owner))
            }),
            any,
            next,
            near,
            f32::from(is_instance && rank.is_none() && !self.inherited.contains(owner)),
            f32::from(self.inherited.contains(owner)),
            familiarity,
            wanted,
            result,
            kind_of(&context.site.expected),
            arity.map_or(NONE, |arity| arity as f32),
            self.argument_fit(candidate),
            f32::from(matches!(&context.position().receiver, Receiver::Value(ty) if ty.is(owner))),
        ]
    }

    /// How the best overload's result fits the wanted type, and what kind of result it has.
    fn result_fit(&self, candidate: &Candidate) -> (f32, f32) {
        let (world, expected) = (self.context.world, &self.context.site.expected);
        let result = |member: &Member| {
            if candidate.api.is_field {
                member.field_type()
            } else {
                member.bindings.apply(&member.method().returns).upper_bound()
            }
        };
        let mut results = candidate.members.iter().map(result).collect_vec();
        if candidate.api.is_constructor() && expected.name().is_some() {
            results.push(Type::class(candidate.api.owner.clone()));
        }
        let fit = |result: &Type| match world.fit(result, expected) {
            _ if matches!(*expected, Type::Unknown | Type::VOID) => NONE,
            _ if result == expected || result.name().is_some_and(|name| expected.is(name)) => 4.0,
            Fit::Subtype => 3.0,
            Fit::Boxed => 2.0,
            Fit::Perhaps => 1.0,
            Fit::No => 0.0,
        };
        let is_fluent = match (&self.context.position().receiver, results.first()) {
            (Receiver::Value(Type::Class(name, _)), Some(result)) => result.is(name),
            _ => false,
        };
        (
            results.iter().map(fit).fold(NONE, f32::max),
            if is_fluent { 8.0 } else { results.first().map_or(NONE, kind_of) },
        )
    }

    /// How recent the variable is that best fits a parameter of a telling type, or 0 if such a parameter finds none.
    fn argument_fit(&self, candidate: &Candidate) -> f32 {
        let context = self.context;
        let receiver = context.source().word(context.position().chain);
        let methods = candidate.members.iter().filter(|_| !candidate.api.is_field).take(6);
        let parameters = methods.flat_map(|member| {
            member.method().parameters.iter().take(2).map(|parameter| member.bindings.apply(&parameter.ty))
        });
        let fit = |wanted: Type| {
            let mut variables = context.variables.iter().filter(|variable| variable.name != receiver).take(8);
            let rank = variables.position(|variable| {
                variable.ty == wanted
                    || wanted.name().is_some_and(|name| context.world.as_supertype(&variable.ty, name).is_some())
            });
            rank.map_or_default(|rank| 1.0 / (rank + 1) as f32)
        };
        parameters.filter(|wanted| !wanted.is(OBJECT)).map(fit).fold(NONE, f32::max)
    }

    pub fn of_words(&self, candidate: &Candidate) -> [f32; 6] {
        let own = words(candidate.name()).filter(|word| word != "get").map(stem).collect_vec();
        let are_alike = |a: &str, b: &str| a == b || a.len().min(b.len()) > 2 && (a.starts_with(b) || b.starts_with(a));
        let share = |own: &[Name], others: &[Name]| {
            let shared = own.iter().filter(|word| others.iter().any(|other| are_alike(word, other))).count();
            if others.is_empty() { NONE } else { shared as f32 / own.len().max(1) as f32 }
        };
        let [comment, target, method, nearby] = self.words.each_ref().map(|others| share(&own, others));
        let of_class = if self.context.place() == Place::Member {
            Vec::new()
        } else {
            words(simple_name(&candidate.api.owner)).map(stem).collect_vec()
        };
        let class = self.words[..3].iter().map(|others| share(&of_class, others)).fold(NONE, f32::max);
        [comment, target, method, nearby, class, f32::from(candidate.api.member == self.context.position().method)]
    }
}

fn kind_of(ty: &Type) -> f32 {
    match ty {
        Type::Unknown => 0.0,
        _ if *ty == Type::VOID => 1.0,
        _ if *ty == Type::BOOLEAN => 2.0,
        Type::Primitive(_) => 3.0,
        _ if ty.is(STRING) => 4.0,
        Type::Array(_) => 5.0,
        _ if ty.is(OBJECT) => 6.0,
        _ => 7.0,
    }
}
