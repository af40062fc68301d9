//! Signals from names alone: what a candidate's name has in common with the active declaration and its calls.

use itertools::Itertools;

use super::clues::Clues;
use super::guess::Guess;
use super::lexicon::{Symbol, Text};
use crate::calls::ratings::ApiId;

/// How many signals there are.
pub const COUNT: usize = 39;

/// The names of a query.
pub struct Likeness<'a> {
    clues: &'a Clues<'a>,
    active: &'a Symbol,
    calls: Vec<&'a Symbol>,
    call_member_words: Vec<Text>,
    call_class_words: Vec<Text>,
}

impl<'a> Likeness<'a> {
    pub fn new(clues: &'a Clues) -> Self {
        let lexicon = clues.background.lexicon;
        let calls = clues.query.calls.iter().map(|&call| lexicon.symbol(call)).collect_vec();
        let call_member_words = calls.iter().flat_map(|call| &call.member_words).copied().collect();
        let call_class_words = calls.iter().flat_map(|call| &call.class_words).copied().collect();
        Self { clues, active: lexicon.symbol(clues.query.name), calls, call_member_words, call_class_words }
    }

    pub fn signals(&self, id: ApiId) -> [f32; COUNT] {
        let (lexicon, query, active) = (self.clues.background.lexicon, self.clues.query, self.active);
        let candidate = lexicon.symbol(id);
        let calls_where =
            |holds: &dyn Fn(&Symbol) -> bool| (self.calls.iter().filter(|call| holds(call)).count() as f32).sqrt();
        let same_class = |call: &Symbol| call.class == candidate.class;
        let prefix = lexicon.name(id).split('/').zip(lexicon.name(query.name).split('/')).take_while(|(a, b)| a == b);
        let suggests = |name: ApiId, why: Guess| lexicon.guesses(name).contains(&(why, id));
        let by_calls = |why: Guess| f32::from(query.calls.iter().any(|&call| suggests(call, why)));
        [
            f32::from(candidate.is_constructor),
            by_calls(Guess::Constructor),
            by_calls(Guess::Argument),
            by_calls(Guess::Accessor),
            f32::from(suggests(query.name, Guess::Tested)),
            f32::from(suggests(query.name, Guess::Anonymous)),
            f32::from(active.member_words.first() == candidate.member_words.first()),
            share(&candidate.member_words, &active.parameter_words),
            share(&candidate.parameter_words, &self.call_member_words),
            calls_where(&|call| share(&call.parameter_words, &candidate.member_words) > 0.0),
            calls_where(&|call| same_class(call) && call.parameters.is_empty() == candidate.parameters.is_empty()),
            (candidate.parameters.len() as f32).ln_1p(),
            prefix.take(4).count() as f32 / 4.0,
            f32::from(candidate.class == active.class),
            f32::from(candidate.package == active.package),
            f32::from(candidate.member == active.member),
            f32::from(candidate.signature == active.signature),
            f32::from(id == query.name),
            f32::from(active.is_constructor),
            f32::from(active.parameters.contains(&candidate.class)),
            share(&candidate.parameters, &active.parameters),
            share(&candidate.member_words, &active.member_words),
            share(&active.member_words, &candidate.member_words),
            share(&candidate.class_words, &active.member_words),
            share(&candidate.member_words, &active.class_words),
            share(&candidate.class_words, &active.class_words),
            share(&candidate.class_words, &active.parameter_words),
            share(&candidate.member_words, &self.call_member_words),
            // A member is often named after the type that it returns.
            share(&candidate.class_words, &self.call_member_words),
            share(&candidate.member_words, &self.call_class_words),
            share(&candidate.class_words, &self.call_class_words),
            calls_where(&same_class),
            calls_where(&|call| same_class(call) && call.is_constructor),
            calls_where(&|call| same_class(call) && call.member == candidate.member),
            calls_where(&|call| same_class(call) && call.member_words.first() == candidate.member_words.first()),
            calls_where(&|call| {
                call.member_words.len() > 1 && call.member_words.get(1..) == candidate.member_words.get(1..)
            }),
            calls_where(&|call| call.package == candidate.package),
            calls_where(&|call| call.parameters.contains(&candidate.class)),
            calls_where(&|call| candidate.parameters.contains(&call.class)),
        ]
    }
}

/// The share of `texts` that are among `others`.
fn share(texts: &[Text], others: &[Text]) -> f32 {
    texts.iter().filter(|text| others.contains(text)).count() as f32 / texts.len().max(1) as f32
}
