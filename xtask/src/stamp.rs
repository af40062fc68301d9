//! Skips a step whose inputs and outputs are as it last left them.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Result;
use xshell::Shell;

/// Runs `step` unless the files and folders named are unchanged since it last succeeded.
pub fn when_changed(
    sh: &Shell,
    name: &str,
    inputs: &[&str],
    outputs: &[&str],
    step: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let stamp = format!("target/stamps/{name}");
    // The inputs are looked at first, so that one that is edited during the step counts as changed next time.
    let inputs = fingerprint(sh, inputs)?;
    let state = || Ok::<_, anyhow::Error>(format!("{inputs:x} {:x}", fingerprint(sh, outputs)?));
    if sh.read_file(&stamp).ok() != Some(state()?) {
        step()?;
        sh.write_file(&stamp, state()?)?;
    }
    Ok(())
}

fn fingerprint(sh: &Shell, paths: &[&str]) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    for path in paths {
        hash_tree(&sh.current_dir().join(path), &mut hasher)?;
    }
    Ok(hasher.finish())
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> std::io::Result<()> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        metadata => metadata?,
    };
    if metadata.is_file() {
        (path, metadata.len(), metadata.modified()?).hash(hasher);
        return Ok(());
    }
    let mut children = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    children.sort();
    children.iter().try_for_each(|child| hash_tree(child, hasher))
}
