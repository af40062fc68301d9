//! Our teaching examples, which the program carries as part of the default corpus.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use nextcall::index::TEACHING;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus/nextcall-teaching");

/// Writes them into the cache, where they are read as any folder is.
pub fn unpack(cache: &Path) -> Result<PathBuf> {
    let (parent, folder) = (cache.join("built-in"), cache.join("built-in").join(TEACHING));
    let _lock = super::lock_folder(&parent)?;
    let write = || {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        EXAMPLES.extract(&folder)
    };
    write().with_context(|| format!("cannot write to {}", folder.display()))?;
    Ok(folder)
}
