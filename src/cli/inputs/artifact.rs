//! One thing to index, and the sources, classes and notices that it gives.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nextcall::text::decode;
use sha2::{Digest, Sha256};

use super::list::Labels;
use super::notices::{self, Notice};
use super::pom::Pom;
use super::store::{Contents, Entry, Kind, Patterns, Store};
use super::{Skipped, archive, license, sift};

/// A Maven artifact, a git repository, a folder, an archive or some files of one folder.
#[derive(Debug, Clone)]
pub struct Artifact {
    /// `group:artifact:version`, or the name of the repository, folder or file.
    pub name: String,
    /// Shared by the modules of one product.
    pub project: String,
    /// An SPDX identifier where the licence is known well enough, else a plain word.
    pub license: String,
    /// Whether its text may be shown: it is the user's own, or its licence is permissive.
    pub quotable: bool,
    pub(super) stores: Vec<Store>,
    /// Stands for the content of all stores, where that is known without reading them.
    pub(super) checksum: Option<String>,
    /// A POM that lies outside the stores.
    pub(super) pom: Option<PathBuf>,
    pub(super) excludes: Patterns,
}

/// A Java file.
#[derive(Debug)]
pub struct Source {
    /// Its path in the artifact, with `/` between the parts.
    pub path: String,
    pub text: String,
    /// False when the artifact is not quotable, or the file's header puts it under another, restrictive licence.
    pub quotable: bool,
}

impl Artifact {
    /// An artifact whose licence, unless `labels` give it, is what its own files say.
    pub(super) fn inspect(name: String, stores: Vec<Store>, labels: &Labels) -> Result<Self> {
        let mut artifact = Self::new(name, stores, labels, license::UNKNOWN);
        // This also shows that every store can be opened.
        let mut files = artifact.read(&[Kind::Notice, Kind::Pom], &Patterns::default())?.files;
        // A licence further down, such as `fonts/LICENSE`, is not the project's.
        let wrapper = artifact.stores[0].wrapping_folder()?;
        files.retain(|file| {
            let folder = folder_of(&file.path);
            folder.is_empty() || folder == wrapper || folder == "META-INF" || folder.starts_with("META-INF/maven/")
        });
        if let (None, Some(found)) = (&labels.license, license::of_files(&files)) {
            artifact.license = found;
        }
        Ok(artifact)
    }

    pub(super) fn new(name: String, stores: Vec<Store>, labels: &Labels, license: &str) -> Self {
        Self {
            project: labels.project.clone().unwrap_or_else(|| name.clone()),
            license: labels.license.as_deref().unwrap_or(license).to_owned(),
            name,
            quotable: true,
            stores,
            checksum: None,
            pom: None,
            excludes: Patterns::default(),
        }
    }

    /// Marks it as other people's code.
    pub(super) fn downloaded(self, checksum: String) -> Self {
        Self { quotable: license::is_permissive(&self.license), checksum: Some(checksum), ..self }
    }

    /// Whether it is the user's own, not downloaded.
    pub fn is_local(&self) -> bool {
        self.checksum.is_none()
    }

    /// A hash, in hexadecimal, that changes with its labels and with anything that the other methods return.
    pub fn fingerprint(&self) -> Result<String> {
        let mut hasher = Sha256::new();
        let mut add = |part: &[u8]| {
            hasher.update((part.len() as u64).to_le_bytes());
            hasher.update(part);
        };
        let labels = [&self.name, &self.project, &self.license, &self.quotable.to_string()];
        labels.into_iter().chain(&self.excludes.patterns).for_each(|label| add(label.as_bytes()));
        if let Some(checksum) = &self.checksum {
            add(checksum.as_bytes());
            return Ok(hex::encode(hasher.finalize()));
        }
        for store in &self.stores {
            if let Store::Archive(path) = store {
                add(checksum(path)?.as_bytes());
                continue;
            }
            let contents = store.read(&[Kind::Source, Kind::Class, Kind::Notice, Kind::Pom], &self.excludes)?;
            contents.skipped.iter().for_each(|skipped| add(skipped.to_string().as_bytes()));
            for entry in contents.files {
                add(entry.path.as_bytes());
                add(&entry.bytes);
            }
        }
        Ok(hex::encode(hasher.finalize()))
    }

