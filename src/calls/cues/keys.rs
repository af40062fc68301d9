//! The keys under which calls are counted, as the index stores them.

use serde::{Deserialize, Serialize};

use crate::calls::digest::digest;
use crate::catalog::Api;

/// A kind of cue. The numbers are part of the index format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Signal {
    /// No context at all.
    Any,
    /// The last API call.
    LastCall,
    /// The last two.
    LastTwoCalls,
    /// The last three.
    LastThreeCalls,
    /// The name of the last usage, the project's own too.
    LastName,
    /// After a dot, the last call on the same variable or in the same chain. Else the last statement's first call.
    LastHere,
    /// The last two of those.
    LastTwoHere,
    /// After a dot, the last call on the same type. Else the first call in the header of the block.
    LastRelated,
    /// Each recent call.
    RecentCall,
    /// The two tokens before the chain, with variables and literals made alike.
    ShortShape,
    /// The five.
    MediumShape,
    /// The ten before the place itself.
    LongShape,
    /// The four tokens before the place, as written.
    ShortText,
    /// The twelve.
    LongText,
    /// The construct around the place, whether the place is first in it, and the first word of the statement.
    Construct,
    /// The call whose argument the place is, or the type of the variable that it gives a value to.
    Target,
    /// Each word of that variable's name.
    TargetWord,
    /// The receiver's name, or its type arguments.
    ReceiverName,
    /// The method's name.
    MethodName,
    /// Each word of it.
    MethodWord,
    /// The type of each recent variable.
    VariableType,
    /// The type of each variable that has not been used yet.
    UnusedVariable,
    /// Each word of the nearest names and strings.
    NearbyWord,
    /// Each word of the comment above.
    CommentWord,
}

/// How many kinds of [`Signal`] there are.
pub const SIGNALS: usize = Signal::CommentWord as usize + 1;

/// A signal in the top byte, and a hash of its value below.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cue(#[serde(with = "postcard::fixint::le")] pub u32);

impl Cue {
    /// The cue that every place has.
    pub const ANY: Self = Self(0);

    /// The cue of a member whose receiver was last used with `api`, or not at all.
    pub fn after(api: Option<&Api>) -> Self {
        Self::new(Signal::LastHere, api.map(digest))
    }

    pub(super) fn new(signal: Signal, value: impl Serialize) -> Self {
        Self((signal as u32) << 24 | digest(value) >> 8)
    }

    /// Whether its values are few, so that one sighting says much: each is one API or one type.
    pub fn is_broad(self) -> bool {
        self.is_of(&[Signal::Any, Signal::LastCall, Signal::LastHere, Signal::UnusedVariable])
    }

    /// Whether it spells out so much that it rarely recurs outside its project.
    pub fn is_narrow(self) -> bool {
        use Signal::*;
        self.is_of(&[
            LastThreeCalls,
            LastName,
            MediumShape,
            LongShape,
            ShortText,
            LongText,
            MethodName,
            NearbyWord,
            VariableType,
        ])
    }

    fn is_of(self, signals: &[Signal]) -> bool {
        signals.iter().any(|&signal| signal as usize == self.signal())
    }

    /// The number of its signal.
    pub fn signal(self) -> usize {
        (self.0 >> 24) as usize
    }
}

/// What a set of counts is about: the start of a statement or a value, or the members of one class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Subject(#[serde(with = "postcard::fixint::le")] pub u32);

impl Subject {
    /// The first call of a statement.
    pub const STATEMENT: Self = Self(0);
    /// The first call of a value inside a statement.
    pub const VALUE: Self = Self(1);

    /// What follows a dot after an instance of `class`, or after its name.
    pub fn members(class: &str, is_static: bool) -> Self {
        Self(digest((class, is_static)).max(2))
    }
}
