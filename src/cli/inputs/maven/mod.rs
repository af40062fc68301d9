//! Brings Maven artifacts into the cache, checks them, and finds their licences.

mod reactor;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use itertools::Itertools;
use rayon::prelude::*;

use super::artifact::{Artifact, checksum};
use super::list::{Coordinate, Labels};
use super::pom::Pom;
use super::store::Store;
use super::{license, lock_folder};
use reactor::Failure;

/// How long we believe that a repository lacks a file. Maven's own default is the same.
const ABSENCE_LASTS: Duration = Duration::from_secs(24 * 60 * 60);
/// Ends the search for a licence where parents form a ring.
const MAX_PARENTS: usize = 16;

/// The jars of one artifact. It has at least one.
pub struct Download {
    pub sources: Option<Jar>,
    pub binary: Option<Jar>,
    pub license: String,
    pom: PathBuf,
}

pub struct Jar {
    pub path: PathBuf,
    /// Its SHA-256, in hexadecimal.
    pub checksum: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Sources,
    Binary,
    Pom,
}

/// One file of a Maven repository.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Request {
    coordinate: Coordinate,
    part: Part,
}

struct Cache {
    folder: PathBuf,
    failures: HashMap<Request, Failure>,
}

/// An outcome for each artifact, in their order. `mvn` runs only if the cache lacks something.
pub fn download(artifacts: &[(Coordinate, Labels)], cache: &Path) -> Result<Vec<Result<Download>>> {
    if artifacts.is_empty() {
        return Ok(Vec::new());
    }
    let mut cache = Cache { folder: std::path::absolute(cache.join("maven"))?, failures: HashMap::new() };
    let _lock = lock_folder(&cache.folder)?;
    let cached: Vec<_> = artifacts.par_iter().map(|(coordinate, labels)| cache.open(coordinate, labels)).collect();
    let is_stale = |coordinate: &Coordinate, outcome: &Result<Download>| outcome.is_err() || is_moving(coordinate);
    let stale = artifacts.iter().zip(&cached).filter(|((coordinate, _), outcome)| is_stale(coordinate, outcome));
    let stale = stale.map(|(artifact, _)| artifact).collect_vec();
    cache.fetch(stale.iter().flat_map(|(coordinate, labels)| requests(coordinate, labels)).collect())?;
    // Each round brings the next parent of every POM that has named no licence yet.
    let unlicensed = stale.iter().filter(|(_, labels)| labels.license.is_none()).collect_vec();
    while let parents = unlicensed.iter().filter_map(|(coordinate, _)| cache.license(coordinate).err()).collect_vec()
        && parents.iter().any(|parent| !cache.failures.contains_key(parent))
    {
        cache.fetch(parents)?;
    }
    let outcomes = artifacts.par_iter().zip(cached).map(|((coordinate, labels), outcome)| {
        if is_stale(coordinate, &outcome) { cache.open(coordinate, labels) } else { outcome }
    });
    Ok(outcomes.collect())
}

/// A pinned artifact has the jars that its line names. Any other has those that its repository holds.
fn requests(coordinate: &Coordinate, labels: &Labels) -> Vec<Request> {
    let parts = [Part::Sources, Part::Binary, Part::Pom].into_iter();
    let wanted = |&part: &Part| part == Part::Pom || !labels.is_pinned() || part.pin(labels).is_some();
    parts.filter(wanted).map(|part| Request::new(coordinate, part)).collect()
}

fn is_moving(coordinate: &Coordinate) -> bool {
    coordinate.version.ends_with("-SNAPSHOT") || matches!(&*coordinate.version, "LATEST" | "RELEASE")
}

impl Download {
    /// `labels`, with the checksums of these jars and the licence if it is known.
    pub fn pinned(self, labels: &Labels) -> Labels {
        Labels {
            project: labels.project.clone(),
            license: Some(self.license).filter(|license| license != license::UNKNOWN),
            sources: self.sources.map(|jar| jar.checksum),
            jar: self.binary.map(|jar| jar.checksum),
        }
    }

    pub(super) fn into_artifact(self, coordinate: &Coordinate, labels: &Labels) -> Artifact {
        let jars = [self.sources, self.binary].into_iter().flatten();
        let (stores, checksums): (Vec<_>, Vec<_>) = jars.map(|jar| (Store::Archive(jar.path), jar.checksum)).unzip();
        let mut artifact = Artifact::new(coordinate.to_string(), stores, labels, &self.license);
        artifact.project =
            labels.project.clone().unwrap_or_else(|| format!("{}:{}", coordinate.group, coordinate.artifact));
        artifact.pom = Some(self.pom);
        artifact.downloaded(checksums.join(" "))
    }
}

