//! Reads the cues of one place from the calls, tokens, variables and words before it.

use itertools::Itertools;
use serde::Serialize;

use super::{Cue, Signal, comment_words, firsts, is_called_on, is_telling, receiver_class, stem, target_name};
use crate::calls::digest::digest;
use crate::catalog::Type;
use crate::java::facts::{Declaration, Position, Receiver, Usage, Variable};
use crate::java::lexer::Kind;
use crate::java::{At, Construct, Source};
use crate::text::words;

/// How far back in tokens, and in usages, a cue may look.
const TOKEN_HORIZON: At = 200;
const USAGE_HORIZON: usize = 48;

/// The cues at the token `at`, which is the start of the statement, the chain or the name of `position`.
pub fn cues(source: &Source, declaration: &Declaration, position: &Position, at: At) -> Vec<Cue> {
    let before = &declaration.usages[..declaration.usages.partition_point(|usage| usage.position.at < at)];
    let mut place = Place {
        source,
        declaration,
        position,
        at,
        chain: position.chain.min(at),
        before: &before[before.len().saturating_sub(USAGE_HORIZON)..],
        cues: Vec::with_capacity(48),
    };
    place.cues.push(Cue::ANY);
    place.add_calls();
    place.add_tokens();
    place.add_variables();
    place.add_words();
    place.cues.sort_unstable();
    place.cues.dedup();
    place.cues
}

struct Place<'a> {
    source: &'a Source,
    declaration: &'a Declaration,
    position: &'a Position,
    at: At,
    /// Where the chain starts, if the place is inside one.
    chain: At,
    before: &'a [Usage],
    cues: Vec<Cue>,
}

impl<'a> Place<'a> {
    fn add(&mut self, signal: Signal, value: impl Serialize) {
        self.cues.push(Cue::new(signal, value));
    }

    fn is_member(&self) -> bool {
        self.at > self.chain
    }

    fn add_calls(&mut self) {
        let (source, position) = (self.source, self.position);
        let history = self.before.iter().rev();
        let calls = history.clone().filter(|usage| !usage.is_own && usage.is_call());
        let last: Vec<u32> = calls.clone().take(3).map(|usage| digest(&usage.api)).collect();
        let opens_block = !self.is_member() && source.word_before(self.at, 1) == "{";
        self.add(Signal::LastCall, (last.first(), opens_block));
        if last.len() > 1 {
            self.add(Signal::LastTwoCalls, (last[0], last[1], opens_block));
        }
        if last.len() > 2 {
            self.add(Signal::LastThreeCalls, (last[0], last[1], last[2]));
        }
        self.add(Signal::LastName, history.clone().next().map(|usage| &usage.api.member));

        let (here, related): (Vec<_>, _) = if self.is_member() {
            let is_here = |usage: &&Usage| match position.at == position.chain + 2 {
                true => is_called_on(source, &usage.position, source.word(self.chain)),
                false => usage.position.chain == self.chain,
            };
            let class = receiver_class(&position.receiver);
            (
                history.clone().filter(is_here).take(2).collect(),
                history.clone().find(|usage| receiver_class(&usage.position.receiver) == class),
            )
        } else {
            let firsts = firsts(calls.clone());
            let header = self.open_bracket("{", "}", position.statement).unwrap_or(0);
            (firsts.clone().take(2).collect(), firsts.clone().find(|usage| usage.position.at < header))
        };
        let member = |usage: Option<&&Usage>| usage.map(|usage| digest(&usage.api));
        self.cues.push(Cue::after(here.first().map(|usage| &usage.api)));
        if here.len() > 1 {
            self.add(Signal::LastTwoHere, (member(here.first()), member(here.get(1))));
        }
        self.add(Signal::LastRelated, (member(related.as_ref()), position.construct as u8));

        let cleans_up =
            matches!(position.construct, Construct::Catch | Construct::Finally).then_some(position.construct as u8);
        for api in calls.map(|usage| digest(&usage.api)).unique().take(6) {
            self.add(Signal::RecentCall, (api, cleans_up));
        }
    }

