//! Hashes the code that extracts facts, so that facts cached by another version of it are never used.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::{fs, io};

const EXTRACTOR: [&str; 11] = [
    "src/calls/cues",
    "src/calls/digest.rs",
    "src/catalog",
    "src/class_file",
    "src/cli/index/gather.rs",
    "src/cli/inputs",
    "src/cli/jdk",
    "src/index/facts",
    "src/java",
    "src/text.rs",
    "src/tokens/stream.rs",
];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for path in EXTRACTOR {
        println!("cargo::rerun-if-changed={path}");
        hash(Path::new(path), &mut hasher)?;
    }
    // The program carries these files, and a new one must reach it too.
    println!("cargo::rerun-if-changed=corpus/nextcall-teaching");
    println!("cargo::rustc-env=EXTRACTOR_HASH={:016x}", hasher.finish());
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        hasher.write(&fs::read(path)?);
        return Ok(());
    }
    let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| hash(entry, hasher))
}
