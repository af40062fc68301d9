//! The files of one project. A file is parsed only when something asks for a class that it may declare.

use std::sync::{Arc, OnceLock};

use memchr::memmem;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::lexer::{Kind, is_name_part, tokens};
use super::lower;
use super::source::{At, Source};
use super::syntax::Outline;
use crate::Name;

/// How far after a word such as `class` its name is looked for. The bound keeps a text full of such words linear.
const MAX_BYTES_TO_NAME: usize = 1024;

/// The number of a file within its project.
pub type FileId = usize;

/// Source files that see each other's classes.
#[derive(Default)]
pub struct Project {
    files: Vec<File>,
    ids: FxHashMap<Name, FileId>,
    /// For a simple name, the files in which it follows a word such as `class`.
    declaring: FxHashMap<Name, Vec<FileId>>,
}

struct File {
    path: Name,
    text: String,
    declared: Vec<Name>,
    parsed: OnceLock<Parsed>,
}

/// A file whose outline is parsed.
pub struct Parsed {
    /// Its tokens.
    pub source: Source,
    /// The tokens that the outline's positions index.
    pub(super) skeleton: Vec<At>,
    pub(super) outline: Arc<Outline>,
    /// A hash of everything outside the bodies.
    pub fingerprint: u64,
}

impl Project {
    /// Adds a file, or replaces the one at `path`.
    pub fn set(&mut self, path: &str, text: String) -> FileId {
        let file = File { path: path.into(), declared: declared_names(&text), text, parsed: OnceLock::new() };
        let id = *self.ids.entry(file.path.clone()).or_insert(self.files.len());
        for name in self.files.get(id).iter().flat_map(|old| &old.declared) {
            let files = self.declaring.entry(name.clone()).or_default();
            files.retain(|&other| other != id);
            if files.is_empty() {
                self.declaring.remove(name);
            }
        }
        for name in &file.declared {
            let files = self.declaring.entry(name.clone()).or_default();
            files.insert(files.partition_point(|&other| self.files[other].path < file.path), id);
        }
        match self.files.get_mut(id) {
            Some(old) => *old = file,
            None => self.files.push(file),
        }
        id
    }

    /// Takes a file out. Its number stays in use, for an empty file that no path leads to.
    pub fn remove(&mut self, path: &str) -> Option<FileId> {
        self.id(path)?;
        self.set(path, String::new());
        self.ids.remove(path)
    }

    /// The file at `path`.
    pub fn id(&self, path: &str) -> Option<FileId> {
        self.ids.get(path).copied()
    }

    /// Every file.
    pub fn ids(&self) -> std::ops::Range<FileId> {
        0..self.files.len()
    }

    /// A file's path.
    pub fn path(&self, file: FileId) -> &str {
        &self.files[file].path
    }

    /// A file's text.
    pub fn text(&self, file: FileId) -> &str {
        &self.files[file].text
    }

    /// A file, parsed with no cursor.
    pub fn parsed(&self, file: FileId) -> &Parsed {
        let file = &self.files[file];
        file.parsed.get_or_init(|| Parsed::new(Source::new(&file.text, None), None))
    }

    /// The simple names that some file may declare, in no order.
    pub(super) fn declared_names(&self) -> impl Iterator<Item = &Name> {
        self.declaring.keys()
    }

    /// The files that may declare a class of this name, by path.
    pub(super) fn declaring(&self, simple_name: &str) -> &[FileId] {
        self.declaring.get(simple_name).map_or_default(Vec::as_slice)
    }
}

impl<P: AsRef<str>> FromIterator<(P, String)> for Project {
    fn from_iter<I: IntoIterator<Item = (P, String)>>(files: I) -> Self {
        let mut project = Self::default();
        for (path, text) in files {
            project.set(path.as_ref(), text);
        }
        project
    }
}

impl Parsed {
    /// Parses the outline of `source`, unless it is that of `previous`.
    pub fn new(source: Source, previous: Option<&Self>) -> Self {
        let skeleton = source.skeleton();
        let mut spelling = Vec::with_capacity(skeleton.len() * 8);
        for &at in &skeleton {
            spelling.extend(source.word(at).as_bytes());
            spelling.push(b' ');
        }
        let deprecations = memmem::find_iter(source.text().as_bytes(), "@deprecated").count();
        let fingerprint = xxh3_64_with_seed(&spelling, deprecations as u64);
        let outline = match previous {
            Some(previous) if previous.fingerprint == fingerprint => previous.outline.clone(),
            _ => Arc::new(lower::outline(&source, &skeleton)),
        };
        Self { source, skeleton, outline, fingerprint }
    }

    /// Its package.
    pub fn package(&self) -> &Name {
        &self.outline.package
    }

    /// Each import's name, with the bytes of its declaration. Static imports are left out.
    pub fn imports(&self) -> impl Iterator<Item = (&Name, std::ops::Range<usize>)> {
        let position = |at: At| self.skeleton.get(at as usize).copied().unwrap_or_default();
        let imports = self.outline.imports.iter().filter(|import| !import.is_static);
        imports.map(move |import| {
            (&import.path, self.source.bytes(position(import.tokens.start)..position(import.tokens.end - 1) + 1))
        })
    }
}

/// A superset of the names of the classes that `text` declares, found without lexing all of it.
fn declared_names(text: &str) -> Vec<Name> {
    let mut names = Vec::new();
    for keyword in ["class", "interface", "enum", "record"] {
        for at in memmem::find_iter(text.as_bytes(), keyword) {
            let rest = &text[at + keyword.len()..];
            let rest = &rest[..rest.floor_char_boundary(MAX_BYTES_TO_NAME)];
            if !rest.starts_with(is_name_part) {
                let next = tokens(rest).find(|token| token.kind != Kind::Comment);
                names.extend(next.filter(|token| token.kind == Kind::Name).map(|name| Name::new(name.text(rest))));
            }
        }
    }
    names.sort_unstable();
    names.dedup();
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_behind_whatever_the_lexer_skips() {
        let text = "class /* a */ A {} enum // b\r B {} record\u{200B} C() {} interface\u{A0}D {} int classes = 0;";
        assert_eq!(declared_names(text), ["A", "B", "C", "D"]);
    }
}
