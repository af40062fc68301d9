//! One request's view of an index, with the layers added up.
//!
//! A shard that cannot be had reads as empty and is noted. So a request runs to its end and learns of all the shards
//! that it can, and [`Reader::finish`] then withholds whatever was worked out without them.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use serde::de::DeserializeOwned;

use super::file::Checksum;
use super::model::Rows;
use super::{ExampleId, Habits, Index, Layer, Listing, Quotation};
use crate::calls::cues::{Cue, Subject};
use crate::calls::ratings::{ApiId, ProjectId, Ratings, Slice};
use crate::catalog::{Catalog, Class, simple_name};
use crate::java::qualify;
use crate::{Error, Name};

/// Reads an index's tables.
pub struct Reader<'a> {
    index: &'a Index,
    trouble: Mutex<Option<Error>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(index: &'a Index) -> Self {
        Self { index, trouble: Mutex::new(None) }
    }

    /// The index that it reads.
    pub fn index(&self) -> &'a Index {
        self.index
    }

    /// `answer`, unless some shard was missing or faulty since the last call.
    pub fn finish<T>(&self, answer: T) -> Result<T, Error> {
        self.trouble().take().map_or(Ok(answer), Err)
    }

    /// Gives each outcome of a cue to `visit`, once for each layer that has it, and returns their total weight.
    pub fn visit_counts(&self, subject: Subject, cue: Cue, mut visit: impl FnMut(ApiId, f32)) -> f32 {
        let blocks = self.layers().filter_map(|layer| layer.core.counts.floor(self, &(subject, cue)));
        blocks.filter(|((owner, _), _)| *owner == subject).map(|(_, block)| block.visit(cue, &mut visit)).sum()
    }

    /// How each layer writes an API, the highest first.
    pub fn habits(&self, api: ApiId) -> impl Iterator<Item = &'a Habits> {
        self.layers_with(api).rev().filter_map(move |layer| layer.core.habits.get(self, &api))
    }

    /// The examples that are listed for an API, those of the highest layer first.
    pub fn listings(&self, api: ApiId) -> impl Iterator<Item = &'a Listing> {
        self.layers_with(api).rev().filter_map(move |layer| layer.core.listings.get(self, &api)).flatten()
    }

    /// The text of an example.
    pub fn quotation(&self, example: ExampleId) -> Option<&'a Quotation> {
        self.index.layer_of(example.0)?.core.examples.get(self, &example)
    }

    /// Whether a row of a project is an example.
    pub fn is_quoted(&self, (project, row): ExampleId) -> bool {
        self.rows(project).quoted.binary_search(&row).is_ok()
    }

    /// The name of the method in a row of a project.
    pub fn row_name(&self, (project, row): ExampleId) -> Option<&'a Name> {
        self.index.layer_of(project)?.core.row_names.get(self, &project)?.get(row as usize)
    }

    /// Every class of the highest layer.
    pub fn top_classes(&self) -> impl Iterator<Item = &Arc<Class>> {
        self.layers().last().into_iter().flat_map(|layer| layer.core.classes.all(self)).map(|(_, class)| class)
    }

    /// Every example of the highest layer.
    pub fn top_quotations(&self) -> impl Iterator<Item = &Quotation> {
        self.layers().last().into_iter().flat_map(|layer| layer.core.examples.all(self)).map(|(_, example)| example)
    }

    pub(super) fn load<T: DeserializeOwned>(&self, checksum: Checksum) -> Option<T> {
        self.check(super::read(&*self.index.files, &checksum.file_name(), Some(checksum)))
    }

    /// Notes a failure. A fault is worse than a wait, and waits add up.
    pub(super) fn check<T>(&self, outcome: Result<T, Error>) -> Option<T> {
        let error = match outcome {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        match (&mut *self.trouble(), error) {
            (Some(Error::Pending(wanted)), Error::Pending(mut more)) => {
                more.retain(|file| !wanted.contains(file));
                wanted.extend(more);
            }
            (trouble @ (None | Some(Error::Pending(_))), error) => *trouble = Some(error),
            _ => {}
        }
        None
    }

    fn trouble(&self) -> MutexGuard<'_, Option<Error>> {
        self.trouble.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn layers(&self) -> std::slice::Iter<'a, Layer> {
        self.index.layers.iter()
    }

    fn layers_with(&self, api: ApiId) -> impl DoubleEndedIterator<Item = &'a Layer> + use<'a> {
        self.layers().filter(move |layer| api < layer.first_api + layer.core.apis.count())
    }

    fn rows(&self, project: ProjectId) -> &'a Rows {
        static NONE: LazyLock<Rows> = LazyLock::new(Rows::default);
        self.index.layer_of(project).and_then(|layer| layer.core.rows.get(self, &project)).unwrap_or(&NONE)
    }
}

impl Catalog for Reader<'_> {
    fn class(&self, name: &str) -> Option<Arc<Class>> {
        for layer in self.layers().rev() {
            let Some(package) = packages_of(name).find_map(|package| layer.package(package)) else { continue };
            match layer.core.classes.get(self, name) {
                None if !package.is_whole => {}
                found => return found.cloned(),
            }
        }
        None
    }

    fn namesakes(&self, simple_name: &str) -> Vec<(Name, u32)> {
        let mut found: Vec<(Name, u32)> = Vec::new();
        for (container, users) in
            self.layers().filter_map(|layer| layer.core.namesakes.get(self, simple_name)).flatten()
        {
            let class = qualify(container, simple_name);
            match found.iter_mut().find(|(other, _)| *other == class) {
                Some((_, total)) => *total = total.saturating_add(*users),
                None => found.push((class, *users)),
            }
        }
        found
    }
}

/// The packages that a class may be in, the innermost first. By convention no class is nested in a lower-case one.
fn packages_of(class: &str) -> impl Iterator<Item = &str> {
    let container = |name: &str| name.rfind('.').unwrap_or(0);
    let ends = std::iter::successors(Some(container(class)), move |&end| {
        simple_name(&class[..end]).starts_with(char::is_uppercase).then(|| container(&class[..end]))
    });
    ends.map(move |end| &class[..end])
}

impl Ratings for Reader<'_> {
    fn project_count(&self) -> usize {
        self.index.project_count() as usize
    }

    fn users(&self, api: ApiId) -> impl Iterator<Item = (ProjectId, u32)> {
        let count = self.index.project_count();
        let lists = self.layers_with(api).filter_map(move |layer| layer.core.users.get(self, &api));
        lists.flatten().copied().filter(move |&(project, _)| project < count)
    }

    fn norm(&self, project: ProjectId) -> f64 {
        self.layers().last().and_then(|top| top.core.norms.get(project as usize)).copied().unwrap_or(1.0)
    }

    fn slice(&self, project: ProjectId) -> &Slice {
        &self.rows(project).slice
    }

    fn name(&self, api: ApiId) -> Name {
        self.index.api(api).map(|api| smol_str::format_smolstr!("{api}")).unwrap_or_default()
    }
}
