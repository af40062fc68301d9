//! Lines and columns, in the units that were agreed with the editor, to bytes and back.

use gen_lsp_types::{Position, Range, TextDocumentContentChangeEvent};
use nextcall::answer::Span;
use nextcall::text::line_starts;
use serde::{Deserialize, Serialize};

/// What a column counts.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub enum Encoding {
    #[serde(rename = "utf-8")]
    Utf8,
    #[default]
    #[serde(rename = "utf-16")]
    Utf16,
    #[serde(rename = "utf-32")]
    Utf32,
}

impl Encoding {
    /// Past the end of a line is its end, and past the last line the text's. Inside a character is its start.
    pub fn byte(self, text: &str, position: Position) -> usize {
        let Some(start) = line_starts(text).nth(position.line as usize) else { return text.len() };
        let line = &text[line_around(text, start)];
        let mut column = 0;
        let beyond = line.char_indices().find(|&(_, character)| {
            column += self.width(character);
            column > position.character as usize
        });
        start + beyond.map_or(line.len(), |(at, _)| at)
    }

    pub fn position(self, text: &str, byte: usize) -> Position {
        let (line, start) = line_starts(&text[..byte]).enumerate().last().unwrap_or_default();
        let column: usize = text[start..byte].chars().map(|character| self.width(character)).sum();
        Position::new(line as u32, column as u32)
    }

    pub fn range(self, text: &str, span: Span) -> Range {
        Range::new(self.position(text, span.from.to_byte(text)), self.position(text, span.to.to_byte(text)))
    }

    pub fn apply(self, text: &mut String, change: TextDocumentContentChangeEvent) {
        use TextDocumentContentChangeEvent::*;
        match change {
            TextDocumentContentChangeWholeDocument(change) => *text = change.text,
            TextDocumentContentChangePartial(change) => {
                let (start, end) = (self.byte(text, change.range.start), self.byte(text, change.range.end));
                text.replace_range(start.min(end)..start.max(end), &change.text);
            }
        }
    }

    fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

/// The bytes of the line that holds `byte`, without its line break.
pub fn line_around(text: &str, byte: usize) -> std::ops::Range<usize> {
    let start = text[..byte].rfind(['\n', '\r']).map_or_default(|at| at + 1);
    start..text[byte..].find(['\n', '\r']).map_or(text.len(), |length| byte + length)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn positions_outside_the_text_are_brought_in() {
        let byte = |line, column| Encoding::Utf16.byte("a🙂\r\nb\rc", Position::new(line, column));
        assert_eq!([byte(0, 2), byte(0, 3), byte(0, 99), byte(1, 99), byte(2, 0), byte(9, 0)], [1, 5, 5, 8, 9, 10]);
    }

    proptest! {
        #[test]
        fn a_position_leads_back_to_its_byte(before in "[aé🙂\r\n]{0,12}", after in "[aé🙂\r\n]{0,12}") {
            prop_assume!(!(before.ends_with('\r') && after.starts_with('\n')));
            let text = format!("{before}{after}");
            for encoding in [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32] {
                prop_assert_eq!(encoding.byte(&text, encoding.position(&text, before.len())), before.len());
            }
        }
    }
}
