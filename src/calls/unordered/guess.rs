//! Invocations that no project may have shown, but that Java's conventions suggest.

use super::lexicon::{simple_name, split};

/// Why an invocation is expected, given a name in the query.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Guess {
    /// The plain constructor of the name's class.
    Constructor,
    /// The plain constructor of one of its parameters' types.
    Argument,
    /// The getter of a setter, or the setter of a getter.
    Accessor,
    /// What a test is named after.
    Tested,
    /// The constructor of a declaration's first anonymous class.
    Anonymous,
}

impl Guess {
    /// Whether it follows from the active declaration's name, and not from a call's.
    pub fn is_about_declaration(self) -> bool {
        matches!(self, Self::Tested | Self::Anonymous)
    }
}

/// What `name` suggests, in Rascal's spelling.
pub fn guesses(name: &str) -> Vec<(Guess, String)> {
    let (class, member, parameters) = split(name);
    let constructor = |class: &str| format!("{class}/{}()", simple_name(class));
    let mut guesses = Vec::new();
    if class.is_empty() || class.contains('(') {
        return guesses;
    }
    guesses.push((Guess::Constructor, constructor(class)));
    guesses.push((Guess::Anonymous, format!("{class}/{member}({})/$anonymous1/()", parameters.replace('.', "/"))));
    for parameter in
        parameters.split(',').filter(|ty| ty.contains('.') && !ty.starts_with("java.") && !ty.ends_with(']'))
    {
        guesses.push((Guess::Argument, constructor(&parameter.replace('.', "/"))));
    }
    if let Some(property) = member.strip_prefix("set") {
        guesses.push((Guess::Accessor, format!("{class}/get{property}()")));
    }
    if let Some(property) = member.strip_prefix("get") {
        guesses.push((Guess::Accessor, format!("{class}/set{property}(java.lang.String)")));
    }
    if let Some(tested) = class.strip_suffix("Test") {
        guesses.push((Guess::Tested, constructor(tested)));
    }
    guesses
}
