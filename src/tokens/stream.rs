//! Java text as the paper's token stream: no comments, meta-tokens for literals, and markers around methods.

use std::ops::Range;

use crate::Name;
use crate::java::lexer::{self, Kind, Token};

/// Stands for a number or, as in the paper's data, for `true` or `false`.
pub const NUMBER: &str = "<num_val>";
/// Stands for a string or a character.
pub const STRING: &str = "<str_val>";
/// Comes before a method.
pub const START_OF_METHOD: &str = "<soc>";
/// Comes after a method.
pub const END_OF_METHOD: &str = "<eoc>";
/// The values of [`NUMBER`] that the model can tell apart when it predicts one.
pub const SPELLINGS: [&str; 5] = ["true", "false", "0", "1", "2"];

/// The tokens of `text`, without markers.
pub fn stream(text: &str) -> Vec<Name> {
    code_tokens(text).map(|token| normalise(&token, text).into()).collect()
}

/// The tokens of `text` that are not comments.
pub fn code_tokens(text: &str) -> impl Iterator<Item = Token> {
    lexer::tokens(text).filter(|token| token.kind != Kind::Comment)
}

/// What stands for `token` of `text` in a stream.
pub fn normalise<'a>(token: &Token, text: &'a str) -> &'a str {
    match (token.kind, token.text(text)) {
        (Kind::String | Kind::Character, _) => STRING,
        (Kind::Number, _) | (_, "true" | "false") => NUMBER,
        (_, text) => text,
    }
}

/// Like [`normalise`], but the [`SPELLINGS`] stay.
pub fn spell<'a>(token: &Token, text: &'a str) -> &'a str {
    Some(token.text(text)).filter(|text| SPELLINGS.contains(text)).unwrap_or_else(|| normalise(token, text))
}

/// Whether `token` is one that no Java text holds.
pub fn is_meta(token: &str) -> bool {
    token.len() > 2 && token.starts_with('<') && token.ends_with('>')
}

/// Whether `token` is an identifier.
pub fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| lexer::is_name_part(first) && !first.is_ascii_digit()) && !lexer::is_keyword(token)
}

/// Where the methods and constructors of a stream are, from their first annotation or modifier to their last brace.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Methods {
    /// The complete ones that are not inside another.
    pub closed: Vec<Range<usize>>,
    /// The start of the one whose body is open at the end of the stream.
    pub open: Option<usize>,
    /// The start of the last member or statement outside them.
    pub last_start: usize,
}

/// Finds the methods of a stream by their brackets alone.
pub fn methods<T: AsRef<str>>(tokens: &[T]) -> Methods {
    let mut found = Methods::default();
    let (mut braces, mut parentheses) = (0_usize, 0_usize);
    for (at, token) in tokens.iter().enumerate() {
        match (found.open, token.as_ref()) {
            (Some(_), "{") => braces += 1,
            (Some(_), "}") if braces > 0 => braces -= 1,
            (Some(start), "}") => {
                found.closed.push(start..at + 1);
                (found.open, found.last_start) = (None, at + 1);
            }
            (None, "(") => parentheses += 1,
            (None, ")") => parentheses = parentheses.saturating_sub(1),
            (None, "{") if parentheses == 0 && is_header(&tokens[found.last_start..at]) => {
                found.open = Some(found.last_start);
            }
            (None, "{" | "}" | ";") if parentheses == 0 => found.last_start = at + 1,
            _ => {}
        }
    }
    found
}

/// Whether `tokens` end with a name, parameters and perhaps a `throws` clause, and declare no type or field.
fn is_header<T: AsRef<str>>(tokens: &[T]) -> bool {
    let mut depth = 0;
    let outside_parentheses = |token: &&str| {
        depth += i32::from(*token == "(");
        let is_outside = depth == 0;
        depth -= i32::from(*token == ")");
        is_outside || depth == 0
    };
    let outline: Vec<&str> =
        tokens.iter().map(T::as_ref).filter(outside_parentheses).take_while(|&token| token != "throws").collect();
    let is_enum_constant = |name: &str| name.len() > 1 && !name.contains(char::is_lowercase);
    match outline[..] {
        [name, ")"] => is_name(name) && !is_enum_constant(name),
        [.., before, name, ")"] => {
            is_name(name) && !matches!(before, "record" | ",") && !outline.iter().any(|&t| matches!(t, "=" | "new"))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, expected: &[&str]) {
        let tokens = stream(text);
        let found: Vec<_> = methods(&tokens).closed.into_iter().map(|range| tokens[range].join(" ")).collect();
        assert_eq!(found, expected);
    }

    #[test]
    fn literals_become_meta_tokens() {
        let tokens = stream("f(1.5e3, true, 'c', \"s\", null); // done");
        assert_eq!(tokens.join(" "), "f ( <num_val> , <num_val> , <str_val> , <str_val> , null ) ;");
    }

    #[test]
    fn a_method_runs_from_its_annotations_to_its_last_brace() {
        check(
            "class A { int x; @B({c}) void f(int a) throws D, E { if (a) { new F() { void g() {} }; } } A() {} }",
            &[
                "@ B ( { c } ) void f ( int a ) throws D , E { if ( a ) { new F ( ) { void g ( ) { } } ; } }",
                "A ( ) { }",
            ],
        );
    }

    #[test]
    fn other_braces_after_parentheses_are_no_methods() {
        check("record P(int x) {} enum E { ON(1) {}, OFF(2) {} } T t = new T() {}; while (a) {}", &[]);
    }

    #[test]
    fn an_unfinished_method_is_open() {
        assert_eq!(methods(&stream("class A { void f() { if (x) { y(); }")).open, Some(3));
    }
}
