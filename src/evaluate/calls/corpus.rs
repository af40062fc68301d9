//! A data set in memory, with its names as numbers.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Name;
use crate::calls::ratings::ApiId;
use crate::calls::unordered::Project;
use crate::dataset::Declaration;

/// The projects of a data set, in the order of its list.
pub struct Corpus {
    /// Every declaration's and invocation's name. They are sorted, so an id tells nothing of where a name was seen.
    pub(super) names: Vec<Name>,
    pub(super) projects: Vec<Project>,
    /// Each declaration's distinct calls in file order. Only the protocol reads this, never a ranker.
    pub(super) sequences: Vec<Vec<Vec<ApiId>>>,
}

/// Takes a data set one project at a time, so that its text need not be in memory all at once.
#[derive(Default)]
pub struct CorpusBuilder {
    ids: FxHashMap<Name, ApiId>,
    projects: Vec<Vec<(ApiId, Vec<ApiId>)>>,
}

impl CorpusBuilder {
    /// Adds the next project.
    pub fn push(&mut self, declarations: &[Declaration]) {
        let mut project = Vec::with_capacity(declarations.len());
        for declaration in declarations {
            let calls = declaration.invocations.iter().map(|invocation| self.id(invocation)).collect();
            project.push((self.id(&declaration.name), calls));
        }
        self.projects.push(project);
    }

    /// Renumbers the names in their order.
    pub fn finish(self) -> Corpus {
        let (names, old_ids): (Vec<Name>, Vec<ApiId>) = self.ids.into_iter().sorted_unstable().unzip();
        let mut new_ids = vec![0; names.len()];
        (0..).zip(old_ids).for_each(|(new, old)| new_ids[old as usize] = new);
        let mut corpus = Corpus { names, projects: Vec::new(), sequences: Vec::new() };
        let mut seen = vec![false; new_ids.len()];
        for declarations in self.projects {
            let (mut project, mut sequences) = (Project::default(), Vec::new());
            for (name, mut calls) in declarations {
                calls.iter_mut().for_each(|call| *call = new_ids[*call as usize]);
                calls.retain(|&call| !std::mem::replace(&mut seen[call as usize], true));
                calls.iter().for_each(|&call| seen[call as usize] = false);
                project.names.push(new_ids[name as usize]);
                project.slice.push(calls.iter().copied());
                sequences.push(calls);
            }
            corpus.projects.push(project);
            corpus.sequences.push(sequences);
        }
        corpus
    }

    fn id(&mut self, name: &str) -> ApiId {
        self.ids.get(name).copied().unwrap_or_else(|| {
            let id = self.ids.len() as ApiId;
            self.ids.insert(name.into(), id);
            id
        })
    }
}
