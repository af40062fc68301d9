//! Splits any text into Java tokens, forgiving what people type and paste.
//!
//! Odd spaces separate tokens, curly quotes delimit literals, a lone CR ends a line, and a literal or comment that
//! is never closed ends with its line, so that it cannot hide the code after it.

use std::ops::Range;

use memchr::{memchr2, memmem};

/// A token of a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: Kind,
    /// Whether a line break, or the start of the text, lies between the last token that is no comment and this one.
    pub starts_line: bool,
    /// For a literal or a block comment: whether its closing delimiter is missing.
    pub unclosed: bool,
    /// Its first byte.
    pub start: u32,
    /// The byte after its last.
    pub end: u32,
}

/// The kinds of [`Token`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An identifier, contextual keywords such as `var` and `record` included.
    Name,
    /// A reserved word, `true`, `false` and `null` included.
    Keyword,
    /// A number literal.
    Number,
    /// A string literal or a text block.
    String,
    /// A character literal.
    Character,
    /// An operator or a separator. `>>` and `>>>` are one token for each `>`, as they may close type arguments.
    Symbol,
    /// A comment of any kind.
    Comment,
    /// A character that has no place in Java.
    Stray,
}

impl Token {
    /// Its bytes in the text.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Its part of the text that it came from.
    pub fn text<'a>(&self, source: &'a str) -> &'a str {
        &source[self.range()]
    }
}

/// The tokens of `text`, comments included.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> + '_ {
    Lexer { text, at: 0, starts_line: true, comments_close: true }
}

/// Whether `character` can be part of an identifier.
pub fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$' | '€' | '£' | '¥') || is_mark(character)
}

/// Whether `word` is reserved.
pub fn is_keyword(word: &str) -> bool {
    #[rustfmt::skip]
    return matches!(
        word,
        "abstract" | "assert" | "boolean" | "break" | "byte" | "case" | "catch" | "char" | "class" | "const"
        | "continue" | "default" | "do" | "double" | "else" | "enum" | "extends" | "false" | "final" | "finally"
        | "float" | "for" | "goto" | "if" | "implements" | "import" | "instanceof" | "int" | "interface" | "long"
        | "native" | "new" | "null" | "package" | "private" | "protected" | "public" | "return" | "short" | "static"
        | "strictfp" | "super" | "switch" | "synchronized" | "this" | "throw" | "throws" | "transient" | "true"
        | "try" | "void" | "volatile" | "while"
    );
}

/// Combining accents, which decomposed text (as macOS writes it) puts after their letter.
fn is_mark(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36F}' | '\u{3099}' | '\u{309A}')
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{1A}')
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    starts_line: bool,
    /// False once a search for `*/` has failed, so that many open comments cost one search.
    comments_close: bool,
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let first = self.skip_spaces()?;
        let rest = &self.text[self.at..];
        let (kind, extent) = match (first, rest.as_bytes().get(1)) {
            ('/', Some(b'/')) => (Kind::Comment, Ok(line_length(rest))),
            ('/', Some(b'*')) => (Kind::Comment, self.block_comment(rest)),
            ('"', _) if rest.starts_with("\"\"\"") => (Kind::String, text_block(rest)),
            ('"', _) => (Kind::String, quoted(rest, &['"'])),
            ('“' | '”' | '„', _) => (Kind::String, quoted(rest, &['”', '“', '"'])),
            ('\'', _) => (Kind::Character, quoted(rest, &['\''])),
            ('‘' | '’' | '‚', _) => (Kind::Character, quoted(rest, &['’', '‘', '\''])),
            ('0'..='9', _) | ('.', Some(b'0'..=b'9')) => (Kind::Number, Ok(number(rest))),
            _ if is_name_part(first) => {
                let length = rest.find(|character| !is_name_part(character)).unwrap_or(rest.len());
                (if is_keyword(&rest[..length]) { Kind::Keyword } else { Kind::Name }, Ok(length))
            }
            _ => symbol(rest).map_or((Kind::Stray, Ok(first.len_utf8())), |length| (Kind::Symbol, Ok(length))),
        };
        let (Ok(length) | Err(length)) = extent;
        let (start, end) = (self.at as u32, (self.at + length) as u32);
        let token = Token { kind, starts_line: self.starts_line, unclosed: extent.is_err(), start, end };
        self.starts_line = kind == Kind::Comment && (self.starts_line || line_length(&rest[..length]) < length);
        self.at += length;
        Some(token)
    }
}

