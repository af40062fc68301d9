//! Makes artifacts of the folders and files on this machine.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::artifact::Artifact;
use super::list::Labels;
use super::store::{Kind, Patterns, Store, file_name};
use super::{Located, Skipped, folder};

/// Stores with the same key make one artifact.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Folder(PathBuf),
    /// A jar goes with the sources jar beside it. This is the path of the binary one.
    Jars(PathBuf),
    /// Single files go with the others of their folder, whose classes they may use.
    FilesIn(PathBuf),
}

pub fn add_artifacts(paths: Vec<(PathBuf, Labels)>, excludes: &Patterns, located: &mut Located) -> Result<()> {
    let mut groups: BTreeMap<Key, (Vec<Store>, Labels)> = BTreeMap::new();
    for (path, labels) in paths {
        for store in stores_at(Store::at(&path)?, excludes, &mut located.skipped)? {
            groups.entry(Key::of(&store)).or_insert_with(|| (Vec::new(), labels.clone())).0.push(store);
        }
    }
    for (key, (mut stores, labels)) in groups {
        stores.sort();
        stores.dedup();
        let (Key::Folder(shared) | Key::Jars(shared) | Key::FilesIn(shared)) = &key;
        let name = file_name(if let [only] = &stores[..] { only.path() } else { shared });
        located.add(&name, Artifact::inspect(name.clone(), stores, &labels));
    }
    Ok(())
}

/// A folder is one project, unless it holds only archives: then each of them is.
fn stores_at(store: Store, excludes: &Patterns, skipped: &mut Vec<Skipped>) -> Result<Vec<Store>> {
    let Store::Folder(root) = &store else { return Ok(vec![store]) };
    let is_code = |path: &str| matches!(Kind::of(path), Some(Kind::Source | Kind::Class | Kind::Archive));
    let listing = folder::list(root, &is_code, excludes).with_context(|| format!("cannot read {}", root.display()))?;
    let (archives, code): (Vec<_>, Vec<_>) =
        listing.files.into_iter().partition(|(name, _)| Kind::of(name) == Some(Kind::Archive));
    let shown = |name: &str| format!("{}/{name}", file_name(root));
    if !code.is_empty() {
        let why = "an archive inside a project; name it as an input to index it";
        skipped.extend(archives.iter().map(|(name, _)| Skipped::new(shown(name), why)));
        return Ok(vec![store]);
    }
    if archives.is_empty() {
        let hint = listing.skipped.iter().min().map(|first| format!(", other than what is left out ({first})"));
        skipped.push(Skipped::new(file_name(root), format!("it has no Java files{}", hint.unwrap_or_default())));
    } else {
        skipped.extend(listing.skipped.iter().map(|left| Skipped::new(shown(&left.what), &left.why)));
    }
    Ok(archives.into_iter().map(|(_, path)| Store::Archive(path)).collect())
}

impl Key {
    fn of(store: &Store) -> Self {
        match store {
            Store::Folder(path) => Self::Folder(path.clone()),
            Store::Archive(path) => Self::Jars(path.with_file_name(file_name(path).replace("-sources.jar", ".jar"))),
            Store::File(path) => Self::FilesIn(path.parent().unwrap_or(path).to_owned()),
        }
    }
}
