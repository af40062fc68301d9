//! Replays real sources: puts a cursor before each call, hides the rest of its method, and asks the engine.

mod cases;
pub mod training;

use std::sync::Arc;

pub use self::cases::{Case, sample};
use crate::answer::{Call, Options, Origin, Place, Request};
use crate::calls::ranking::Weights;
use crate::index::Index;
use crate::java::Project;
use crate::{Engine, Error};

/// What the engine is shown besides the file with the cursor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Surroundings {
    /// Nothing.
    File,
    /// The project's other files.
    Project,
}

/// Sets up an engine for one case after another of a project.
pub struct Replay<'a> {
    project: &'a Project,
    surroundings: Surroundings,
    engine: Engine,
    /// The file that is cut.
    open: Option<String>,
}

/// What the engine answered in one case.
#[derive(Debug, Clone)]
pub struct Outcome {
    /// The case.
    pub case: Case,
    /// The place of the true call in the list, from 0.
    pub rank: Option<usize>,
    /// The first entry.
    pub first: Option<Call>,
    /// Whether the first example holds the true call.
    pub example_holds: bool,
}

impl<'a> Replay<'a> {
    /// Starts with no file cut. Without `weights` the built-in ones rank.
    pub fn new(
        index: Arc<Index>,
        weights: Option<Arc<Weights>>,
        project: &'a Project,
        surroundings: Surroundings,
    ) -> Result<Self, Error> {
        let mut engine = weights.into_iter().fold(Engine::new(index), Engine::with_weights);
        for file in project.ids().filter(|_| surroundings == Surroundings::Project) {
            engine.set_file(project.path(file), project.text(file).to_owned())?;
        }
        Ok(Self { project, surroundings, engine, open: None })
    }

    /// Asks for the calls and, if `options` want any, the examples.
    ///
    /// Fields are passed over, as the truth is a call. So are the project's own calls at the start of a statement,
    /// as the truth is its first call to an API.
    pub fn outcome(&mut self, case: Case, options: &Options) -> Result<Outcome, Error> {
        let request = self.prepare(&case, case.cut(self.text(&case.file)?), options)?;
        let calls = self.engine.calls(&request)?.calls;
        let first = calls.first().cloned();
        let mut listed =
            calls.iter().filter(|call| !call.field && (case.place == Place::Member || call.origin == Origin::Index));
        let rank = listed.position(|call| case.truth.contains(&call.api));
        let example_holds = options.examples > 0
            && self
                .engine
                .examples(&request)?
                .first()
                .is_some_and(|first| first.apis.iter().any(|api| case.truth.contains(api)));
        Ok(Outcome { case, rank, first, example_holds })
    }

    fn text(&self, path: &str) -> Result<&'a str, Error> {
        self.project.id(path).map(|file| self.project.text(file)).ok_or_else(|| Error::UnknownFile(path.to_owned()))
    }

    fn prepare(&mut self, case: &Case, cut: String, options: &Options) -> Result<Request, Error> {
        match self.open.replace(case.file.clone()).filter(|previous| *previous != case.file) {
            Some(previous) if self.surroundings == Surroundings::File => self.engine.remove_file(&previous),
            Some(previous) => self.engine.set_file(&previous, self.text(&previous)?.to_owned())?,
            None => {}
        }
        self.engine.set_file(&case.file, cut)?;
        Ok(Request { path: case.file.clone(), cursor: case.cursor, options: options.clone() })
    }
}