/// The length of a token: an error if its closing delimiter is missing.
type Extent = Result<usize, usize>;

impl Lexer<'_> {
    fn skip_spaces(&mut self) -> Option<char> {
        for character in self.text[self.at..].chars() {
            if !is_space(character) {
                return Some(character);
            }
            self.starts_line |= matches!(character, '\n' | '\r');
            self.at += character.len_utf8();
        }
        None
    }

    fn block_comment(&mut self, rest: &str) -> Extent {
        let close = self.comments_close.then(|| memmem::find(&rest.as_bytes()[2..], b"*/")).flatten();
        self.comments_close = close.is_some();
        close.map(|at| at + 4).ok_or_else(|| line_length(rest))
    }
}

fn line_length(text: &str) -> usize {
    memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())
}

fn quoted(rest: &str, closers: &[char]) -> Extent {
    let mut escaped = false;
    for (at, character) in rest.char_indices().skip(1) {
        match character {
            '\n' | '\r' => return Err(at),
            _ if !escaped && closers.contains(&character) => return Ok(at + character.len_utf8()),
            _ => escaped = !escaped && character == '\\',
        }
    }
    Err(rest.len())
}

fn text_block(rest: &str) -> Extent {
    let bytes = rest.as_bytes();
    let mut at = 3;
    while let Some(found) = bytes.get(at..).and_then(|tail| memchr2(b'"', b'\\', tail)) {
        at += found;
        if bytes[at..].starts_with(b"\"\"\"") {
            return Ok(at + 3);
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Err(line_length(rest))
}

fn number(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let exponent = if matches!(bytes, [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let continues = |at: usize| match bytes[at] {
        b'+' | b'-' => bytes[at - 1].to_ascii_lowercase() == exponent,
        byte => byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.'),
    };
    (1..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len())
}

fn symbol(rest: &str) -> Option<usize> {
    Some(match rest.as_bytes() {
        [b'>', b'>', b'>', b'=', ..] => 4,
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] | [b'.', b'.', b'.', ..] => 3,
        [b'-', b'>', ..] => 2,
        [first @ (b':' | b'+' | b'-' | b'&' | b'|' | b'<'), second, ..] if first == second => 2,
        [b'-' | b'+' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^' | b'!' | b'=' | b'<' | b'>', b'=', ..] => 2,
        [first, ..] if b"(){}[];,.@=<>!~?:+-*/&|^%".contains(first) => 1,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, expected: &[&str]) {
        assert_eq!(tokens(text).map(|token| token.text(text)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn operators_and_numbers() {
        check("a>>=0xE+1e-3>>b->c::d", &["a", ">>=", "0xE", "+", "1e-3", ">", ">", "b", "->", "c", "::", "d"]);
    }

    #[test]
    fn pasted_text() {
        check("f(“a”,\u{A0}‘b’)\u{200B}// c\rg", &["f", "(", "“a”", ",", "‘b’", ")", "// c", "g"]);
    }

    #[test]
    fn what_is_never_closed_ends_with_its_line() {
        check("\"a\\\"\nb /* c\nd \"\"\"\ne", &["\"a\\\"", "b", "/* c", "d", "\"\"\"", "e"]);
    }

    #[test]
    fn a_text_block_holds_quotes() {
        check("\"\"\"\n\" \\\"\"\" \"\"\";", &["\"\"\"\n\" \\\"\"\" \"\"\"", ";"]);
    }
}
