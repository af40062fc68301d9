//! A place that holds files: a folder, an archive or a single file, read within the limits.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use itertools::Itertools;
use nextcall::text::MAX_SOURCE_BYTES;

use super::{Skipped, archive, folder};

pub const IGNORED_BY_GIT: &str = "ignored by git";
pub const EXCLUDED: &str = "excluded";
pub const LINK: &str = "a symbolic link";

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Store {
    Folder(PathBuf),
    Archive(PathBuf),
    File(PathBuf),
}

/// The files that we have a use for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Source,
    Class,
    Archive,
    /// A licence or a notice at the top of a project.
    Notice,
    /// The project's own POM.
    Pom,
}

/// A file's bytes, and its path in its store with `/` between the parts.
#[derive(Debug)]
pub struct Entry {
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Files sorted by path, and those that were left out.
#[derive(Debug)]
pub struct Contents<T> {
    pub files: Vec<T>,
    pub skipped: Vec<Skipped>,
}

/// Lines of a `.gitignore`, by which the user names paths to leave out or to pin.
#[derive(Debug, Clone, Default)]
pub struct Patterns {
    pub patterns: Vec<String>,
    matcher: Option<Gitignore>,
}

impl Store {
    pub fn at(path: &Path) -> Result<Self> {
        if path.metadata().with_context(|| format!("cannot read {}", path.display()))?.is_dir() {
            return Ok(Self::Folder(path.into()));
        }
        match Kind::of(&file_name(path)) {
            Some(Kind::Archive) => Ok(Self::Archive(path.into())),
            Some(Kind::Source | Kind::Class) => Ok(Self::File(path.into())),
            _ => bail!("{} is not a folder, a .java or .class file, a jar or a zip", path.display()),
        }
    }

    pub fn path(&self) -> &Path {
        let (Self::Folder(path) | Self::Archive(path) | Self::File(path)) = self;
        path
    }

    /// The one folder that holds all of an archive's entries, or else an empty text.
    pub fn wrapping_folder(&self) -> Result<String> {
        let Self::Archive(path) = self else { return Ok(String::new()) };
        let names = archive::names(path)?;
        let tops = names.iter().map(|name| name.split_once('/').map_or_default(|(top, _)| top));
        Ok(tops.filter(|&top| top != "__MACOSX").all_equal_value().unwrap_or_default().to_owned())
    }

    /// Reads the files of some kinds. A file that cannot be read is skipped; a store that cannot is an error.
    pub fn read(&self, kinds: &[Kind], excludes: &Patterns) -> Result<Contents<Entry>> {
        let wanted = |path: &str| Kind::of(path).is_some_and(|kind| kinds.contains(&kind));
        let mut contents = Contents::default();
        match self {
            Self::Folder(root) => folder::list(root, &wanted, excludes).map(|listing| {
                contents.skipped = listing.skipped;
                listing.files.into_iter().for_each(|(name, path)| contents.add(name, read_file(&path)));
            }),
            Self::Archive(path) => archive::read(path, &wanted, excludes, archive::LIMITS).map(|read| contents = read),
            Self::File(path) => {
                match file_name(path) {
                    name if !wanted(&name) => {}
                    name if excludes.matches(&name, false) => contents.skipped.push(Skipped::new(name, EXCLUDED)),
                    name => contents.add(name, read_file(path)),
                }
                Ok(())
            }
        }
        .with_context(|| format!("cannot read {}", self.path().display()))?;
        contents.sort();
        Ok(contents)
    }
}

impl Kind {
    pub fn of(path: &str) -> Option<Self> {
        let path = path.to_ascii_lowercase();
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        // An archive often wraps its project in one folder.
        let at_top = !folder.contains('/');
        match name.rsplit_once('.').map_or_default(|(_, extension)| extension) {
            // macOS keeps a file's attributes under its name after `._`.
            _ if name.starts_with("._") => None,
            "java" => Some(Self::Source),
            "class" => Some(Self::Class),
            "jar" | "zip" | "war" => Some(Self::Archive),
            "xml" => (name == "pom.xml" && (at_top || folder.starts_with("meta-inf/maven/"))).then_some(Self::Pom),
            "kt" | "groovy" | "scala" | "properties" | "json" => None,
            _ => (at_top && ["license", "licence", "notice", "copying"].iter().any(|word| name.contains(word)))
                .then_some(Self::Notice),
        }
    }
}

impl<T> Default for Contents<T> {
    fn default() -> Self {
        Self { files: Vec::new(), skipped: Vec::new() }
    }
}

impl Contents<Entry> {
    pub(super) fn add(&mut self, path: String, bytes: io::Result<Vec<u8>>) {
        match bytes {
            Ok(bytes) => self.files.push(Entry { path, bytes }),
            Err(error) => self.skipped.push(Skipped::new(path, error)),
        }
    }

    /// Of two files with one path, the first stays.
    pub(super) fn sort(&mut self) {
        self.files.sort_by(|left, right| left.path.cmp(&right.path));
        self.files.dedup_by(|later, first| later.path == first.path);
        self.skipped.sort();
    }
}

impl Patterns {
    pub fn new(patterns: &[String]) -> Result<Self> {
        let mut builder = GitignoreBuilder::new(".");
        for pattern in patterns {
            builder.add_line(None, pattern).with_context(|| format!("`{pattern}` is not a pattern"))?;
        }
        Ok(Self { patterns: patterns.to_vec(), matcher: Some(builder.build()?) })
    }

    pub fn matches(&self, path: &str, is_folder: bool) -> bool {
        self.matcher.as_ref().is_some_and(|matcher| matcher.matched_path_or_any_parents(path, is_folder).is_ignore())
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    read_limited(&file, file.metadata()?.len(), &mut bytes).map(|()| bytes)
}

/// Reads one file into `bytes`. The size that it claims may be false, so the limit is checked while reading too.
pub fn read_limited(file: impl Read, claimed_size: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
    let limit = MAX_SOURCE_BYTES as u64;
    if claimed_size <= limit {
        bytes.reserve_exact(claimed_size as usize);
        if file.take(limit + 1).read_to_end(bytes)? as u64 <= limit {
            return Ok(());
        }
    }
    Err(io::Error::other(format!("larger than the limit of {} MB for one file", limit >> 20)))
}
