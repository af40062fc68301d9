//! Finds the Java files of the workspace, with enough about each to tell later whether it has changed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gen_lsp_types::Uri;
use rustc_hash::FxHashMap;

use crate::cli::inputs::walk_as_git;

/// Bounds the memory that is used when an editor names a home folder as its workspace.
const MAX_FILES: usize = 50_000;

/// The time of each file's last change, and its size, by the name that the engine has for it.
pub type Listing = FxHashMap<String, (Option<SystemTime>, u64)>;

/// The files of `folders` that lie at or below `within`. Links, hidden folders and what git ignores are left out.
pub fn list(folders: &[PathBuf], within: &Path) -> Listing {
    let walk = |folder: &PathBuf| {
        let within = within.to_owned();
        walk_as_git(folder)
            .filter_entry(move |entry| entry.path().starts_with(&within) || within.starts_with(entry.path()))
            .build()
    };
    let stamp = |entry: ignore::DirEntry| {
        let metadata = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((name_of(entry.path()), (metadata.modified().ok(), metadata.len())))
    };
    let mut files = folders.iter().flat_map(walk).flatten().filter(|entry| is_java(entry.path())).filter_map(stamp);
    let listing = files.by_ref().take(MAX_FILES).collect();
    if files.next().is_some() {
        eprintln!("warning: only {MAX_FILES} of the workspace's Java files are read");
    }
    listing
}

pub fn is_java(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "java")
}

/// The one path of a file, however the editor spells it and whether or not it exists.
pub fn real_path(uri: &Uri) -> Option<PathBuf> {
    let path = uri.to_file_path().ok().filter(|_| uri.scheme() == "file")?;
    path.ancestors().find_map(|above| {
        let mut real = above.canonicalize().ok()?;
        real.extend(path.strip_prefix(above).ok()?);
        Some(real)
    })
}

/// The engine tells near files from far ones by the parts between slashes.
pub fn name_of(path: &Path) -> String {
    let name = path.to_string_lossy();
    // On Windows a canonical path is verbatim, and in such a path a slash would not separate.
    name.strip_prefix(r"\\?\")
        .map_or_else(|| name.to_string(), |rest| rest.replace('\\', "/").replacen("UNC/", "//", 1))
}
