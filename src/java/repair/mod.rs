//! Turns unfinished code into a stream of tokens that the grammar accepts.
//!
//! It closes brackets, ends statements, completes `try`, `do`, `for` and `?`, and puts a dummy call at the cursor.
//! It inserts nothing into valid code.

mod brackets;
mod cursor;
mod frame;
mod lines;
#[cfg(test)]
mod tests;

use self::brackets::Imbalance;
use self::frame::{Frame, FrameKind, Statement};
use super::lexer::{self, Kind, Token};
use super::source::{At, Source};

/// The spelling of every token that may be inserted. `$` stands for a missing name or value.
const INSERTED: &str = "\n$ $cursor$ ( ) ] { } ; : finally while";

pub fn repair(text: &str, cursor: Option<usize>) -> Source {
    let mut tokens = Vec::with_capacity(text.len() / 6);
    let mut comments = Vec::new();
    for token in lexer::tokens(text) {
        match token.kind {
            Kind::Comment => comments.push(token),
            Kind::Stray => {}
            _ => tokens.push(token),
        }
    }
    let mut gap = cursor.and_then(|byte| cursor::Gap::find(text, &tokens, &comments, byte));
    let padded = [text, INSERTED].concat();
    let mut repair = Repair {
        text: &padded,
        input: &tokens,
        imbalance: brackets::imbalance(text, &tokens),
        frames: Vec::new(),
        frame: Frame {
            kind: FrameKind::File,
            open: 0,
            unclosed: false,
            in_outline: true,
            indent: 0,
            indented: false,
            separators: 0,
            statement: Statement::default(),
        },
        closed: None,
        indent: 0,
        source: Source { written: text.len(), tokens: Vec::with_capacity(tokens.len() + 16), ..Source::default() },
    };
    let mut position = 0;
    loop {
        if let Some(gap) = gap.take_if(|gap| gap.position <= position) {
            position += usize::from(repair.place_cursor(&gap));
        }
        let Some(&token) = tokens.get(position) else { break };
        repair.read(token, Some(position));
        position += 1;
    }
    repair.end_file();
    let source = repair.source;
    Source { text: padded, comments, ..source }
}

struct Repair<'a> {
    text: &'a str,
    input: &'a [Token],
    imbalance: Imbalance,
    /// The frames around `frame`, outermost first.
    frames: Vec<Frame>,
    frame: Frame,
    /// The frame that the last token closed.
    closed: Option<Frame>,
    /// The indentation of the current line.
    indent: usize,
    source: Source,
}

impl<'a> Repair<'a> {
    /// Takes the token at `position` of the input, after whatever is missing before it.
    fn read(&mut self, token: Token, position: Option<usize>) {
        let word = token.text(self.text);
        if word == "module" && self.last(1) == "import" && self.ahead(position, 1) != "." {
            self.source.imports_module = true;
            return;
        }
        if token.starts_line && position.is_some() {
            self.start_line(token);
        }
        if (token.starts_line || self.follows_cursor()) && self.lacks_semicolon_before(token) {
            self.end_statement();
        }
        match word {
            ";" | "}" => self.close_unclosed(word),
            "{" if self.closed.is_some_and(|frame| frame.kind == FrameKind::Creation) => {}
            "{" if !matches!(self.last(1), "->" | "]" | "=") => self.close_unclosed(word),
            _ => {}
        }
        if matches!(word, ")" | "]" | "}") && !self.finish_frame(word) {
            return;
        }
        if word == ";" {
            self.finish_value();
        }
        self.complete_construct(word);
        self.push(token, position);
    }

    fn end_file(&mut self) {
        while !self.frames.is_empty() {
            self.close_frame();
        }
        self.finish_statement();
    }

    /// Closes the innermost frame as if its bracket stood here.
    fn close_frame(&mut self) {
        let closer = self.frame.kind.closer();
        self.finish_frame(closer);
        self.insert(&[closer]);
    }

    /// Closes the round and square brackets that will never be closed, and that cannot hold `next`.
    fn close_unclosed(&mut self, next: &str) {
        while self.frame.kind.closer() != "}" && (self.frame.unclosed || next == "}") {
            if next == ";" && self.frame.kind == FrameKind::For && self.frame.separators < 2 {
                break;
            }
            self.close_frame();
        }
    }

    /// Completes what the innermost frame holds, if `closer` is the bracket that closes it.
    fn finish_frame(&mut self, closer: &str) -> bool {
        if self.frames.is_empty() || self.frame.kind.closer() != closer {
            return false;
        }
        if self.frame.kind.holds_statements() {
            self.finish_statement();
        } else if closer != "}" {
            self.finish_value();
        }
        while self.frame.kind == FrameKind::For && self.frame.separators < 2 {
            self.insert(&[";"]);
        }
        true
    }

