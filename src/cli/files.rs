//! Whole files, read and written with errors that name them.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use nextcall::text::{MAX_SOURCE_BYTES, decode, filled_lines};
use serde::de::DeserializeOwned;

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| cannot_read(path))
}

pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| cannot_read(path)),
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read(path)?).into_owned())
}

/// Of a source that is too large, even as UTF-16, this reads just enough for the engine to refuse it.
pub fn read_source(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(2 * MAX_SOURCE_BYTES as u64 + 4).read_to_end(&mut bytes)?;
    Ok(decode(&bytes).into_owned())
}

/// What `convert` makes of each line of a file that has one JSON value a line.
pub fn read_json_lines<Line: DeserializeOwned, T>(
    path: &Path,
    mut convert: impl FnMut(Line) -> Result<T>,
) -> Result<Vec<T>> {
    let mut parse = |line: &str| convert(serde_json::from_str(line)?);
    let place = |number| format!("cannot read line {number} of {}", path.display());
    let text = read_text(path)?;
    filled_lines(&text).map(|(number, line)| parse(line).with_context(|| place(number))).collect()
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Gives `path` new contents all at once, or leaves it as it was. A file that is there keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        // Created like any other file, so that a web server may read it.
        let create = |path: &Path| File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), create)?;
        if let Some(old) = path.symlink_metadata().ok().filter(Metadata::is_file) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| cannot_write(path))
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
}
