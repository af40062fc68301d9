//! The index: a stack of layers, each a small core and tables whose shards are read when they are needed.
//!
//! `docs/index-format.md` describes the files. [`facts`] turns one artifact into what a layer is made of, and
//! [`build`] turns the facts of many into files.

mod advice;
pub mod build;
mod counts;
mod differences;
pub mod facts;
mod file;
mod model;
mod reader;
mod table;

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use serde::de::DeserializeOwned;

pub use self::advice::Advice;
use self::file::Checksum;
pub use self::file::{MAX_UNPACKED_BYTES, VERSION, has_magic, is_index_file};
pub use self::model::{Constant, ExampleId, Form, Habits, Listing, PINNED, Package, Quotation, Traits};
use self::model::{Core, Root};
pub use self::reader::Reader;
use crate::calls::ratings::{ApiId, ProjectId};
use crate::catalog::Api;
use crate::tokens::Counts;
use crate::{Error, Name};

/// The only file whose name is not a hash of its content. Replacing it switches to a new index.
pub const ROOT: &str = "index.bin";

/// The project of the examples that we wrote ourselves.
pub const TEACHING: &str = "nextcall-teaching";

/// Where an index's files come from.
pub trait Files: Send + Sync {
    /// A file's bytes, or nothing if it has yet to be fetched.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
}

/// The files of an index that is held in memory, by name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Output(pub BTreeMap<String, Vec<u8>>);

impl Output {
    fn add(&mut self, (checksum, bytes): (Checksum, Vec<u8>)) -> Checksum {
        self.0.insert(checksum.file_name(), bytes);
        checksum
    }
}

impl Files for Output {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.0.get(name).cloned().map(Some).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

/// An open index. It may be shared between threads, and keeps every shard that it has read.
pub struct Index {
    files: Arc<dyn Files>,
    /// The lowest first.
    layers: Vec<Layer>,
}

struct Layer {
    checksum: Checksum,
    first_api: ApiId,
    first_project: ProjectId,
    core: Core,
}

/// What one layer holds.
#[derive(Debug)]
pub struct LayerSummary<'a> {
    /// Its projects.
    pub projects: &'a [Name],
    /// The packages of its catalog.
    pub packages: &'a [Package],
    /// The files of its core and of each table.
    pub parts: Vec<(&'static str, Vec<String>)>,
}

impl Index {
    /// Reads the root and the core of each layer.
    pub fn open(files: Arc<dyn Files>) -> Result<Self, Error> {
        let root: Root = read(&*files, ROOT, None)?;
        let mut index = Self { files, layers: Vec::new() };
        for checksum in root.layers {
            let core = read(&*index.files, &checksum.file_name(), Some(checksum))?;
            let (first_api, first_project) = (index.api_count(), index.project_count());
            index.layers.push(Layer { checksum, first_api, first_project, core });
        }
        Ok(index)
    }

    /// An index with no layer, on which the lowest is built.
    pub fn empty() -> Self {
        Self { files: Arc::new(Output::default()), layers: Vec::new() }
    }

    /// Starts a request's reading.
    pub fn reader(&self) -> Reader<'_> {
        Reader::new(self)
    }

