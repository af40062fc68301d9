//! FOCUS's format: a list of projects, and for each a file of `declaration#invocation` lines.

use super::{Declaration, FormatError, Gatherer};
use crate::text::filled_lines;

/// The file that names a data set's projects in order, one file name a line.
pub const LIST_FILE: &str = "List.txt";

/// The file names in a [`LIST_FILE`].
pub fn read_list(text: &str) -> Vec<&str> {
    filled_lines(text).map(|(_, line)| line).collect()
}

/// A project's declarations, in the order of their first appearance.
pub fn read_focus(text: &str) -> Result<Vec<Declaration<'_>>, FormatError> {
    let mut gatherer = Gatherer::default();
    for (number, line) in filled_lines(text) {
        let middle = memchr::memchr(b'#', line.as_bytes()).filter(|&middle| middle > 0 && middle + 1 < line.len());
        let middle = middle.ok_or(FormatError::NotAPair(number))?;
        gatherer.invocations_of(line[..middle].trim_end().into()).push(line[middle + 1..].trim_start().into());
    }
    Ok(gatherer.declarations)
}

/// One line for each invocation. Names are to be in Rascal's form, which has no `#`.
pub fn write_focus(declarations: &[Declaration]) -> String {
    let mut text = String::new();
    for declaration in declarations {
        for invocation in &declaration.invocations {
            text.extend([&declaration.name, "#", invocation, "\n"]);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::declaration;

    #[test]
    fn scattered_lines_join_their_declaration_however_the_file_was_saved() {
        let expected = [declaration("A/f()", &["B/x()", "B/z()"]), declaration("A/g()", &["B/y()"])];
        for end in ["\n", "\r\n", "\r", " \n\n\t"] {
            let text = ["A/f()#B/x()", "A/g() # B/y()", "A/f()#B/z()"].join(end);
            assert_eq!(read_focus(&text).unwrap(), expected);
        }
        assert_eq!(read_focus(&write_focus(&expected)).unwrap(), expected);
        assert_eq!(read_list("a.txt\r\n\r\n b c.txt \r\n"), ["a.txt", "b c.txt"]);
    }

    #[test]
    fn half_a_line_is_named() {
        for half in ["A/f()", "A/f()#", "#B/x()"] {
            assert_eq!(read_focus(&format!("A/f()#B/x()\r\n\r\n{half}\r\n")), Err(FormatError::NotAPair(3)));
        }
    }
}
