//! Cues: the small facts about the code before a place, under which calls are counted.
//!
//! One function gives the cues of a call in the corpus and of the cursor, and it looks at nothing after the place.

mod keys;
mod place;

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub use self::keys::{Cue, SIGNALS, Signal, Subject};
pub use self::place::cues;
use crate::Name;
use crate::java::facts::{Declaration, Position, Receiver, Usage};
use crate::java::{At, Source};
use crate::text::words;

/// A usage, and the cues under which it counts. One usage may be up to two events.
pub struct Event<'a> {
    /// Which counts it goes to.
    pub subject: Subject,
    /// What was used.
    pub usage: &'a Usage,
    /// What stood before it.
    pub cues: Vec<Cue>,
}

/// The events of a declaration. `counted_as` gives the class under which a receiver's members count.
pub fn events<'a>(source: &Source, declaration: &'a Declaration, counted_as: impl Fn(&Name) -> Name) -> Vec<Event<'a>> {
    let mut events = Vec::new();
    let mut statements_seen = FxHashSet::default();
    let mut chains_seen = FxHashSet::default();
    for usage in &declaration.usages {
        let position = &usage.position;
        let mut add =
            |subject, at| events.push(Event { subject, usage, cues: cues(source, declaration, position, at) });
        if let Some((class, is_static)) = receiver_class(&position.receiver) {
            add(Subject::members(&counted_as(class), is_static), position.at);
        }
        // A statement has a first call to an API, and may have one to the project's own code before that.
        if usage.is_call()
            && !statements_seen.contains(&(position.statement, false))
            && statements_seen.insert((position.statement, usage.is_own))
        {
            add(Subject::STATEMENT, position.statement);
        }
        let is_value = position.chain != position.statement
            && (usage.is_call() || matches!(position.receiver, Receiver::Class(_)));
        if is_value && chains_seen.insert(position.chain) {
            add(Subject::VALUE, position.chain);
        }
    }
    events
}

/// The class whose members may follow, and whether they are its static ones.
pub fn receiver_class(receiver: &Receiver) -> Option<(&Name, bool)> {
    match receiver {
        Receiver::Value(ty) | Receiver::Reference(ty) => Some((ty.name()?, false)),
        Receiver::Class(class) => Some((class, true)),
        _ => None,
    }
}

/// The words of the comment above a place, or above its method while the method is still empty.
pub fn comment_words(source: &Source, declaration: &Declaration, position: &Position, at: At) -> Vec<Name> {
    const MAX_WORDS: usize = 10;
    let is_first = declaration.usages.first().is_none_or(|first| first.position.statement >= position.statement);
    let places = [at, at.saturating_sub(1), position.statement, if is_first { declaration.tokens.start } else { at }];
    let places = places
        .into_iter()
        .filter(|&place| place >= position.statement || is_first && place == declaration.tokens.start);
    let comment = places.filter_map(|place| source.comments_before(place).next_back()).next().unwrap_or("");
    words(comment).take(3 * MAX_WORDS).filter(is_telling).map(stem).unique().take(MAX_WORDS).collect()
}

/// Of `calls`, the last first, those that start their statement.
pub fn firsts<'a>(calls: impl Iterator<Item = &'a Usage> + Clone) -> impl Iterator<Item = &'a Usage> + Clone {
    calls.coalesce(|later, earlier| {
        if later.position.statement == earlier.position.statement { Ok(earlier) } else { Err((later, earlier)) }
    })
}

/// Whether the member at `position` is selected directly from the name `receiver`.
pub fn is_called_on(source: &Source, position: &Position, receiver: &str) -> bool {
    position.at == position.chain + 2 && source.word(position.chain) == receiver
}

/// The name of the variable that the chain at `chain` gives a value to.
pub fn target_name(source: &Source, chain: At) -> Option<&str> {
    matches!(source.word_before(chain, 1), "=" | ":" | "+=").then(|| source.word_before(chain, 2))
}

/// A word without the ending of a plural or a third person.
pub fn stem(word: Name) -> Name {
    word.strip_suffix('s').filter(|rest| rest.len() > 2 && !rest.ends_with('s')).map(Name::new).unwrap_or(word)
}

fn is_telling(word: &Name) -> bool {
    word.len() > 2
        && !matches!(word.as_str(), "the" | "and" | "for" | "this" | "that" | "with" | "get" | "set" | "param")
}
