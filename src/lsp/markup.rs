//! Text for the editor to show, as Markdown or plain. Whatever comes from code or from an index stays text.

use gen_lsp_types::{MarkupContent, MarkupKind, Uri};
use itertools::Itertools;
use nextcall::answer::{Call, Example};
use serde::Deserialize;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    PlainText,
    Markdown,
}

impl Format {
    pub fn join(self, blocks: impl IntoIterator<Item = String>) -> MarkupContent {
        let kind = if self == Self::Markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        MarkupContent { kind, value: blocks.into_iter().join("\n\n") }
    }

    /// The blocks that describe a call.
    pub fn call(self, call: &Call) -> Vec<String> {
        let owner = call.api.split_once('#').map_or(call.api.as_str(), |(owner, _)| owner);
        let imports = call.imports.iter().map(|class| self.name(class)).join(", ");
        let blocks = [
            Some(self.code(&[&call.signature].into_iter().chain(&call.overloads).join("\n"))),
            Some(format!("{} {}", if call.deprecated { "Deprecated, in" } else { "In" }, self.name(owner))),
            call.reason.as_ref().map(|reason| self.prose(reason)),
            (!imports.is_empty()).then(|| format!("Imports {imports}")),
            call.javadoc.as_ref().and_then(|address| self.link("Javadoc", address)),
        ];
        blocks.into_iter().flatten().collect()
    }

    /// An example under its credit.
    pub fn example(self, Example { code, project, path, line, license, .. }: &Example) -> String {
        let (project, place, license) = (self.name(project), self.name(&format!("{path}:{line}")), self.name(license));
        format!("From {project}, {place}, licence {license}\n\n{}", self.code(code))
    }

    fn code(self, code: &str) -> String {
        let fence = longer_backticks(code, 3);
        if self == Self::Markdown { format!("{fence}java\n{code}\n{fence}") } else { code.to_owned() }
    }

    fn name(self, name: &str) -> String {
        let (name, quote) = (one_line(name), longer_backticks(name, 1));
        let pad = if quote.len() > 1 || name.is_empty() { " " } else { "" };
        if self == Self::Markdown { format!("{quote}{pad}{name}{pad}{quote}") } else { name }
    }

    fn prose(self, text: &str) -> String {
        let escape = |character: char| (self == Self::Markdown && character.is_ascii_punctuation()).then_some('\\');
        one_line(text).chars().flat_map(|character| escape(character).into_iter().chain([character])).collect()
    }

    /// An index may be someone else's, and some editors run a `command:` link.
    fn link(self, label: &str, address: &str) -> Option<String> {
        let address = Uri::parse(address).ok().filter(|address| matches!(address.scheme(), "http" | "https"))?;
        let address = address.as_str().replace('(', "%28").replace(')', "%29").replace('\\', "%5C");
        Some(if self == Self::Markdown { format!("[{label}]({address})") } else { format!("{label}: {address}") })
    }
}

/// A run of backticks that no run in `text` can close.
fn longer_backticks(text: &str, at_least: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(at_least.max(longest + 1))
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_cannot_leave_its_quotes() {
        let example = Example {
            code: "/*\n```\n# Heading\n*/".to_owned(),
            project: "`<b>".to_owned(),
            path: "a\n\n[b](c)".to_owned(),
            line: 3,
            license: "*MIT*".to_owned(),
            apis: Vec::new(),
            highlights: Vec::new(),
        };
        assert_eq!(
            Format::Markdown.example(&example),
            "From `` `<b> ``, `a  [b](c):3`, licence `*MIT*`\n\n````java\n/*\n```\n# Heading\n*/\n````"
        );
        assert_eq!(Format::Markdown.prose("after _a_"), r"after \_a\_");
    }

    #[test]
    fn only_web_addresses_become_links() {
        let link = |address| Format::Markdown.link("Javadoc", address);
        assert_eq!(
            link("https://example.org/A.html#b(c) d").unwrap(),
            "[Javadoc](https://example.org/A.html#b%28c%29%20d)"
        );
        assert_eq!(link("command:anything"), None);
    }
}
