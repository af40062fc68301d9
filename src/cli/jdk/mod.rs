//! The API of an installed JDK.

mod history;
mod symbols;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use nextcall::Name;
use nextcall::catalog::{Class, Flags, Type};
use nextcall::text::decode;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use crate::cli::files::read;
use symbols::Archive;

/// The oldest JDK whose `ct.sym` is known to have the layout that is read here.
const OLDEST_JDK: u8 = 17;

/// An installed JDK.
#[derive(Debug)]
pub struct Jdk {
    home: PathBuf,
    release: u8,
}

impl Jdk {
    /// The JDK in the folder `explicit`, else the one in `JAVA_HOME`, else the one whose `javac` is on the path.
    pub fn find(explicit: Option<&Path>) -> Result<Self> {
        if let Some(home) = explicit {
            Self::open(home)
        } else if let Some(home) = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
            Self::open(home.as_ref()).context("cannot use JAVA_HOME")
        } else {
            let home = home_of_javac()
                .with_context(|| format!("found no JDK: install JDK {OLDEST_JDK} or later, or set JAVA_HOME"))?;
            Self::open(&home)
        }
    }

    fn open(home: &Path) -> Result<Self> {
        let shown = home.display();
        let properties = std::fs::read(home.join("release"))
            .with_context(|| format!("{shown} is not the home of a JDK: cannot read its `release` file"))?;
        let release = feature_release(&decode(&properties))
            .with_context(|| format!("the `release` file in {shown} names no JAVA_VERSION"))?;
        ensure!(release >= OLDEST_JDK, "{shown} holds Java {release}, but JDK {OLDEST_JDK} or later is needed");
        let jdk = Self { home: home.to_owned(), release };
        ensure!(jdk.symbol_file().is_file(), "{shown} is a Java runtime and not a JDK: it has no lib/ct.sym");
        Ok(jdk)
    }

    /// Its Java release: 25 for JDK 25.0.3.
    pub fn release(&self) -> u8 {
        self.release
    }

    /// A key for caches: it changes with what the JDK provides, and not with where it is installed.
    pub fn fingerprint(&self) -> Result<String> {
        let mut hash = Xxh3::new();
        for path in [self.home.join("release"), self.symbol_file()] {
            hash.update(&read(&path)?);
        }
        hash.update(&[self.source_file().is_file().into()]);
        Ok(format!("{:032x}", hash.digest128()))
    }

    /// The module of each exported package.
    pub fn modules(&self) -> Result<BTreeMap<Name, Name>> {
        let mut modules = BTreeMap::new();
        for module in symbols::modules(self)? {
            // An incubating module needs a flag to compile against, and its `Vector` would rival that of `java.util`.
            if !module.name.starts_with("jdk.incubator.") {
                modules.extend(module.exports.into_iter().map(|package| (package, module.name.clone())));
            }
        }
        Ok(modules)
    }

    /// The exported classes and the hidden ones that they inherit from, sorted by name.
    ///
    /// `since` is 0 for what the oldest release known to this JDK has, and the next release for a preview.
    pub fn classes(&self) -> Result<Vec<Class>> {
        let versions = symbols::classes(self)?;
        let current = versions.iter().filter(|version| version.releases.contains(self.release));
        let mut classes = reachable(current.map(|version| &version.class), &self.modules()?);
        history::date(&mut classes, &versions, self.release);
        Ok(classes)
    }

    /// The path and text of each source file that declares one of `classes`, or none if the JDK has no sources.
    pub fn sources(&self, classes: &[Class]) -> Result<Vec<(String, String)>> {
        if !self.source_file().is_file() {
            return Ok(Vec::new());
        }
        let wanted: BTreeSet<_> = classes.iter().map(|class| class.name.replace('.', "/") + ".java").collect();
        let is_wanted = |path: &str| path.split_once('/').is_some_and(|(_module, path)| wanted.contains(path));
        Archive::open(&self.source_file())?.read(is_wanted, |path, bytes| Ok((path.into(), decode(bytes).into())))
    }

    fn symbol_file(&self) -> PathBuf {
        self.home.join("lib/ct.sym")
    }

    fn source_file(&self) -> PathBuf {
        self.home.join("lib/src.zip")
    }
}

/// Asks `javac` itself: on macOS, on Windows and under version managers, the one on the path only passes calls on.
fn home_of_javac() -> Result<PathBuf> {
    let output = Command::new("javac").args(["-J-XshowSettings:properties", "-J-version"]).output();
    let output = output.context("cannot run javac")?;
    let settings = decode(&output.stderr);
    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    home.map(PathBuf::from).with_context(|| format!("javac did not name its home: {}", settings.trim()))
}

/// 25 for `JAVA_VERSION="25.0.3"`, and 8 for `JAVA_VERSION="1.8.0_402"`.
fn feature_release(properties: &str) -> Option<u8> {
    let version = properties.lines().find_map(|line| line.trim().strip_prefix("JAVA_VERSION="))?.trim_matches('"');
    let version = version.trim_prefix("1.");
    version.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

/// The public classes of the exported packages, with all their member types and supertypes.
fn reachable<'a>(all: impl Iterator<Item = &'a Class>, exported: &BTreeMap<Name, Name>) -> Vec<Class> {
    let mut unseen: FxHashMap<&str, &Class> = all.map(|class| (class.name.as_str(), class)).collect();
    let is_root = |class: &Class| {
        let is_top_level = class.name.rsplit_once('.').is_some_and(|(outer, _)| outer == class.package);
        is_top_level && class.flags.contains(Flags::PUBLIC) && exported.contains_key(&class.package)
    };
    let mut pending: Vec<_> = unseen.extract_if(|_, class| is_root(class)).map(|(_, class)| class).collect();
    let mut kept = Vec::new();
    while let Some(class) = pending.pop() {
        pending.extend(supertype_names(class).filter_map(|name| unseen.remove(name)));
        pending.extend(class.nested.iter().filter_map(|name| unseen.remove(format!("{}.{name}", class.name).as_str())));
        let mut class = class.clone();
        if !exported.contains_key(&class.package) {
            class.flags.remove(Flags::PUBLIC);
        }
        kept.push(class);
    }
    kept.sort_by(|left, right| left.name.cmp(&right.name));
    kept
}

fn supertype_names(class: &Class) -> impl Iterator<Item = &str> {
    class.supertypes.iter().filter_map(Type::name).map(|name| name.as_str())
}