    fn add_tokens(&mut self) {
        let (source, position, at, chain) = (self.source, self.position, self.at, self.chain);
        let start = self.declaration.tokens.start;
        let run = |end: At, length: At, spell: fn(&'a Source, At) -> &'a str| {
            (end.saturating_sub(length).max(start)..end).fold(0, |run, at| digest((run, spell(source, at))))
        };
        self.add(Signal::ShortShape, run(chain, 2, shape));
        self.add(Signal::MediumShape, run(chain, 5, shape));
        self.add(Signal::LongShape, run(at, 10, shape));
        self.add(Signal::ShortText, run(at, 4, text));
        self.add(Signal::LongText, run(at, 12, text));

        let first_word = if chain > position.statement && source.kind(position.statement) == Kind::Keyword {
            source.word(position.statement)
        } else {
            ""
        };
        self.add(
            Signal::Construct,
            (
                position.construct as u8,
                source.word_before(position.statement, 1),
                first_word,
                chain == position.statement,
            ),
        );

        if let Some(name) = target_name(source, chain) {
            let variable = self.visible_variables().find(|variable| variable.name == name);
            let is_inferred = source.word_before(chain, 3) == "var";
            self.add(Signal::Target, variable.filter(|_| !is_inferred).map(|variable| type_digest(&variable.ty)));
            words(name).take(3).for_each(|word| self.add(Signal::TargetWord, stem(word)));
        } else if let Some(open) = self.open_bracket("(", ")", chain).filter(|&open| open > position.statement) {
            self.add(Signal::Target, (source.word_before(open, 1), open + 1 == chain));
        }
        if self.is_member() {
            let name = source.word_before(at, 2);
            if let Receiver::Value(ty) = &position.receiver {
                ty.parts()
                    .first()
                    .into_iter()
                    .for_each(|argument| self.add(Signal::ReceiverName, type_digest(argument)));
                words(name).last().into_iter().for_each(|word| self.add(Signal::ReceiverName, word));
            }
        }
    }

    fn add_variables(&mut self) {
        let source = self.source;
        let declared_before =
            if self.is_member() { self.position.statement } else { self.position.statement.min(self.at) };
        let variables = self.visible_variables().filter(|variable| variable.visible.start < declared_before);
        for (index, variable) in variables.take(5).enumerate().collect_vec() {
            let ty = type_digest(&variable.ty);
            let mut mentions = (variable.visible.start.max(self.at.saturating_sub(TOKEN_HORIZON))..self.chain)
                .filter(|&at| source.word(at) == variable.name);
            let is_unused = variable.visible.start + TOKEN_HORIZON > self.at && mentions.nth(1).is_none();
            self.add(Signal::VariableType, ty);
            if is_unused {
                self.add(Signal::UnusedVariable, (ty, index == 0));
            }
        }
    }

    fn add_words(&mut self) {
        let (source, position) = (self.source, self.position);
        let is_first = self.before.is_empty();
        self.add(Signal::MethodName, (&position.method, is_first));
        words(&position.method).take(4).for_each(|word| self.add(Signal::MethodWord, (stem(word), is_first)));

        let tokens = (self.at.saturating_sub(40).max(self.declaration.tokens.start)..self.at).rev();
        let names = tokens.filter(|&at| match source.kind(at) {
            Kind::Name => source.word_before(at, 1) != "." && source.word(at).starts_with(char::is_lowercase),
            kind => kind == Kind::String,
        });
        let nearby = names.flat_map(|at| words(source.word(at)).take(3)).filter(is_telling).map(stem);
        nearby.unique().take(6).for_each(|word| self.add(Signal::NearbyWord, word));
        for word in comment_words(source, self.declaration, position, self.at) {
            self.add(Signal::CommentWord, word);
        }
    }

    /// The variables in scope, newest first.
    fn visible_variables(&self) -> impl Iterator<Item = &'a Variable> + use<'a> {
        let (variables, at) = (&self.declaration.variables, self.at);
        let declared = &variables[..variables.partition_point(|variable| variable.visible.start < at)];
        declared.iter().rev().take(USAGE_HORIZON).filter(move |variable| variable.visible.end > at)
    }

    /// The nearest bracket before `at` that is still open there.
    fn open_bracket(&self, opener: &str, closer: &str, at: At) -> Option<At> {
        let mut depth = 0;
        (at.saturating_sub(TOKEN_HORIZON).max(self.declaration.tokens.start)..at).rev().find(|&at| {
            let word = self.source.word(at);
            depth += i32::from(word == closer) - i32::from(word == opener);
            depth < 0
        })
    }
}

/// A token with the names of variables and the values of literals left out.
fn shape(source: &Source, at: At) -> &str {
    let word = source.word(at);
    match source.kind(at) {
        Kind::Name if word.starts_with(char::is_lowercase) && source.word(at + 1) != "(" && word != "var" => "x",
        Kind::Number => "0",
        _ => text(source, at),
    }
}

fn text(source: &Source, at: At) -> &str {
    match source.kind(at) {
        Kind::String => "\"",
        Kind::Character => "'",
        _ => source.word(at),
    }
}

fn type_digest(ty: &Type) -> u32 {
    match ty {
        Type::Class(name, _) => digest(name),
        Type::Primitive(primitive) => *primitive as u32 + 1,
        Type::Array(element) => !type_digest(element).rotate_left(1),
        _ => 0,
    }
}
