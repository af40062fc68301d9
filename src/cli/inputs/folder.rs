//! Lists the files of a folder as git sees them.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use anyhow::Result;
use ignore::WalkBuilder;
use itertools::Itertools;

use super::Skipped;
use super::store::{Contents, EXCLUDED, IGNORED_BY_GIT, LINK, Patterns};

/// The wanted files below `root`, each as its relative and its full path.
pub fn list(root: &Path, wanted: &dyn Fn(&str) -> bool, excludes: &Patterns) -> Result<Contents<(String, PathBuf)>> {
    let root = root.canonicalize()?;
    let visible = visible_to_git(&root);
    let mut contents = Contents::default();
    let mut folders = vec![root.clone()];
    while let Some(folder) = folders.pop() {
        let children: Vec<DirEntry> = match fs::read_dir(&folder).and_then(Iterator::collect) {
            Ok(children) => children,
            Err(error) if folder == root => return Err(error.into()),
            Err(error) => {
                contents.skipped.push(Skipped::new(relative(&folder, &root), error));
                continue;
            }
        };
        for child in children {
            let path = child.path();
            let (name, is_folder) = (relative(&path, &root), path.is_dir());
            if child.file_name() == ".git" || !is_folder && !wanted(&name) {
                continue;
            }
            let refusal = match child.file_type()? {
                _ if !visible.contains(&path) => Some(IGNORED_BY_GIT),
                _ if excludes.matches(&name, is_folder) => Some(EXCLUDED),
                kind if kind.is_symlink() => Some(LINK),
                kind if !kind.is_file() && !is_folder => Some("not a regular file"),
                _ if is_folder && child.file_name().as_encoded_bytes().starts_with(b".") => Some("a hidden folder"),
                _ => None,
            };
            match refusal {
                Some(why) => contents.skipped.push(Skipped::new(if is_folder { name + "/" } else { name }, why)),
                None if is_folder => folders.push(path),
                None => contents.files.push((name, path)),
            }
        }
    }
    contents.files.sort();
    Ok(contents)
}

/// Outside a repository, a folder's own `.gitignore` files still count, and those above it don't.
pub fn walk_as_git(root: &Path) -> WalkBuilder {
    let in_repository = root.ancestors().any(|folder| folder.join(".git").exists());
    let mut walk = WalkBuilder::new(root);
    walk.require_git(in_repository).parents(in_repository);
    walk
}

/// The walker passes over what is ignored in silence, so it only tells `list` what is not.
fn visible_to_git(root: &Path) -> BTreeSet<PathBuf> {
    walk_as_git(root)
        .hidden(false)
        .ignore(false)
        .filter_entry(|entry| entry.file_name() != ".git")
        .build()
        .flatten()
        .map(ignore::DirEntry::into_path)
        .collect()
}

fn relative(path: &Path, root: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).join("/")
}
