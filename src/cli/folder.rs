//! An index in a folder: reading it, and replacing it so that an interruption leaves the old one whole.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use nextcall::index::{self, Files, Index, Output, ROOT};

use super::files::{create_folder, read_if_present, remove, replace};
use super::inputs::cache_folder;

/// The `--index` option.
#[derive(clap::Args)]
pub struct IndexOption {
    /// The folder of an index [default: the one that `nextcall index --default` builds]
    #[arg(long, value_name = "DIR", env = "NEXTCALL_INDEX")]
    index: Option<PathBuf>,
}

impl IndexOption {
    pub fn folder(&self) -> Result<PathBuf> {
        let Some(folder) = &self.index else {
            let folder = default_folder()?;
            ensure!(
                folder.join(ROOT).is_file(),
                "there is no index yet: run `nextcall index --default`, or name one with --index"
            );
            return Ok(folder);
        };
        Ok(folder.clone())
    }

    pub fn open(&self) -> Result<Arc<Index>> {
        open_index(&self.folder()?).map(Arc::new)
    }
}

pub fn default_folder() -> Result<PathBuf> {
    Ok(cache_folder()?.join("index"))
}

pub fn open_index(folder: &Path) -> Result<Index> {
    Index::open(Arc::new(Folder(folder.to_owned())))
        .with_context(|| format!("cannot open the index in {}", folder.display()))
}

/// Fails if writing an index into `folder` would replace a file that is not an index's.
pub fn check_target(folder: &Path) -> Result<()> {
    let root = folder.join(ROOT);
    let is_ours = read_if_present(&root)?.is_none_or(|bytes| bytes.is_empty() || index::has_magic(&bytes));
    ensure!(is_ours, "{} is not ours to replace; choose another folder", root.display());
    Ok(())
}

/// Writes the shards, then switches the root, and only then removes the shards of the index that was there.
pub fn write_index(folder: &Path, mut files: Output) -> Result<()> {
    check_target(folder)?;
    create_folder(folder)?;
    let names: HashSet<String> = files.0.keys().cloned().collect();
    let root = files.0.remove_entry(ROOT);
    for (name, bytes) in files.0.into_iter().chain(root) {
        let path = folder.join(name);
        if fs::read(&path).ok().is_none_or(|present| present != bytes) {
            replace(&path, &bytes)?;
        }
    }
    for entry in fs::read_dir(folder)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let is_stale = name.to_str().is_some_and(|name| index::is_index_file(name) && !names.contains(name));
        if is_stale && fs::read(&path).is_ok_and(|bytes| index::has_magic(&bytes)) {
            remove(&path)?;
        }
    }
    Ok(())
}

struct Folder(PathBuf);

impl Files for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        fs::read(self.0.join(name)).map(Some)
    }
}