    fn end_statement(&mut self) {
        self.close_unclosed("\n");
        let awaits_body = self.closed.is_some_and(|frame| matches!(frame.kind, FrameKind::Condition | FrameKind::For));
        if self.frame.kind.holds_statements() && !awaits_body {
            self.finish_statement();
        }
    }

    fn finish_statement(&mut self) {
        self.complete_construct("");
        if self.frame.statement.start < self.source.tokens.len() {
            self.finish_value();
            self.insert(if self.frame.statement.declares.is_some() { &["{", "}"] } else { &[";"] });
        }
    }

    /// Gives a trailing operator its operand, and a conditional its other branch.
    fn finish_value(&mut self) {
        let dangles = self.last_kind() == Kind::Symbol
            && !matches!(self.last(1), "(" | ")" | "[" | "]" | "{" | "}" | ";" | ">" | "*" | "++" | "--")
            && !(self.frame.kind.holds_statements() && self.last(1) == ":"
                || self.frame.kind == FrameKind::EnumConstants);
        if dangles {
            self.insert(&["$"]);
        }
        while self.frame.statement.open_conditionals > 0 {
            self.insert(&[":", "$"]);
        }
    }

    /// Adds what must follow the frame that just closed, unless `next` begins it.
    fn complete_construct(&mut self, next: &str) {
        match (self.closed.map(|frame| frame.kind), next) {
            (Some(FrameKind::BlockHeader), "{") | (Some(FrameKind::DoBlock), "while") => {}
            (Some(FrameKind::TryBlock), "catch" | "finally") => {}
            (Some(FrameKind::BlockHeader), _) => self.insert(&["{", "}"]),
            (Some(FrameKind::TryBlock), _) => self.insert(&["finally", "{", "}"]),
            (Some(FrameKind::DoBlock), _) => self.insert(&["while", "(", "$", ")", ";"]),
            _ => {}
        }
    }

    fn insert(&mut self, words: &[&str]) {
        for word in words {
            self.push(self.inserted(word), None);
        }
    }

    fn inserted(&self, word: &str) -> Token {
        let offset = (self.source.written + INSERTED.find(word).expect("only listed words are inserted")) as u32;
        let token = lexer::tokens(word).next().expect("a listed word is a token");
        Token { starts_line: false, start: offset, end: offset + token.end, ..token }
    }

    /// Appends a token, and keeps the frames in step.
    fn push(&mut self, token: Token, position: Option<usize>) {
        let word = token.text(self.text);
        let opens = match word {
            "(" => Some(self.kind_of_parenthesis()),
            "[" => Some(FrameKind::Index),
            "{" => Some(self.kind_of_brace()),
            _ => None,
        };
        if self.frame.statement.start == self.source.tokens.len() {
            self.frame.statement.indent = self.indent;
        }
        self.source.tokens.push(token);
        self.closed = None;
        match (opens, word) {
            (Some(kind), _) => self.open(kind, position),
            (_, ")" | "]" | "}") => self.close(),
            _ => self.note(word, position),
        }
    }

    fn open(&mut self, kind: FrameKind, position: Option<usize>) {
        let outer = &mut self.frame;
        outer.statement.creates = false;
        let indent = if outer.kind.holds_statements() { outer.statement.indent } else { outer.indent };
        let inner = Frame {
            kind,
            open: self.source.tokens.len() - 1,
            unclosed: position.is_some_and(|position| self.imbalance.unclosed.binary_search(&position).is_ok()),
            in_outline: outer.in_outline
                && matches!(outer.kind, FrameKind::File | FrameKind::Class | FrameKind::EnumConstants),
            indent,
            indented: false,
            separators: 0,
            statement: Statement { start: self.source.tokens.len(), ..Statement::default() },
        };
        self.frames.push(std::mem::replace(outer, inner));
    }

    fn close(&mut self) {
        use FrameKind::*;
        let Some(outer) = self.frames.pop() else { return };
        let inner = std::mem::replace(&mut self.frame, outer);
        if inner.kind == Body && inner.in_outline {
            self.source.bodies.push(inner.open as At..self.source.tokens.len() as At);
        }
        if matches!(inner.kind, Class | EnumConstants | Body | Block | TryBlock | DoBlock) {
            self.start_statement();
        }
        self.closed = Some(inner);
    }

    fn start_statement(&mut self) {
        self.frame.statement = Statement { start: self.source.tokens.len(), ..Statement::default() };
    }

