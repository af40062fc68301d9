//! A layer of one project that is held in memory, as a page has it.

use std::sync::Arc;

use super::{Artifact, Library, layer};
use crate::index::facts::{Facts, source_classes};
use crate::index::{Files, Index, Output};
use crate::java::Project;
use crate::{Error, Name};

/// The files of a layer over `base`, and the file and line of each method that was left out for holding a secret.
pub fn layer_of_sources(base: &Index, name: &str, project: &Project) -> Result<(Output, Vec<(String, u32)>), Error> {
    let reader = base.reader();
    let mut library = Library::new(&reader);
    library.add_sources(source_classes(&library, project), "");
    let facts = reader.finish(Facts::of_sources(&library, project, &|_| true))?;
    let (name, license) = (Name::new(name), "unknown".into());
    let artifact = Artifact { project: name.clone(), name, license, notices: String::new(), is_favoured: true, facts };
    Ok((layer(&library, &[&artifact])?, artifact.facts.withheld))
}

impl Index {
    /// This index with a layer that was built over it.
    pub fn with_layer(&self, layer: Output) -> Result<Self, Error> {
        Self::open(Arc::new(Stack { layer, base: self.files.clone() }))
    }
}

struct Stack {
    layer: Output,
    base: Arc<dyn Files>,
}

impl Files for Stack {
    fn read(&self, name: &str) -> std::io::Result<Option<Vec<u8>>> {
        self.layer.read(name).or_else(|_| self.base.read(name))
    }
}
