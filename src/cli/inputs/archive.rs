//! Reads zips and jars into memory, within limits. Nothing is ever unpacked to disk.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use itertools::Itertools;
use nextcall::text::decode;
use zip::ZipArchive;

use super::Skipped;
use super::store::{Contents, EXCLUDED, Entry, IGNORED_BY_GIT, LINK, Patterns, read_limited};

pub const LIMITS: Limits = Limits { entries: 200_000, unpacked_megabytes: 512 };

#[derive(Clone, Copy)]
pub struct Limits {
    pub entries: usize,
    /// Counts only the entries that are read.
    pub unpacked_megabytes: usize,
}

struct Archive {
    zip: ZipArchive<BufReader<File>>,
    limits: Limits,
    unpacked_bytes: usize,
}

/// The wanted entries, less those that a `.gitignore` inside the archive names.
pub fn read(
    path: &Path,
    wanted: &dyn Fn(&str) -> bool,
    excludes: &Patterns,
    limits: Limits,
) -> Result<Contents<Entry>> {
    let mut archive = Archive::open(path, limits)?;
    let names = archive.names();
    let ignores = archive.git_ignores(&names)?;
    let mut contents = Contents::default();
    for (index, name) in names.into_iter().enumerate().filter(|(_, name)| wanted(name)) {
        let refusal = match () {
            () if !stays_inside(&name) => Some("its path leaves the archive"),
            () if is_ignored(&name, &ignores) => Some(IGNORED_BY_GIT),
            () if excludes.matches(&name, false) => Some(EXCLUDED),
            () => None,
        };
        match refusal {
            Some(why) => contents.skipped.push(Skipped::new(name, why)),
            None => contents.add(name, archive.unpack(index)?),
        }
    }
    Ok(contents)
}

/// The paths of all entries.
pub fn names(path: &Path) -> Result<Vec<String>> {
    Ok(Archive::open(path, LIMITS).with_context(|| format!("cannot read {}", path.display()))?.names())
}

impl Archive {
    fn open(path: &Path, limits: Limits) -> Result<Self> {
        let zip = ZipArchive::new(BufReader::new(File::open(path)?)).context("it is damaged, or no zip or jar")?;
        ensure!(zip.len() <= limits.entries, "it has more than the limit of {} entries", limits.entries);
        Ok(Self { zip, limits, unpacked_bytes: 0 })
    }

    /// Some Windows tools write `\` between the parts of a path.
    fn names(&self) -> Vec<String> {
        let tidy = |name: &str| name.replace('\\', "/").trim_start_matches("./").to_owned();
        self.zip.file_names_raw().map(|name| tidy(&decode(name))).collect()
    }

    /// The outer error ends the archive; the inner one costs this entry alone.
    fn unpack(&mut self, index: usize) -> Result<io::Result<Vec<u8>>> {
        let mut bytes = Vec::new();
        let outcome = self.zip.by_index(index).map_err(io::Error::from).and_then(|entry| match entry.size() {
            _ if entry.is_symlink() => Err(io::Error::other(LINK)),
            size => read_limited(entry, size, &mut bytes),
        });
        self.unpacked_bytes += bytes.len();
        let limit = self.limits.unpacked_megabytes;
        ensure!(self.unpacked_bytes <= limit << 20, "it unpacks to more than the limit of {limit} MB");
        Ok(outcome.map(|()| bytes))
    }

    /// The rules of each `.gitignore`, by its folder with a closing `/`.
    fn git_ignores(&mut self, names: &[String]) -> Result<HashMap<String, Gitignore>> {
        let mut ignores = HashMap::new();
        for (index, name) in names.iter().enumerate() {
            let folder = name.strip_suffix(".gitignore").filter(|folder| folder.is_empty() || folder.ends_with('/'));
            let Some(folder) = folder else { continue };
            let bytes = self.unpack(index)?.with_context(|| format!("cannot tell what {name} ignores"))?;
            let mut builder = GitignoreBuilder::new(".");
            for line in decode(&bytes).lines() {
                // Like git, pass over a line that is no pattern.
                builder.add_line(None, line).ok();
            }
            ignores.insert(folder.to_owned(), builder.build()?);
        }
        Ok(ignores)
    }
}

fn stays_inside(name: &str) -> bool {
    name.split('/').all(|part| !matches!(part, "" | "..") && !part.ends_with(':'))
}

/// As in git, a file is ignored when it or a folder above it is, and the nearest `.gitignore` with a match decides.
fn is_ignored(name: &str, ignores: &HashMap<String, Gitignore>) -> bool {
    if ignores.is_empty() {
        return false;
    }
    let starts = [0].into_iter().chain(name.match_indices('/').map(|(slash, _)| slash + 1)).collect_vec();
    (1..=starts.len()).any(|depth| {
        let (end, is_folder) = starts.get(depth).map_or((name.len(), false), |next| (next - 1, true));
        let verdicts = starts[..depth].iter().rev();
        let mut verdicts =
            verdicts.filter_map(|&start| Some(ignores.get(&name[..start])?.matched(&name[start..end], is_folder)));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    })
}
