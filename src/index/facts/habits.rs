//! Sightings of how an API is written, from which the index learns its [`Habits`](crate::index::Habits).

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::calls::cues::target_name;
use crate::catalog::Api;
use crate::index::{Constant, Form};
use crate::java::facts::{Declaration, Receiver, Usage};
use crate::java::lexer::Kind;
use crate::java::{At, Source};

/// One thing seen of one call. `A` names another API.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Habit<A> {
    Form(Form),
    Overload(u16),
    Variable(Name),
    Holder(A),
    /// An overload, a parameter of it, and what was passed.
    Constant(u16, u8, Constant<A>),
    After(A),
}

impl<A> Habit<A> {
    pub fn map<B>(self, rename: impl FnOnce(A) -> B) -> Habit<B> {
        match self {
            Self::Form(form) => Habit::Form(form),
            Self::Overload(overload) => Habit::Overload(overload),
            Self::Variable(name) => Habit::Variable(name),
            Self::Holder(api) => Habit::Holder(rename(api)),
            Self::Constant(overload, index, Constant::Literal(text)) => {
                Habit::Constant(overload, index, Constant::Literal(text))
            }
            Self::Constant(overload, index, Constant::Field(api)) => {
                Habit::Constant(overload, index, Constant::Field(rename(api)))
            }
            Self::After(api) => Habit::After(rename(api)),
        }
    }
}

pub fn sightings<'a>(source: &Source, declaration: &'a Declaration) -> Vec<(&'a Api, Habit<&'a Api>)> {
    let usages = &declaration.usages;
    let static_field = |at: At| {
        let usage = &usages[usages.binary_search_by_key(&at, |usage| usage.position.at).ok()?];
        (usage.api.is_field && !usage.is_own && matches!(usage.position.receiver, Receiver::Class(_)))
            .then_some(&usage.api)
    };
    let mut sightings = Vec::new();
    let mut previous: Option<&Usage> = None;
    for usage in usages.iter().filter(|usage| usage.is_call() && !usage.is_own) {
        let mut add = |habit| sightings.push((&usage.api, habit));
        let (arguments, end) = arguments(source, usage.position.at);
        add(Habit::Overload(usage.overload));
        add(Habit::Form(form(source, usage, end)));
        previous.replace(usage).into_iter().for_each(|previous| add(Habit::After(&previous.api)));
        static_field(usage.position.at.wrapping_sub(2)).into_iter().for_each(|field| add(Habit::Holder(field)));
        if let Some(name) =
            target_name(source, usage.position.chain).filter(|name| name.starts_with(char::is_lowercase))
            && matches!(source.word(end), ";" | ")")
        {
            add(Habit::Variable(name.into()));
        }
        for (index, (first, last)) in (0..).zip(arguments) {
            let word = source.word(first);
            let is_literal = first == last
                && (matches!(word, "true" | "false") || source.kind(first) == Kind::Number && word.len() < 3);
            let field = static_field(last).filter(|_| last == first + 2).map(Constant::Field);
            if let Some(constant) = field.or_else(|| is_literal.then(|| Constant::Literal(word.into()))) {
                add(Habit::Constant(usage.overload, index, constant));
            }
        }
    }
    sightings
}

fn form(source: &Source, usage: &Usage, end: At) -> Form {
    let (statement, chain) = (usage.position.statement, usage.position.chain);
    match (source.word(statement), source.word(end)) {
        (_, ";") if chain == statement => Form::Bare,
        ("if", ")" | "&&" | "||") => Form::If,
        ("while", ")" | "&&" | "||") => Form::While,
        ("for", ")") if source.word_before(chain, 1) == ":" => Form::For,
        _ => Form::Value,
    }
}

/// The first and last token of each leading argument of the call at `at`, and the token after the call.
fn arguments(source: &Source, at: At) -> (Vec<(At, At)>, At) {
    const HORIZON: usize = 120;
    let (mut arguments, mut first, mut depth) = (Vec::new(), at, 0);
    for at in (at..).take(HORIZON) {
        match (source.word(at), depth) {
            ("(", 0) => (first, depth) = (at + 1, 1),
            ("(" | "{", _) => depth += 1,
            (",", 1) => arguments.push((std::mem::replace(&mut first, at + 1), at - 1)),
            (")", 1) => {
                arguments.push((first, at - 1));
                return (arguments, at + 1);
            }
            (")" | "}", _) => depth -= 1,
            _ => {}
        }
    }
    (arguments, at)
}