    /// Remembers what a token that is no bracket says about its statement.
    fn note(&mut self, word: &str, position: Option<usize>) {
        let (first, before) = (self.statement_word(0), self.last(2));
        let names_record = word == "record"
            && self.ahead(position, 1).starts_with(char::is_alphabetic)
            && matches!(self.ahead(position, 2), "(" | "<")
            && !lexer::is_keyword(self.ahead(position, 1));
        let is_wildcard = word == "?"
            && (matches!(before, "<" | ",")
                || matches!(self.ahead(position, 1), ">" | "," | "extends")
                || self.ahead(position, 1) == "super" && !matches!(self.ahead(position, 2), "." | "::"));
        let statement = &mut self.frame.statement;
        match word {
            ";" => {
                self.frame.separators = self.frame.separators.saturating_add(1);
                if self.frame.kind == FrameKind::EnumConstants {
                    self.frame.kind = FrameKind::Class;
                }
                self.start_statement();
            }
            "?" if !is_wildcard => statement.open_conditionals = statement.open_conditionals.saturating_add(1),
            ":" if statement.open_conditionals > 0 => statement.open_conditionals -= 1,
            ":" if self.frame.kind == FrameKind::For => self.frame.separators = 2,
            ":" if first != "assert" && self.frame.kind.holds_statements() => self.start_statement(),
            "=" | "+=" | "-=" | "*=" | "/=" | "|=" | "&=" | "return" | "throw" => statement.has_value = true,
            "new" => statement.creates = before != "::",
            "class" | "interface" if before != "." => statement.declares = Some(FrameKind::Class),
            "record" if names_record => statement.declares = Some(FrameKind::Class),
            "enum" => statement.declares = Some(FrameKind::EnumConstants),
            _ => {}
        }
    }

    fn kind_of_parenthesis(&self) -> FrameKind {
        match self.last(1) {
            "if" | "while" => FrameKind::Condition,
            "for" => FrameKind::For,
            "try" | "catch" | "switch" | "synchronized" => FrameKind::BlockHeader,
            _ if self.ends_annotation(1) => FrameKind::Annotation,
            _ if self.frame.statement.creates => FrameKind::Creation,
            "this" | "super" => FrameKind::Arguments,
            "yield" | "when" => FrameKind::Group,
            _ if self.last_kind() == Kind::Name => FrameKind::Arguments,
            _ => FrameKind::Group,
        }
    }

    fn kind_of_brace(&self) -> FrameKind {
        use FrameKind::*;
        let Frame { kind, statement, .. } = self.frame;
        let closed = self.closed.map(|frame| frame.kind);
        let in_value = statement.has_value || !kind.holds_statements();
        match self.last(1) {
            _ if closed == Some(Creation) || kind == EnumConstants => AnonymousClass,
            _ if statement.declares.is_some() => statement.declares.unwrap_or(Class),
            "->" if !in_value && matches!(self.statement_word(0), "case" | "default") => Block,
            "->" => ValueBlock,
            ")" if in_value && closed == Some(BlockHeader) => ValueBlock,
            "default" if kind == Class => ArrayInitializer,
            "]" if !kind.holds_members() => ArrayInitializer,
            "=" | "]" | "," | "(" | "{" if in_value => ArrayInitializer,
            "try" => TryBlock,
            "do" => DoBlock,
            _ if kind.holds_members() => Body,
            _ if kind == File && (closed == Some(Arguments) || self.last_kind() == Kind::Name) => Body,
            _ => Block,
        }
    }

    /// Whether the token `distance` from the end is the last part of an annotation's name.
    fn ends_annotation(&self, mut distance: usize) -> bool {
        while self.last(distance + 1) == "." {
            distance += 2;
        }
        self.last(distance + 1) == "@"
    }

    /// The spelling of the token `distance` from the end of the output.
    fn last(&self, distance: usize) -> &'a str {
        self.output(self.source.tokens.len().wrapping_sub(distance))
    }

    fn last_kind(&self) -> Kind {
        self.source.tokens.last().map_or(Kind::Stray, |token| token.kind)
    }

    fn statement_word(&self, index: usize) -> &'a str {
        self.output(self.frame.statement.start + index)
    }

    fn output(&self, at: usize) -> &'a str {
        self.source.tokens.get(at).map_or_default(|token| token.text(self.text))
    }

    fn ahead(&self, position: Option<usize>, distance: usize) -> &'a str {
        position.and_then(|position| self.input.get(position + distance)).map_or_default(|token| token.text(self.text))
    }
}