    /// What each layer holds, the lowest first.
    pub fn layers(&self) -> impl Iterator<Item = LayerSummary<'_>> {
        self.layers.iter().map(|Layer { checksum, core, .. }| {
            let parts = [("core", vec![*checksum])].into_iter().chain(core.tables());
            let parts = parts.map(|(name, files)| (name, files.into_iter().map(Checksum::file_name).collect()));
            LayerSummary { projects: &core.projects, packages: &core.packages, parts: parts.collect() }
        })
    }

    /// Every file of the index, the root first.
    pub fn file_names(&self) -> Vec<String> {
        let shards = self.layers().flat_map(|layer| layer.parts).flat_map(|(_, files)| files);
        itertools::Itertools::unique([ROOT.to_owned()].into_iter().chain(shards)).collect()
    }

    /// Reads every file, and checks it against its checksum.
    pub fn verify(&self) -> Result<(), Error> {
        let mut shards = self.layers.iter().flat_map(|layer| layer.core.tables()).flat_map(|(_, shards)| shards);
        shards.try_for_each(|checksum| read::<()>(&*self.files, &checksum.file_name(), Some(checksum)))
    }

    /// Unpacks the shards that ranking reads, so that no request has to. One that is faulty is left for them to report.
    pub fn preload(&self) {
        let reader = self.reader();
        for Layer { core, .. } in &self.layers {
            core.users.keys(&reader).for_each(drop);
            core.rows.keys(&reader).for_each(drop);
            core.habits.keys(&reader).for_each(drop);
            core.namesakes.keys(&reader).for_each(drop);
            core.counts.keys(&reader).for_each(drop);
        }
    }

    /// The copyright and licence texts that must go wherever the examples go.
    pub fn notices(&self) -> Result<String, Error> {
        let reader = self.reader();
        let texts = self.layers.iter().flat_map(|layer| layer.core.notices.all(&reader));
        let text = texts
            .map(|(artifact, text)| format!("{rule}\n{artifact}\n{rule}\n\n{text}\n\n", rule = "=".repeat(80)))
            .collect();
        reader.finish(text)
    }

    /// The n-gram counts of each layer.
    pub fn token_counts(&self) -> Result<Vec<&Counts>, Error> {
        let reader = self.reader();
        reader.finish(self.layers.iter().filter_map(|layer| layer.core.token_counts.get(&reader, &())).collect())
    }

    /// How many APIs the corpus uses. Their ids are the numbers below this.
    pub fn api_count(&self) -> ApiId {
        self.layers.last().map_or_default(|top| top.first_api + top.core.apis.count())
    }

    /// How many projects the corpus has.
    pub fn project_count(&self) -> ProjectId {
        self.layers.last().map_or_default(|top| top.first_project + top.core.projects.len() as ProjectId)
    }

    /// The id of an API that the corpus uses.
    pub fn api_id(&self, api: &Api) -> Option<ApiId> {
        self.layers.iter().find_map(|layer| {
            let (start, members) = layer.core.apis.of(&api.owner)?;
            let place =
                members.binary_search_by(|(name, is_field)| (name, is_field).cmp(&(&api.member, &api.is_field)));
            Some(layer.first_api + start + place.ok()? as ApiId)
        })
    }

    /// The members of a class that the corpus uses, as id and name.
    pub fn apis_of<'a>(&'a self, owner: &str) -> impl Iterator<Item = (ApiId, &'a str)> {
        let members = self.layers.iter().filter_map(move |layer| {
            layer.core.apis.of(owner).map(|(start, members)| (layer.first_api + start..).zip(members))
        });
        members.flatten().map(|(id, (member, _))| (id, member.as_str()))
    }

    /// Every API that the corpus uses, as id, owner and member.
    pub fn apis(&self) -> impl Iterator<Item = (ApiId, &str, &str)> {
        let names = self.layers.iter().flat_map(|layer| layer.core.apis.iter());
        (0..).zip(names).map(|(id, (owner, member))| (id, owner, member))
    }

    /// The API with an id.
    pub fn api(&self, id: ApiId) -> Option<Api> {
        let layer = self.layers.iter().rfind(|layer| layer.first_api <= id)?;
        layer.core.apis.get(id - layer.first_api)
    }

    /// Whether only a layer that was put on top of another uses an API.
    pub fn is_of_upper_layer(&self, api: ApiId) -> bool {
        self.layers.get(1).is_some_and(|layer| api >= layer.first_api)
    }

    /// What the core says of an API.
    pub fn traits(&self, api: ApiId) -> Traits {
        self.layers.last().and_then(|top| top.core.traits.get(api)).unwrap_or_default()
    }

    /// The name of a project.
    pub fn project_name(&self, project: ProjectId) -> &str {
        let name =
            self.layer_of(project).and_then(|layer| layer.core.projects.get((project - layer.first_project) as usize));
        name.map_or_default(Name::as_str)
    }

    /// A package of the catalog, as the highest layer that has it describes it.
    pub fn package(&self, name: &str) -> Option<&Package> {
        self.layers.iter().rev().find_map(|layer| layer.package(name))
    }

    fn layer_of(&self, project: ProjectId) -> Option<&Layer> {
        self.layers.iter().rfind(|layer| layer.first_project <= project)
    }
}

impl Layer {
    fn package(&self, name: &str) -> Option<&Package> {
        let packages = &self.core.packages;
        packages.binary_search_by(|package| package.name.as_str().cmp(name)).ok().map(|index| &packages[index])
    }
}

fn read<T: DeserializeOwned>(files: &dyn Files, name: &str, expected: Option<Checksum>) -> Result<T, Error> {
    match files.read(name) {
        Ok(Some(bytes)) => file::unseal(name, &bytes, expected),
        Ok(None) => Err(Error::Pending(vec![name.to_owned()])),
        Err(cause) => Err(Error::Unreadable { file: name.to_owned(), cause }),
    }
}
