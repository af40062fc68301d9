//! What the layout of lines says: where a semicolon was left out, and where a closing brace belongs.

use super::Repair;
use super::frame::FrameKind;
use crate::catalog::Primitive;
use crate::java::lexer::{Kind, Token};

const TAB_WIDTH: usize = 4;

impl Repair<'_> {
    /// Closes the braces that the line of `token` has left, as long as the file lacks some.
    pub(super) fn start_line(&mut self, token: Token) {
        if self.imbalance.missing_braces == 0 {
            return;
        }
        self.measure_indent(token.start as usize);
        let word = token.text(self.text);
        while self.imbalance.missing_braces > 0 && self.has_left_block(word) {
            self.close_unclosed("}");
            self.close_frame();
            self.imbalance.missing_braces -= 1;
        }
        self.frame.indented |= self.indent > self.frame.indent;
    }

    pub(super) fn measure_indent(&mut self, byte: usize) {
        let before = self.text[..byte].chars().rev().take_while(|character| !matches!(character, '\n' | '\r'));
        self.indent = before.map(|character| if character == '\t' { TAB_WIDTH } else { 1 }).sum();
    }

    fn has_left_block(&self, word: &str) -> bool {
        let mut frames = std::iter::once(&self.frame).chain(self.frames.iter().rev());
        let Some(block) = frames.find(|frame| !frame.unclosed) else { return false };
        if block.kind == FrameKind::File || block.kind.closer() != "}" {
            return false;
        }
        let holds_code = !block.kind.holds_members() && block.kind != FrameKind::EnumConstants;
        match word {
            "public" | "protected" | "private" | "static" | "void" if holds_code => true,
            "}" | "case" | "default" | "{" => self.indent < block.indent,
            _ => holds_code && block.indented && self.indent <= block.indent,
        }
    }

    /// Whether `next`, which starts a line, cannot go on with the statement before it.
    pub(super) fn lacks_semicolon_before(&self, next: Token) -> bool {
        let in_statement = self.frame.kind.holds_statements() || self.frame.unclosed;
        if !in_statement || self.frame.statement.declares.is_some() || !self.starts_statement(next) {
            return false;
        }
        let statement = self.frame.statement;
        match self.closed.map(|frame| frame.kind) {
            Some(FrameKind::Arguments | FrameKind::Creation | FrameKind::AnonymousClass) => true,
            Some(FrameKind::ArrayInitializer | FrameKind::ValueBlock) => true,
            Some(FrameKind::Index) => statement.has_value && self.last(2) != "[",
            Some(FrameKind::Group) => matches!(next.text(self.text), "if" | "for" | "while" | "try" | "return"),
            Some(_) => false,
            None => match self.last_kind() {
                Kind::Number | Kind::String | Kind::Character => true,
                Kind::Name => self.name_ends_statement(),
                Kind::Keyword => matches!(self.last(1), "this" | "null" | "true" | "false" | "class"),
                _ => matches!(self.last(1), "++" | "--") && self.last(2).starts_with(char::is_alphabetic),
            },
        }
    }

    fn starts_statement(&self, token: Token) -> bool {
        match (token.kind, token.text(self.text)) {
            (_, "when" | "permits" | "instanceof" | "throws" | "extends" | "implements") => false,
            (_, "default") => !self.frame.kind.holds_members(),
            (kind, word) => matches!(kind, Kind::Name | Kind::Keyword) || word == "@",
        }
    }

    /// A name at the end of a line may be a type or an annotation whose declaration goes on.
    fn name_ends_statement(&self) -> bool {
        let mut distance = 2;
        while self.last(distance) == "." {
            distance += 2;
        }
        if matches!(self.last(distance), "@" | "instanceof" | "final") {
            return false;
        }
        let follows_type = (self.last(2).starts_with(char::is_uppercase) && !self.ends_annotation(2))
            || Primitive::parse(self.last(2)).is_some();
        self.frame.statement.has_value
            || self.frame.unclosed
            || follows_type
            || matches!(self.statement_word(0), "import" | "package")
    }
}
