//! Puts a dummy call in the place of the name that is being typed.

use std::ops::Range;

use super::Repair;
use super::frame::FrameKind;
use crate::java::lexer::{Kind, Token};
use crate::java::source::{At, CURSOR, Cursor};

/// Where the cursor lies among the tokens.
pub struct Gap {
    /// The token that the cursor's name is, or else the token after the cursor.
    pub position: usize,
    typed: Range<usize>,
    starts_line: bool,
}

impl Gap {
    /// Finds nothing inside a comment or a literal.
    pub fn find(text: &str, tokens: &[Token], comments: &[Token], byte: usize) -> Option<Self> {
        let comment = comments[..comments.partition_point(|comment| (comment.start as usize) < byte)].last();
        let holds = |token: &Token| {
            let is_open = token.unclosed || token.kind == Kind::Number || token.text(text).starts_with("//");
            byte < token.end as usize + usize::from(is_open)
        };
        let mut position = tokens.partition_point(|token| (token.start as usize) < byte);
        let mut start = byte;
        match tokens[..position].last() {
            _ if comment.is_some_and(holds) => return None,
            Some(name) if matches!(name.kind, Kind::Name | Kind::Keyword) && byte <= name.end as usize => {
                position -= 1;
                start = name.start as usize;
            }
            Some(token) if holds(token) => return None,
            _ => {}
        }
        let previous_end = tokens[..position].last().map(|token| token.end as usize);
        let starts_line = previous_end.is_none_or(|end| text[end..start].contains(['\n', '\r']));
        Some(Self { position, typed: start..byte, starts_line })
    }
}

impl Repair<'_> {
    /// Inserts the dummy call if one can stand here, and says whether it replaces the token at the gap.
    pub(super) fn place_cursor(&mut self, gap: &Gap) -> bool {
        let name = Token { starts_line: gap.starts_line, ..self.inserted(CURSOR) };
        if gap.starts_line {
            self.measure_indent(gap.typed.start);
            self.frame.indented |= self.indent > self.frame.indent;
            if self.lacks_semicolon_before(name) {
                self.end_statement();
            }
        }
        if !self.takes_call() {
            return false;
        }
        let selects = matches!(self.last(1), "." | "::" | "new");
        let touches = |token: &Token| matches!(token.kind, Kind::Name) && token.start as usize == gap.typed.start;
        let replaces = !gap.typed.is_empty() || selects && self.input.get(gap.position).is_some_and(touches);
        let next = self.input.get(gap.position + usize::from(replaces));
        let has_arguments = self.last(1) == "::"
            || (replaces || selects) && next.is_some_and(|next| !next.starts_line && next.text(self.text) == "(");
        self.read(name, None);
        let at = self.source.tokens.len() as At - 1;
        if !has_arguments {
            self.insert(&["(", ")"]);
        }
        self.source.cursor = Some(Cursor { at, typed: gap.typed.clone(), has_arguments });
        replaces
    }

    /// Whether the last token is the end of the dummy call.
    pub(super) fn follows_cursor(&self) -> bool {
        self.source.cursor.as_ref().is_some_and(|cursor| cursor.at as usize + 3 == self.source.tokens.len())
    }

    fn takes_call(&self) -> bool {
        let (frame, outer) = (&self.frame, self.frames.last());
        let among_members = |frame: &super::Frame| frame.kind.holds_members() && !frame.statement.has_value;
        let declares = among_members(frame)
            || frame.kind == FrameKind::EnumConstants
            || frame.statement.declares.is_some()
            || frame.kind == FrameKind::Arguments && outer.is_some_and(among_members);
        if declares || matches!(self.statement_word(0), "import" | "package") {
            return false;
        }
        match (self.last_kind(), self.last(1)) {
            (_, "return" | "throw" | "new" | "else" | "do" | "assert" | "yield" | "when") => true,
            (Kind::Symbol, ")") => self
                .closed
                .is_some_and(|frame| matches!(frame.kind, FrameKind::Condition | FrameKind::For | FrameKind::Group)),
            (Kind::Symbol, ">") => !self.closes_type_arguments(),
            (Kind::Symbol, word) => !matches!(word, "]" | "@"),
            (_, word) => word.is_empty(),
        }
    }

    /// `List<String> ` is followed by a declared name, and `a > ` or `a>` by a value.
    fn closes_type_arguments(&self) -> bool {
        let statement = &self.source.tokens[self.frame.statement.start..];
        let words = || statement.iter().map(|token| token.text(self.text));
        words().zip(words().skip(1)).any(|(name, next)| next == "<" && name.starts_with(char::is_uppercase))
            && !self.frame.statement.has_value
    }
}
