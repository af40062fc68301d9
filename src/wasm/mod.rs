//! The JavaScript binding: one index, and the projects that share it.
//!
//! Nothing here fetches. A call that needs more of the index throws [`Failure::Pending`]; its caller hands those files
//! to [`Workspace::supply`] and calls again.

mod failure;
mod store;
mod tasks;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use self::failure::Failure;
use self::store::Store;
use self::tasks::Task;
use crate::Engine;
use crate::answer::{CallList, Example, Explanation, Options, Request};
use crate::classroom::{self, Classroom, Course};
use crate::index::Index;
use crate::tokens::Model;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

/// Everything that one worker holds. A project is named by a number of the caller's choice, and starts empty.
#[wasm_bindgen]
#[derive(Default)]
pub struct Workspace {
    store: Arc<Store>,
    index: Option<Arc<Index>>,
    model: Option<Arc<Model>>,
    projects: FxHashMap<u32, Engine>,
    tasks: FxHashMap<u32, Task>,
}

/// The calls at a cursor, and the time that the engine took to find them.
#[derive(serde::Serialize, Tsify)]
#[tsify(hashmap_as_object)] // Flattening makes it a map to serde.
pub struct TimedCallList {
    #[serde(flatten)]
    list: CallList,
    milliseconds: f64,
}

#[wasm_bindgen]
impl Workspace {
    /// Starts with no file of the index.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        console_error_panic_hook::set_once();
        Self::default()
    }

    /// Hands over a file of the index.
    pub fn supply(&mut self, name: String, bytes: Vec<u8>) {
        self.store.files().insert(name, bytes);
    }

    /// Forgets a file of the index that turned out to be corrupt.
    pub fn discard(&mut self, name: &str) {
        self.store.files().remove(name);
    }

    /// Adds a source file to a project, or replaces its text.
    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&mut self, project: u32, path: &str, text: String) -> Result<(), Failure> {
        Ok(self.project(project)?.set_file(path, text)?)
    }

    /// Takes a source file out of a project.
    #[wasm_bindgen(js_name = removeFile)]
    pub fn remove_file(&mut self, project: u32, path: &str) {
        if let Some(engine) = self.projects.get_mut(&project) {
            engine.remove_file(path);
        }
    }

    /// Frees what a project holds.
    #[wasm_bindgen(js_name = closeProject)]
    pub fn close_project(&mut self, project: u32) {
        self.projects.remove(&project);
    }

    /// The calls that may come next.
    pub fn calls(&mut self, project: u32, request: Ts<Request>) -> Result<Ts<TimedCallList>, Failure> {
        let started = now();
        let list = self.project(project)?.calls(&request.to_rust()?)?;
        Ok(TimedCallList { list, milliseconds: now() - started }.into_ts()?)
    }

    /// Real methods that use an API.
    #[wasm_bindgen(js_name = examplesOf)]
    pub fn examples_of(&mut self, api: &str, options: Ts<Options>) -> Result<Vec<Ts<Example>>, Failure> {
        list_into_ts(&Engine::new(self.index()?).examples_of(api, &options.to_rust()?)?)
    }

    /// What the engine understood at the cursor.
    pub fn explain(&mut self, project: u32, request: Ts<Request>) -> Result<Ts<Explanation>, Failure> {
        Ok(self.project(project)?.explain(&request.to_rust()?)?.into_ts()?)
    }

    /// The notices that the examples' licences ask for.
    pub fn notices(&mut self) -> Result<String, Failure> {
        Ok(self.index()?.notices()?)
    }

    /// The bytes of memory that the module has taken. It never gives any back.
    pub fn memory(&self) -> f64 {
        core::arch::wasm32::memory_size::<0>() as f64 * 65_536.0
    }

    /// Fills the template of a classroom file. It needs the whole index.
    pub fn classroom(
        &mut self,
        template: &str,
        course: Ts<Course>,
        weights: &[u8],
        gate: &[u8],
    ) -> Result<Ts<Classroom>, Failure> {
        let index = self.index()?;
        let mut files = index.file_names();
        files.retain(|name| !self.store.files().contains_key(name));
        if !files.is_empty() {
            return Err(Failure::Pending { files });
        }
        Ok(classroom::write(template, &index, &course.to_rust()?, [weights, gate])?.into_ts()?)
    }
}

impl Workspace {
    fn index(&mut self) -> Result<Arc<Index>, Failure> {
        let index = match &self.index {
            Some(index) => index,
            None => self.index.insert(Arc::new(Index::open(self.store.clone())?)),
        };
        Ok(index.clone())
    }

    fn project(&mut self, project: u32) -> Result<&mut Engine, Failure> {
        let index = self.index()?;
        Ok(self.projects.entry(project).or_insert_with(|| {
            let mut engine = Engine::new(index);
            self.model.iter().for_each(|model| engine.set_model(model.clone()));
            engine
        }))
    }
}

fn list_into_ts<T: Tsify + serde::Serialize>(list: &[T]) -> Result<Vec<Ts<T>>, Failure> {
    list.iter().map(|entry| Ok(entry.into_ts()?)).collect()
}

/// In milliseconds.
fn now() -> f64 {
    PERFORMANCE.with(web_sys::Performance::now)
}
