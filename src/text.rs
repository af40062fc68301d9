//! Text as it enters and leaves the library: decoding, and offsets in the units that Java and JavaScript count.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use smol_str::StrExt;

use crate::Name;

/// The largest source file that is read, in bytes.
pub const MAX_SOURCE_BYTES: usize = 2 * 1024 * 1024;

/// Reads UTF-8, or UTF-16 with a byte order mark. Bytes that fit neither become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// An offset into a text, in UTF-16 code units.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Utf16(pub u32);

impl Utf16 {
    /// The offset of the character that starts at `byte`.
    pub fn from_byte(text: &str, byte: usize) -> Self {
        Self(units(&text.as_bytes()[..byte]))
    }

    /// The byte offset of this place. Inside a surrogate pair it rounds up; past the end it is the end.
    pub fn to_byte(self, text: &str) -> usize {
        let (mut byte, mut left) = (0, self.0);
        // A unit takes at least a byte, so no leap passes the place, and in ASCII the first one lands on it.
        while left > 0 && byte < text.len() {
            let end = text.ceil_char_boundary(byte.saturating_add(left as usize));
            left = left.saturating_sub(units(&text.as_bytes()[byte..end]));
            byte = end;
        }
        byte
    }
}

/// Converts many byte offsets of one text, each in time proportional to its distance from the last.
pub struct Utf16Counter<'a> {
    text: &'a [u8],
    byte: usize,
    offset: u32,
}

impl<'a> Utf16Counter<'a> {
    /// Starts at the beginning of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), byte: 0, offset: 0 }
    }

    /// The offset of the character that starts at `byte`.
    pub fn at(&mut self, byte: usize) -> Utf16 {
        if byte >= self.byte {
            self.offset += units(&self.text[self.byte..byte]);
        } else {
            self.offset -= units(&self.text[byte..self.byte]);
        }
        self.byte = byte;
        Utf16(self.offset)
    }
}

/// Every byte that starts a character is one unit, and one that starts four bytes is two.
fn units(utf8: &[u8]) -> u32 {
    if utf8.is_ascii() {
        return utf8.len() as u32;
    }
    utf8.iter().map(|&byte| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)).sum()
}

/// The byte at which each line starts. LF, CRLF and a lone CR each end a line.
pub fn line_starts(text: &str) -> impl Iterator<Item = usize> + '_ {
    let breaks = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
    std::iter::once(0).chain(breaks.filter(|&at| !text[at..].starts_with("\r\n")).map(|at| at + 1))
}

/// The lines, without their breaks. A text that ends with a break ends with an empty line.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = line_starts(text).skip(1).chain([text.len()]);
    ends.scan(0, |start, end| Some(text[std::mem::replace(start, end)..end].trim_end_matches(['\n', '\r'])))
}

/// The lines that are not blank, trimmed, each with its number from 1.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(lines(text).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The lower-case words of an identifier or a comment: `readXMLFile2` gives `read`, `xml` and `file`.
pub fn words(text: &str) -> impl Iterator<Item = Name> + '_ {
    humps(text)
        .map(|word| if word.is_ascii() { word.to_ascii_lowercase_smolstr() } else { word.to_lowercase_smolstr() })
}

/// The runs of letters of `text`, split where camel case starts a word.
pub fn humps(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|character: char| !character.is_alphabetic());
        let mut characters = rest.char_indices().peekable();
        let (_, mut previous) = characters.next()?;
        let mut end = rest.len();
        while let Some((at, character)) = characters.next() {
            let before_lower = characters.peek().is_some_and(|(_, next)| next.is_lowercase());
            if !character.is_alphabetic() || character.is_uppercase() && (!previous.is_uppercase() || before_lower) {
                end = at;
                break;
            }
            previous = character;
        }
        let (word, tail) = rest.split_at(end);
        rest = tail;
        Some(word)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn offsets_count_utf16_units() {
        let text = "é🙂x";
        assert_eq!(Utf16::from_byte(text, 6), Utf16(3));
        assert_eq!([0, 1, 2, 3, 9].map(|offset| Utf16(offset).to_byte(text)), [0, 2, 6, 6, 7]);
        let mut counter = Utf16Counter::new(text);
        assert_eq!([7, 2, 6].map(|byte| counter.at(byte).0), [4, 1, 3]);
    }

    proptest! {
        #[test]
        fn an_offset_leads_back_to_its_byte(before in "[aé€🙂]{0,20}", after in "[aé€🙂]{0,5}") {
            let offset = Utf16(before.encode_utf16().count() as u32);
            prop_assert_eq!(offset.to_byte(&format!("{before}{after}")), before.len());
        }
    }

    #[test]
    fn every_kind_of_break_ends_one_line() {
        let text = "a\r\n\r b\n\nc\r";
        assert_eq!(lines(text).collect::<Vec<_>>(), ["a", "", " b", "", "c", ""]);
        assert_eq!(filled_lines(text).collect::<Vec<_>>(), [(1, "a"), (3, "b"), (5, "c")]);
    }

    #[test]
    fn words_split_at_humps() {
        assert_eq!(words("readXMLFile2 MAX_SIZE").collect::<Vec<_>>(), ["read", "xml", "file", "max", "size"]);
    }
}
