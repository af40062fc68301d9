//! The class files of a JDK, for each Java release that it can compile for.
//!
//! `lib/ct.sym` is a zip of class files without code. A path such as `9AB/java.base/java/lang/Object.sig` starts with
//! the releases that share this version of the class, each a digit in base 36. An older JDK leaves its own release
//! out, which is then read from the zips in `jmods`.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use nextcall::catalog::Class;
use nextcall::class_file::{Module, read_class, read_module};
use rayon::prelude::*;
use zip::ZipArchive;

use super::Jdk;

/// No file of a JDK comes near this size.
const MAX_ENTRY_BYTES: u64 = 16 * 1024 * 1024;

/// A class as it is in some releases.
pub struct Version {
    pub class: Class,
    pub releases: Releases,
}

/// A set of Java releases.
#[derive(Clone, Copy)]
pub struct Releases(u128);

impl Releases {
    fn only(release: u8) -> Self {
        Self(1u128.unbounded_shl(release.into()))
    }

    fn of_path(path: &str) -> Self {
        let digits = path.chars().map_while(|digit| digit.to_digit(36));
        Self(digits.fold(0, |set, release| set | 1 << release))
    }

    pub fn contains(self, release: u8) -> bool {
        self.0 & Self::only(release).0 != 0
    }

    pub fn oldest(self) -> u8 {
        self.0.trailing_zeros() as u8
    }
}

/// The modules of the JDK's own release.
pub fn modules(jdk: &Jdk) -> Result<Vec<Module>> {
    let read = |_: &str, bytes: &[u8]| Ok(read_module(bytes)?);
    let is_own = |path: &str| path.ends_with("/module-info.sig") && Releases::of_path(path).contains(jdk.release);
    let modules = Archive::open(&jdk.symbol_file())?.read(is_own, read)?;
    if modules.is_empty() { read_jmods(jdk, |path| path == "classes/module-info.class", read) } else { Ok(modules) }
}

/// Every version of every class.
pub fn classes(jdk: &Jdk) -> Result<Vec<Version>> {
    let read = |releases, bytes: &[u8]| Ok(read_class(bytes)?.map(|class| Version { class, releases }));
    let mut versions = Archive::open(&jdk.symbol_file())?
        .read(|path| path.ends_with(".sig"), |path, bytes| read(Releases::of_path(path), bytes))?;
    if !versions.iter().flatten().any(|version| version.releases.contains(jdk.release)) {
        let is_class = |path: &str| path.starts_with("classes/") && path.ends_with(".class");
        versions.extend(read_jmods(jdk, is_class, |_, bytes| read(Releases::only(jdk.release), bytes))?);
    }
    Ok(versions.into_iter().flatten().collect())
}

fn read_jmods<T: Send>(
    jdk: &Jdk,
    is_wanted: impl Fn(&str) -> bool + Sync,
    convert: impl Fn(&str, &[u8]) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let folder = jdk.home.join("jmods");
    let missing = || format!("this JDK keeps its API in {}: install its jmods package", folder.display());
    let entries: Vec<_> = folder.read_dir().with_context(missing)?.map_ok(|entry| entry.path()).try_collect()?;
    let paths = entries.iter().filter(|path| path.extension().is_some_and(|it| it == "jmod")).sorted().collect_vec();
    ensure!(!paths.is_empty(), missing());
    let read = paths.par_iter().map(|path| Archive::open(path)?.read(&is_wanted, &convert));
    Ok(read.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// One of the JDK's zip files.
pub struct Archive {
    path: PathBuf,
    zip: ZipArchive<BufReader<File>>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || anyhow::Ok(ZipArchive::new(BufReader::new(File::open(path)?))?);
        Ok(Self { path: path.to_owned(), zip: open().with_context(|| format!("cannot read {}", path.display()))? })
    }

    /// Converts the path and content of each wanted entry, in the order of the paths.
    pub fn read<T>(
        mut self,
        is_wanted: impl Fn(&str) -> bool,
        convert: impl Fn(&str, &[u8]) -> Result<T>,
    ) -> Result<Vec<T>> {
        // Every name in a JDK is ASCII, so one that cannot be decoded is not wanted.
        let names = self.zip.file_names().flatten().filter(|name| is_wanted(name));
        let names = names.map(String::from).sorted().collect_vec();
        let mut bytes = Vec::new();
        let mut read = |name: &str| {
            bytes.clear();
            let length = self.zip.by_name(name)?.take(MAX_ENTRY_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(length as u64 <= MAX_ENTRY_BYTES, "it is larger than {} MB", MAX_ENTRY_BYTES >> 20);
            convert(name, &bytes)
        };
        let path = self.path.display();
        names.iter().map(|name| read(name).with_context(|| format!("cannot read {name} in {path}"))).collect()
    }
}