    /// The Java files that people wrote for this artifact.
    pub fn sources(&self) -> Result<Contents<Source>> {
        let Contents { files: entries, mut skipped } = self.read(&[Kind::Source], &self.excludes)?;
        let mut files = Vec::new();
        for mut source in entries.into_iter().map(Source::from) {
            match sift::by_path(&source.path).or_else(|| sift::is_generated(&source.text).then_some("generated")) {
                Some(why) => skipped.push(Skipped::new(source.path, why)),
                None => {
                    source.quotable = self.quotable && !license::restricts(&sift::header(&source.text), &self.license);
                    files.push(source);
                }
            }
        }
        skipped.sort();
        Ok(Contents { files, skipped })
    }

    /// Its own class files.
    pub fn classes(&self) -> Result<Contents<Entry>> {
        let Contents { files: entries, mut skipped } = self.read(&[Kind::Class], &self.excludes)?;
        let packages = self.packages_of_sources_jar()?;
        let is_foreign = |path: &str| packages.as_ref().is_some_and(|own| !own.contains(package_folder(path)));
        let mut files = Vec::new();
        for entry in entries {
            match sift::by_path(&entry.path).or_else(|| is_foreign(&entry.path).then_some(sift::SHADED)) {
                Some(why) => skipped.push(Skipped::new(entry.path, why)),
                None => files.push(entry),
            }
        }
        skipped.sort();
        Ok(Contents { files, skipped })
    }

    /// The texts that must go with its examples. `sources` are what [`Self::sources`] gave.
    pub fn notices(&self, sources: &[Source]) -> Result<Vec<Notice>> {
        let files = self.read(&[Kind::Notice], &self.excludes)?.files;
        let pom = self.pom.as_deref().and_then(|path| Pom::read(path).ok()).unwrap_or_default();
        Ok(notices::gather(&files, sources, &self.license, &pom))
    }

    fn read(&self, kinds: &[Kind], excludes: &Patterns) -> Result<Contents<Entry>> {
        let mut all = Contents::default();
        for store in &self.stores {
            let contents = store.read(kinds, excludes)?;
            all.files.extend(contents.files);
            all.skipped.extend(contents.skipped);
        }
        all.sort();
        Ok(all)
    }

    /// A jar's package that its sources jar lacks was copied in from elsewhere. Sources may stand below any folder,
    /// such as `jvmMain/`, so every tail of their folders counts.
    fn packages_of_sources_jar(&self) -> Result<Option<HashSet<String>>> {
        let jar = self.stores.iter().map(Store::path).find(|path| path.to_string_lossy().ends_with("-sources.jar"));
        let Some(jar) = jar else { return Ok(None) };
        let mut packages = HashSet::new();
        for name in archive::names(jar)? {
            if [".java", ".kt", ".groovy", ".scala"].iter().any(|extension| name.ends_with(extension)) {
                let folder = folder_of(&name);
                packages.insert(folder.to_owned());
                packages.extend(folder.match_indices('/').map(|(slash, _)| folder[slash + 1..].to_owned()));
            }
        }
        // Some sources jars are empty, and only there because a repository demands one.
        Ok(Some(packages).filter(|packages| !packages.is_empty()))
    }
}

impl From<Entry> for Source {
    fn from(entry: Entry) -> Self {
        Self { text: decode(&entry.bytes).into_owned(), path: entry.path, quotable: true }
    }
}

/// The SHA-256 of a file, in hexadecimal.
pub fn checksum(path: &Path) -> Result<String> {
    let hash = || {
        let (mut file, mut hasher) = (BufReader::with_capacity(1 << 16, File::open(path)?), Sha256::new());
        while let chunk @ [_, ..] = file.fill_buf()? {
            hasher.update(chunk);
            let length = chunk.len();
            file.consume(length);
        }
        anyhow::Ok(hex::encode(hasher.finalize()))
    };
    hash().with_context(|| format!("cannot read {}", path.display()))
}

fn package_folder(path: &str) -> &str {
    folder_of(path.trim_prefix("BOOT-INF/classes/"))
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or_default(|(folder, _)| folder)
}
