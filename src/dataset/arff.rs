//! ARFF as PAM and FOCUS use it: a string attribute `fqCaller`, and `fqCalls` with spaces between the calls.

use std::borrow::Cow;

use super::{Declaration, FormatError, Gatherer};
use crate::text::filled_lines;

/// A project's declarations. Other attributes are passed over.
///
/// FOCUS's authors write a row for each invocation, so rows of one signature are joined. PAM's names have no parameter
/// list, and there a second row of the same name is an overload.
pub fn read_arff(text: &str) -> Result<Vec<Declaration<'_>>, FormatError> {
    let mut lines = filled_lines(text).filter(|(_, line)| !line.starts_with('%'));
    let attributes = read_header(&mut lines)?;
    let column = |name: &str| attributes.iter().position(|attribute| attribute.eq_ignore_ascii_case(name));
    let caller = column("fqCaller").ok_or(FormatError::MissingHeader("@attribute fqCaller"))?;
    let calls = column("fqCalls").ok_or(FormatError::MissingHeader("@attribute fqCalls"))?;
    let mut gatherer = Gatherer::default();
    for (line, row) in lines {
        let values = read_row(row).filter(|values| values.len() == attributes.len());
        let values = values.ok_or(FormatError::BadRow { line, columns: attributes.len() })?;
        let name = values[caller].clone();
        let invocations = match &values[calls] {
            Cow::Borrowed(calls) => split_calls(calls).map(Cow::Borrowed).collect(),
            Cow::Owned(calls) => split_calls(calls).map(|call| Cow::Owned(call.to_owned())).collect(),
        };
        if name.contains('(') {
            gatherer.invocations_of(name).extend::<Vec<_>>(invocations);
        } else {
            gatherer.declarations.push(Declaration { name, invocations });
        }
    }
    Ok(gatherer.declarations)
}

/// One row for each declaration that invokes something.
pub fn write_arff(relation: &str, declarations: &[Declaration]) -> String {
    let mut text = format!("@relation {}\n\n", quote(relation));
    text += "@attribute fqCaller string\n@attribute fqCalls string\n\n@data\n";
    for declaration in declarations.iter().filter(|declaration| !declaration.invocations.is_empty()) {
        text.extend([&quote(&declaration.name), ",", &quote(&declaration.invocations.join(" ")), "\n"]);
    }
    text
}

/// The attributes' names. It goes by words, because FOCUS's authors put both attributes on one line.
fn read_header<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<&'a str>, FormatError> {
    let mut attributes = Vec::new();
    let mut words = lines.filter(|(_, line)| !names_the_relation(line)).flat_map(|(_, line)| line.split_whitespace());
    while let Some(word) = words.next() {
        if word.eq_ignore_ascii_case("@data") {
            return Ok(attributes);
        } else if word.eq_ignore_ascii_case("@attribute") {
            attributes.extend(words.next().map(|name| name.trim_matches(['\'', '"'])));
        }
    }
    Err(FormatError::MissingHeader("@data"))
}

fn names_the_relation(line: &str) -> bool {
    line.get(.."@relation".len()).is_some_and(|start| start.eq_ignore_ascii_case("@relation"))
}

fn read_row(mut rest: &str) -> Option<Vec<Cow<'_, str>>> {
    let mut values = Vec::new();
    loop {
        let (value, tail) = read_value(rest.trim_start())?;
        values.push(value);
        let tail = tail.trim_start();
        if tail.is_empty() || tail.starts_with('%') {
            return Some(values);
        }
        rest = tail.strip_prefix(',')?;
    }
}

/// The value that `text` starts with, and what follows it. A bare `?` is ARFF's missing value.
fn read_value(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let Some(quote) = text.chars().next().filter(|first| ['\'', '"'].contains(first)) else {
        let (value, rest) = text.split_at(text.find(',').unwrap_or(text.len()));
        return Some((Some(value.trim_end()).filter(|&value| value != "?").unwrap_or_default().into(), rest));
    };
    let mut value = Cow::Borrowed("");
    let mut rest = &text[1..];
    loop {
        let (plain, tail) = rest.split_at(rest.find([quote, '\\'])?);
        value += plain;
        let mut characters = tail.chars();
        if characters.next() == Some(quote) {
            return Some((value, characters.as_str()));
        }
        value.to_mut().push(match characters.next()? {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            other => other,
        });
        rest = characters.as_str();
    }
}

/// Splits at spaces, but not at those in a parameter list.
fn split_calls(calls: &str) -> impl Iterator<Item = &str> {
    let mut in_parameters = false;
    let is_gap = move |character: char| {
        in_parameters = character == '(' || in_parameters && character != ')';
        character.is_whitespace() && !in_parameters
    };
    calls.split(is_gap).filter(|call| !call.is_empty())
}

fn quote(value: &str) -> String {
    format!("'{}'", value.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n").replace('\r', "\\r"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::declaration;

    #[test]
    fn rows_of_one_signature_are_joined() {
        let text = "@relation r \n @attribute fqCaller string @attribute fqCalls string \n @data \n\
                    'A/f(int,int)','B/x(int, int)'\n'A/f(int,int)','B/y()'\n";
        assert_eq!(read_arff(text).unwrap(), [declaration("A/f(int,int)", &["B/x(int, int)", "B/y()"])]);
    }

    #[test]
    fn overloads_stay_apart_and_columns_go_by_name() {
        let text = "% note\r\n@RELATION r\r\n@ATTRIBUTE file string\r\n@ATTRIBUTE 'fqCalls' string\r\n\
                    @ATTRIBUTE fqCaller string\r\n@DATA\r\nA.java, \"B.x B.x\" , A.f\r\n?,?,'A.f' % none\r\n";
        assert_eq!(read_arff(text).unwrap(), [declaration("A.f", &["B.x", "B.x"]), declaration("A.f", &[])]);
    }

    #[test]
    fn quotes_and_backslashes_come_back() {
        let declarations = [declaration("it's\\/f()", &["B/x(a,b)", "B/'y()"])];
        assert_eq!(read_arff(&write_arff("my\n @data project", &declarations)).unwrap(), declarations);
    }

    #[test]
    fn faults_are_named() {
        assert_eq!(read_arff("A/f()#B/x()"), Err(FormatError::MissingHeader("@data")));
        assert_eq!(read_arff("@attribute a string\n@data"), Err(FormatError::MissingHeader("@attribute fqCaller")));
        for row in ["'a','b", "'a'", "'a','b','c'", "'a' 'b'"] {
            assert_eq!(read_arff(&(write_arff("r", &[]) + row)), Err(FormatError::BadRow { line: 7, columns: 2 }));
        }
    }
}