impl Cache {
    fn open(&self, coordinate: &Coordinate, labels: &Labels) -> Result<Download> {
        let jar = |part: Part| {
            let (request, pin) = (Request::new(coordinate, part), part.pin(labels));
            if pin.is_none() && (labels.is_pinned() || self.is_absent(&request)) {
                return Ok(None);
            }
            let path = self.existing(&request)?;
            let checksum = checksum(&path)?;
            if let Some(pin) = pin {
                ensure!(checksum == *pin, "the SHA-256 of {} is {checksum}, but the list says {pin}", request.name());
            }
            Ok(Some(Jar { path, checksum }))
        };
        let (sources, binary) = (jar(Part::Sources)?, jar(Part::Binary)?);
        if sources.is_none() && binary.is_none() {
            bail!("Maven finds neither a jar nor a sources jar of this name");
        }
        let pom = Request::new(coordinate, Part::Pom);
        if !self.is_absent(&pom) {
            self.existing(&pom)?;
        }
        let license = match &labels.license {
            Some(license) => license.clone(),
            None => self.license(coordinate).map_err(|parent| self.why_missing(&parent))?,
        };
        Ok(Download { sources, binary, license, pom: self.path(&pom) })
    }

    /// The licence that the POM names or inherits, or else the POM that must be fetched to tell.
    fn license(&self, coordinate: &Coordinate) -> Result<String, Request> {
        let mut request = Request::new(coordinate, Part::Pom);
        for _ in 0..MAX_PARENTS {
            let pom = match Pom::read(&self.path(&request)) {
                Ok(pom) => pom,
                Err(_) if self.path(&request).exists() || self.is_absent(&request) => break,
                Err(_) => return Err(request),
            };
            match (license::of_pom(&pom), pom.parent) {
                (Some(license), _) => return Ok(license),
                (None, Some(parent)) => request.coordinate = parent,
                (None, None) => break,
            }
        }
        Ok(license::UNKNOWN.to_owned())
    }

    fn fetch(&mut self, requests: Vec<Request>) -> Result<()> {
        let requests =
            requests.into_iter().unique().filter(|request| !self.failures.contains_key(request)).collect_vec();
        if requests.is_empty() {
            return Ok(());
        }
        let work = self.folder.join(".reactor");
        for (request, outcome) in requests.iter().zip(reactor::run(&requests, &work)?) {
            let path = self.path(request);
            fs::create_dir_all(path.parent().expect("a file in the cache"))?;
            match outcome {
                // Only a whole file gets its place in the cache.
                Ok(copy) => fs::rename(copy, path)?,
                Err(failure) => {
                    if failure.is_absent {
                        fs::write(path.with_added_extension("absent"), &failure.message)?;
                    }
                    self.failures.insert(request.clone(), failure);
                }
            }
        }
        fs::remove_dir_all(work).ok();
        Ok(())
    }

    fn existing(&self, request: &Request) -> Result<PathBuf> {
        Some(self.path(request)).filter(|path| path.exists()).ok_or_else(|| self.why_missing(request))
    }

    fn is_absent(&self, request: &Request) -> bool {
        let path = self.path(request);
        let noted = path.with_added_extension("absent").metadata().and_then(|note| note.modified());
        !path.exists() && noted.is_ok_and(|time| time.elapsed().unwrap_or_default() < ABSENCE_LASTS)
    }

    fn why_missing(&self, request: &Request) -> anyhow::Error {
        let cause = self.failures.get(request).map_or("it is not in the cache", |failure| &failure.message);
        anyhow!("cannot get {}: {cause}", request.name())
    }

    fn path(&self, request: &Request) -> PathBuf {
        let Coordinate { group, artifact, .. } = &request.coordinate;
        self.folder.join(group).join(artifact).join(request.name())
    }
}

impl Part {
    fn pin(self, labels: &Labels) -> Option<&String> {
        match self {
            Self::Sources => labels.sources.as_ref(),
            Self::Binary => labels.jar.as_ref(),
            Self::Pom => None,
        }
    }
}

impl Request {
    fn new(coordinate: &Coordinate, part: Part) -> Self {
        Self { coordinate: coordinate.clone(), part }
    }

    fn name(&self) -> String {
        let ending = match self.part {
            Part::Sources => "-sources.jar",
            Part::Binary => ".jar",
            Part::Pom => ".pom",
        };
        format!("{}-{}{ending}", self.coordinate.artifact, self.coordinate.version)
    }
}
