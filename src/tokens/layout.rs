//! Lays tokens out as Java is usually written. It needs no parse, so it copes with any stream.

use super::stream::{NUMBER, STRING, is_meta, is_name};
use crate::Name;

const INDENT: &str = "    ";
/// How many tokens before the cursor are enough to tell which brackets are open on its line.
pub(super) const CONTEXT: usize = 200;

/// What goes between two tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    None,
    Space,
    Line,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Round,
    Angle,
    Array,
    Block,
    /// The block of a `do`, after which `while` stays on the line.
    Do,
    /// No bracket, but the statements under a `case` are indented like one.
    Case,
}

/// What the last token was, as far as it decides the next gap.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    /// Nothing stands between it and the next token.
    #[default]
    Prefix,
    /// A value or a type can end with it.
    Operand,
    Other,
    EndOfLine,
    EndOfBlock(Bracket),
}

/// The state between two tokens.
#[derive(Debug, Clone, Default)]
pub(super) struct Layout {
    open: Vec<Bracket>,
    last: Name,
    role: Role,
    /// The first token of the line, and how many brackets were open before it.
    line_start: (Name, usize),
}

impl Layout {
    /// The layout after `tokens`.
    pub fn after<'a>(tokens: impl Iterator<Item = &'a str>) -> Self {
        let mut layout = Self::default();
        tokens.for_each(|token| layout.push(token));
        layout
    }

    /// `token` with the gap before it.
    pub fn write(&mut self, token: &str) -> String {
        let text = match token {
            NUMBER => "0",
            STRING => "\"\"",
            marker if is_meta(marker) => return String::new(),
            text => text,
        };
        let gap = self.gap(token);
        self.push(token);
        match gap {
            Gap::None => text.to_owned(),
            Gap::Space => format!(" {text}"),
            Gap::Line => {
                let is_indenting = |bracket: &&Bracket| matches!(bracket, Bracket::Block | Bracket::Do | Bracket::Case);
                let depth = self.open.iter().take(self.line_start.1).filter(is_indenting).count();
                format!("\n{}{text}", INDENT.repeat(depth))
            }
        }
    }

    /// Whether the last token ends a statement, or opens or closes a block.
    pub fn is_at_end_of_line(&self) -> bool {
        matches!(self.role, Role::EndOfLine | Role::EndOfBlock(_))
    }

    pub fn gap(&self, next: &str) -> Gap {
        let last = self.last.as_str();
        let is_annotation = self.line_start.0 == "@" && self.line_start.1 == self.open.len() && last != "interface";
        match (self.role, next) {
            (Role::EndOfLine, _) => Gap::Line,
            (Role::Prefix, _) | (_, ";" | "," | ")" | "[" | "]" | "." | "::" | "...") => Gap::None,
            (Role::EndOfBlock(_), "else" | "catch" | "finally") | (Role::EndOfBlock(Bracket::Do), "while") => {
                Gap::Space
            }
            (Role::EndOfBlock(_), _) => Gap::Line,
            (Role::Operand, "(") if last != ")" => Gap::None,
            (Role::Operand, "++" | "--") => Gap::None,
            (Role::Operand, "<") if self.opens_type_arguments() => Gap::None,
            (_, ">") if last == ">" || self.is_in(Bracket::Angle) => Gap::None,
            (_, "}") => {
                if self.is_in(Bracket::Array) {
                    Gap::None
                } else {
                    Gap::Line
                }
            }
            (_, ":") if self.is_label() => Gap::None,
            (Role::Operand, _) if is_annotation => Gap::Line,
            _ => Gap::Space,
        }
    }

    pub fn push(&mut self, token: &str) {
        let starts_line = self.last.is_empty() || self.gap(token) == Gap::Line;
        if matches!(token, ";" | ")" | "{" | "}" | "(" | "&&" | "||" | "=") {
            self.close_all(Bracket::Angle);
        }
        if starts_line && matches!(token, "case" | "default") || token == "}" {
            self.close_all(Bracket::Case);
        }
        let depth = self.open.len();
        self.role = self.take_role(token);
        if starts_line {
            self.line_start = (token.into(), depth.min(self.open.len()));
        }
        self.last = token.into();
    }

    /// Opens or closes what `token` does.
    fn take_role(&mut self, token: &str) -> Role {
        let is_array = matches!(&*self.last, "]" | "=" | "(") || self.is_in(Bracket::Array);
        let (opened, role) = match token {
            "(" | "[" => (Some(Bracket::Round), Role::Prefix),
            "<" if self.opens_type_arguments() => (Some(Bracket::Angle), Role::Prefix),
            "{" if is_array => (Some(Bracket::Array), Role::Prefix),
            "{" => (Some(if self.last == "do" { Bracket::Do } else { Bracket::Block }), Role::EndOfLine),
            ":" if self.is_label() => (Some(Bracket::Case), Role::EndOfLine),
            ")" | "]" => {
                self.open.pop_if(|bracket| *bracket == Bracket::Round);
                (None, Role::Operand)
            }
            ">" if self.open.pop_if(|bracket| *bracket == Bracket::Angle).is_some() => (None, Role::Operand),
            "}" => {
                self.close_all(Bracket::Round);
                let closed = self.open.pop().unwrap_or(Bracket::Block);
                (None, if closed == Bracket::Array { Role::Operand } else { Role::EndOfBlock(closed) })
            }
            ";" if !self.is_in(Bracket::Round) => (None, Role::EndOfLine),
            "." | "::" | "@" | "!" | "~" => (None, Role::Prefix),
            "++" | "--" | "+" | "-" if self.role != Role::Operand => (None, Role::Prefix),
            "++" | "--" | "this" | "super" | "null" | "true" | "false" => (None, Role::Operand),
            "class" if self.last == "." => (None, Role::Operand),
            _ if is_name(token) || is_meta(token) || token.starts_with(char::is_numeric) => (None, Role::Operand),
            _ => (None, Role::Other),
        };
        self.open.extend(opened);
        role
    }

    /// Whether a `<` would follow a type's name, or no value at all.
    fn opens_type_arguments(&self) -> bool {
        let is_type = self.last.starts_with(char::is_uppercase) && self.last.contains(char::is_lowercase);
        is_type || self.role != Role::Operand
    }

    fn is_label(&self) -> bool {
        matches!(&*self.line_start.0, "case" | "default") && self.line_start.1 == self.open.len()
    }

    fn is_in(&self, bracket: Bracket) -> bool {
        self.open.last() == Some(&bracket)
    }

    fn close_all(&mut self, bracket: Bracket) {
        while self.open.pop_if(|open| *open == bracket).is_some() {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::stream::stream;

    fn format<T: AsRef<str>>(tokens: &[T]) -> String {
        let mut layout = Layout::default();
        tokens.iter().map(|token| layout.write(token.as_ref())).collect()
    }

    /// `text` is laid out as it should be, so it must come back from its tokens.
    fn check(text: &str) {
        assert_eq!(format(&stream(text)), text);
    }

    #[test]
    fn expressions() {
        check("Map<String, List<? extends T>> all = new HashMap<>(size >> 0, -x - y, !a[i++] && i < MAX_SIZE);");
        check("int[][] table = {{0}, {(int) f(\"\"), b ? ++c : String.class}};");
    }

    #[test]
    fn statements() {
        check(
            "\
@Override
@Timeout(0)
public <T> void run(@Nullable String... names) throws IOException {
    for (int i = 0; i < n; i++) {
        do {
            names.forEach(name -> {
                log(name, this::format);
            });
        } while (busy);
    }
    try (Reader in = open()) {
        switch (kind) {
            case A:
                break;
            default:
                return;
        }
    } catch (A | B e) {
    }
}",
        );
    }

    #[test]
    fn broken_streams_are_laid_out_too() {
        assert_eq!(format(&["<soc>", "}", ")", "}", "x", "<eoc>"]), "})\n}\nx");
    }
}
