//! Text with tab stops, in the snippet syntax of the Language Server Protocol.

use std::fmt::Write;

#[derive(Debug, Clone, Default)]
pub struct Snippet(Vec<Part>);

#[derive(Debug, Clone)]
enum Part {
    Text(String),
    /// Valid code that the user may well want to change.
    Guess(String),
    /// A hint at what the user must fill in.
    Gap(String),
    /// Where typing goes on.
    End,
}

impl From<&str> for Snippet {
    fn from(text: &str) -> Self {
        Self(vec![Part::Text(text.to_owned())])
    }
}

impl Snippet {
    pub fn push(&mut self, text: &str) {
        self.0.push(Part::Text(text.to_owned()));
    }

    pub fn guess(&mut self, text: &str) {
        self.0.push(Part::Guess(text.to_owned()));
    }

    pub fn gap(&mut self, hint: &str) {
        self.0.push(Part::Gap(hint.to_owned()));
    }

    pub fn end(&mut self) {
        self.0.push(Part::End);
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn starts_with(&self, prefix: &str) -> bool {
        matches!(self.0.first(), Some(Part::Text(text)) if text.starts_with(prefix))
    }

    /// With a tab stop only for what is unknown. Without one it is plain Java.
    pub fn with_gaps(&self) -> String {
        self.write(false)
    }

    /// With a tab stop for each guess too.
    pub fn with_all_stops(&self) -> String {
        self.write(true)
    }

    fn write(&self, all_stops: bool) -> String {
        let mut written = String::new();
        let mut stops = 0;
        let escape = |text: &str| if all_stops { text.replace('$', "\\$") } else { text.to_owned() };
        for part in &self.0 {
            match part {
                Part::End => written.push_str(if all_stops { "$0" } else { "" }),
                Part::Guess(text) if !all_stops => written.push_str(text),
                Part::Text(text) => written.push_str(&escape(text)),
                Part::Guess(text) | Part::Gap(text) => {
                    stops += 1;
                    write!(written, "${{{stops}:{}}}", escape(text)).expect("a string takes any text");
                }
            }
        }
        written
    }
}
