//! What an argument or a line of a list file names, and the labels that a line adds.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use nextcall::text::{decode, lines};

use super::git::Remote;
use super::store::{Store, read_file};

const DEFAULT_LIST: &str = include_str!("../../../corpus/default.txt");

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Input {
    Path(PathBuf),
    Git(Remote),
    Maven(Coordinate),
    /// The list that the program carries.
    Default,
}

/// A Maven artifact's name. Its parts are safe in a path and in XML.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Coordinate {
    pub group: String,
    pub artifact: String,
    pub version: String,
}

/// The `key=value` words after an input.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Labels {
    pub project: Option<String>,
    pub license: Option<String>,
    /// The SHA-256 of the sources jar.
    pub sources: Option<String>,
    /// The SHA-256 of the binary jar.
    pub jar: Option<String>,
}

#[derive(Debug)]
pub struct Line {
    pub input: Input,
    pub labels: Labels,
}

/// The inputs of `arguments`, each once, with every list replaced by its lines.
pub fn expand(arguments: &[String]) -> Result<Vec<Line>> {
    let inputs = arguments.iter().map(|argument| Input::parse(argument, Path::new(""))).collect::<Result<Vec<_>>>()?;
    let inputs = if inputs.is_empty() { vec![Input::Default] } else { inputs };
    let mut pending = inputs.into_iter().rev().map(|input| Line { input, labels: Labels::default() }).collect_vec();
    let (mut seen, mut lines) = (HashSet::new(), Vec::new());
    while let Some(line) = pending.pop() {
        // This also ends lists that name each other.
        if !seen.insert(line.input.clone()) {
            continue;
        }
        let listed = match &line.input {
            Input::Default => parse(DEFAULT_LIST, Path::new("the default list"))?,
            Input::Path(path) if Store::at(path).is_err() => parse(&read(path)?, path)?,
            _ => {
                lines.push(line);
                continue;
            }
        };
        pending.extend(listed.into_iter().flatten().rev());
    }
    Ok(lines)
}

/// The text of a list file, with `\n` at the end of each line.
pub fn read(path: &Path) -> Result<String> {
    let bytes = read_file(path).with_context(|| format!("cannot read {} as a list of inputs", path.display()))?;
    let text = lines(&decode(&bytes)).join("\n");
    ensure!(!text.contains('\0'), "{} is not a .java or .class file, a jar, a zip or a list of inputs", path.display());
    Ok(text)
}

/// What each line of the list at `path` holds. Blank lines and comments hold nothing.
pub fn parse(text: &str, path: &Path) -> Result<Vec<Option<Line>>> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let parse_line = |(index, line)| {
        Line::parse(split_comment(line).0, folder).with_context(|| format!("{}, line {}", path.display(), index + 1))
    };
    text.lines().enumerate().map(parse_line).collect()
}

/// A comment starts with a `#` that starts a word.
pub fn split_comment(line: &str) -> (&str, &str) {
    let mut signs = line.match_indices('#').map(|(at, _)| at);
    line.split_at(signs.find(|&at| at == 0 || line[..at].ends_with(char::is_whitespace)).unwrap_or(line.len()))
}

impl Line {
    fn parse(text: &str, folder: &Path) -> Result<Option<Self>> {
        let (mut text, mut labels) = (text.trim(), Labels::default());
        if text.is_empty() {
            return Ok(None);
        }
        // Labels are taken from the end, so that a path may hold spaces.
        while let Some((rest, word)) = text.rsplit_once(char::is_whitespace)
            && let Some((key, value)) = word.split_once('=')
        {
            labels.set(key, value)?;
            text = rest.trim_end();
        }
        let input = Input::parse(text.trim_matches('"'), folder)?;
        ensure!(matches!(input, Input::Maven(_)) || !labels.is_pinned(), "only Maven coordinates take checksums");
        Ok(Some(Self { input, labels }))
    }
}

impl Input {
    /// A path that exists comes first, so that no file is out of reach.
    fn parse(text: &str, folder: &Path) -> Result<Self> {
        ensure!(!text.is_empty(), "an input is empty");
        let path = folder.join(text);
        if let Ok(path) = path.canonicalize() {
            return Ok(Self::Path(path));
        }
        if let Some(remote) = Remote::parse(text)? {
            return Ok(Self::Git(remote));
        }
        match text.split(':').collect_vec()[..] {
            ["default"] => Ok(Self::Default),
            [group, artifact, version] if let Some(name) = Coordinate::new(group, artifact, version) => {
                Ok(Self::Maven(name))
            }
            [_, _, ..] if !text.contains(['/', '\\']) => {
                bail!("`{text}` is no Maven coordinate: write group:artifact:version")
            }
            _ => match path.metadata() {
                // A pipe, such as `/dev/stdin`, has no path to be made canonical.
                Ok(_) => Ok(Self::Path(path)),
                Err(error) => bail!("cannot read {}: {error}", path.display()),
            },
        }
    }
}

impl Coordinate {
    pub fn new(group: &str, artifact: &str, version: &str) -> Option<Self> {
        let is_plain = |part: &str| {
            part.starts_with(|character: char| character.is_ascii_alphanumeric())
                && part.chars().all(|character| character.is_ascii_alphanumeric() || "._-+".contains(character))
        };
        let coordinate = || Self { group: group.into(), artifact: artifact.into(), version: version.into() };
        [group, artifact, version].into_iter().all(is_plain).then(coordinate)
    }
}

impl Labels {
    pub fn is_pinned(&self) -> bool {
        self.sources.is_some() || self.jar.is_some()
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        ensure!(!value.is_empty(), "`{key}=` has no value");
        let checksum = || {
            ensure!(hex::decode(value).is_ok_and(|bytes| bytes.len() == 32), "`{value}` is no SHA-256 checksum");
            Ok(Some(value.to_ascii_lowercase()))
        };
        match key {
            "project" => self.project = Some(value.to_owned()),
            "license" => self.license = Some(value.to_owned()),
            "sources" => self.sources = checksum()?,
            "jar" => self.jar = checksum()?,
            _ => bail!("`{key}` is no label: there are project, license, sources and jar"),
        }
        Ok(())
    }
}

impl fmt::Display for Coordinate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.group, self.artifact, self.version)
    }
}

/// Each label after a space, as it follows an input in a list.
impl fmt::Display for Labels {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let labels =
            [("project", &self.project), ("license", &self.license), ("sources", &self.sources), ("jar", &self.jar)];
        let mut given = labels.into_iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
        given.try_for_each(|(key, value)| write!(formatter, " {key}={value}"))
    }
}
