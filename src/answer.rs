//! What the engine is asked and what it answers, as plain data.

use serde::{Deserialize, Serialize};

use crate::advisor::Strategy;
use crate::text::Utf16;

/// A cursor in a file of the project, and how to answer for it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Request {
    /// The file, as it was named to the engine.
    pub path: String,
    /// The cursor.
    pub cursor: Utf16,
    /// How to answer.
    #[serde(default)]
    pub options: Options,
}

/// The settings of one request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Options {
    /// What orders the calls and chooses the examples.
    pub ranker: Ranker,
    /// How examples are found from the method's tokens.
    pub strategy: Strategy,
    /// FOCUS's k: how many similar projects are consulted.
    pub neighbours: usize,
    /// FOCUS's N: the most calls to list.
    pub calls: usize,
    /// The most examples to list.
    pub examples: usize,
    /// Offer nothing that is newer than this Java release.
    pub release: Option<u8>,
    /// Also show examples that disable TLS checks, use ECB or DES, or concatenate SQL.
    pub insecure: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            ranker: Ranker::Best,
            strategy: Strategy::Best,
            neighbours: 10,
            calls: 20,
            examples: 5,
            release: None,
            insecure: false,
        }
    }
}

/// A way to order calls.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Ranker {
    /// Every signal, combined by learned weights.
    #[default]
    Best,
    /// The paper's equations: no repeated call, and no regard for the receiver.
    Focus,
    /// FOCUS's ratings, with repeats allowed, among the receiver's members.
    FocusMembers,
    /// By how often the corpus makes the call on this type of receiver, or starts a statement with it.
    Popularity,
}

/// The calls that may come next at a cursor.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CallList {
    /// What kind of place the cursor is at.
    pub place: Place,
    /// The half-typed name that an accepted call replaces.
    pub replace: Span,
    /// Best first, each API once: at most N calls and, among them, at most N fields.
    pub calls: Vec<Call>,
    /// The variables in scope and the keywords that start with the half-typed name, for an editor to list first.
    pub words: Vec<String>,
    /// Why the list is empty or short, such as a receiver whose type the index does not know.
    pub notice: Option<String>,
}

/// A kind of place in Java text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    /// After `.` or `::`.
    Member,
    /// Where a statement starts.
    Statement,
    /// Where a value is wanted inside a statement.
    Expression,
    /// After `new`.
    Construction,
    /// Where no call can stand: a comment, a string, an import, a name being declared.
    #[default]
    Nowhere,
}

/// One suggested call or field.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Call {
    /// Its declaring type, `#`, and its member: `java.util.Map#put`, `java.io.File#<init>`.
    pub api: String,
    /// Where it is declared.
    pub origin: Origin,
    /// Higher is likelier. Scores compare only within one list.
    pub score: f32,
    /// The name to show in a list: `put`, `ps.executeQuery`, `new File`.
    pub label: String,
    /// The likeliest overload, with parameter names: `V put(K key, V value)`.
    pub signature: String,
    /// The other overloads.
    pub overloads: Vec<String>,
    /// The text that replaces [`CallList::replace`], with `${1:name}` for each value that is unknown.
    pub insert: String,
    /// The same text in the snippet syntax of the Language Server Protocol, with tab stops for the guesses too.
    pub snippet: String,
    /// The types that the text needs and the file does not import yet.
    pub imports: Vec<String>,
    /// The change that adds those imports. It lies before the cursor, in the text as it was asked about.
    pub import_edit: Option<Edit>,
    /// Whether it is a field, not a method or a constructor.
    pub field: bool,
    /// Whether every overload is deprecated.
    pub deprecated: bool,
    /// The address of its Javadoc.
    pub javadoc: Option<String>,
    /// A count that speaks for it, as a sentence.
    pub reason: Option<String>,
}

/// Where a member is declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// In the user's own code.
    Project,
    /// In the JDK or a library.
    Index,
}

/// A stretch of text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Span {
    /// Its first unit.
    pub from: Utf16,
    /// The unit after its last.
    pub to: Utf16,
}

/// Text to insert at an offset.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Edit {
    /// Where.
    pub at: Utf16,
    /// What.
    pub text: String,
}

/// A real method from the index.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Example {
    /// Its text, without its common indentation.
    pub code: String,
    /// The artifact or folder that it comes from.
    pub project: String,
    /// Its file there.
    pub path: String,
    /// Its first line in that file, from 1.
    pub line: u32,
    /// The SPDX name of its licence.
    pub license: String,
    /// Every API that it uses, in the order of first use.
    pub apis: Vec<String>,
    /// The calls in `code` that bear on the request.
    pub highlights: Vec<Highlight>,
}

/// A call in an example.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Highlight {
    /// Its name in the example's code.
    pub span: Span,
    /// The API that it calls.
    pub api: String,
    /// True for a suggested call, false for one that the user has made.
    pub next: bool,
}

/// What the engine understood at a cursor, and whom FOCUS consulted.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Explanation {
    /// The name of the method around the cursor.
    pub method: Option<String>,
    /// The type before the dot.
    pub receiver: Option<String>,
    /// The type that the surrounding code wants.
    pub expected: Option<String>,
    /// The variables in scope, as name and type.
    pub variables: Vec<(String, String)>,
    /// The APIs that the method uses before the cursor: the active row of the rating matrix.
    pub calls: Vec<String>,
    /// The nearest projects, as name and similarity (Eq. 1).
    pub projects: Vec<(String, f32)>,
    /// The nearest declarations: the other rows of the rating matrix.
    pub declarations: Vec<Neighbour>,
}

/// A declaration that resembles the one being written.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Neighbour {
    /// Its project.
    pub project: String,
    /// Its method's name.
    pub name: String,
    /// Its similarity to the active declaration (Eq. 2).
    pub similarity: f32,
    /// The APIs that it uses.
    pub calls: Vec<String>,
}
