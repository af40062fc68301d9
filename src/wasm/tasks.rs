//! The token model's work, done in slices so that a request for calls never waits long behind it.
//!
//! Each method here does one slice, and gives `undefined` if it wants to be called again. The caller numbers its tasks,
//! keeps the project's files as they were meanwhile, and ends each with [`Workspace::end_task`].

use std::task::Poll;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Failure, Workspace, list_into_ts, now};
use crate::advisor::Strategy;
use crate::answer::{Edit, Example, Request};
use crate::tokens::{GeneratedMethod, Generation, Model, NextToken};
use crate::{Engine, Error, LineSearch};

const SLICE_MILLISECONDS: f64 = 1.5;

/// What a task keeps between slices.
#[derive(Default)]
pub struct Task {
    line: Option<LineSearch>,
    generation: Option<Generation>,
    method: Option<GeneratedMethod>,
}

/// Grey text: the rest of a line.
#[derive(Default, Serialize, Tsify)]
pub struct RestOfLine {
    /// What goes at the cursor. It is empty unless it is likely right.
    text: String,
    /// The change that imports the classes which the line then names. It lies before the cursor.
    import_edit: Option<Edit>,
}

/// A method that the model finished. It is not real code.
#[derive(Serialize, Tsify)]
pub struct Generated {
    /// The whole method. Literals, typed ones too, read `0`, `""`, `true` and the like.
    code: String,
    /// What goes at the cursor, less the closing braces that the file has already. Its lines lack the indentation of
    /// the method itself.
    continuation: String,
    /// False if the limit came before the method's end.
    complete: bool,
}

#[wasm_bindgen]
impl Workspace {
    /// Hands over the token model.
    #[wasm_bindgen(js_name = setModel)]
    pub fn set_model(&mut self, weights: &[u8], gate: &[u8]) -> Result<(), Failure> {
        let model =
            Model::from_bytes(weights, gate).map_err(|error| Failure::Refused { message: error.to_string() })?;
        self.projects.values_mut().for_each(|engine| engine.set_model(model.clone()));
        self.model = Some(model);
        Ok(())
    }

    /// The likeliest next tokens.
    #[wasm_bindgen(js_name = nextTokens)]
    pub fn next_tokens(&mut self, project: u32, request: Ts<Request>) -> Result<Option<Vec<Ts<NextToken>>>, Failure> {
        let (engine, request) = (self.project(project)?, request.to_rust()?);
        let tokens = slice(|| match engine.read_towards(&request, 1)? {
            true => engine.next_tokens(&request).map(Poll::Ready),
            false => Ok(Poll::Pending),
        })?;
        tokens.as_deref().map(list_into_ts).transpose()
    }

    /// The rest of the line.
    #[wasm_bindgen(js_name = greyText)]
    pub fn grey_text(
        &mut self,
        project: u32,
        request: Ts<Request>,
        task: u32,
    ) -> Result<Option<Ts<RestOfLine>>, Failure> {
        let ((engine, task), request) = (self.task(project, task)?, request.to_rust()?);
        let search = match &mut task.line {
            Some(search) => search,
            none => none.insert(engine.start_line(&request)?),
        };
        let rest = match slice(|| engine.step_line(search))? {
            None => return Ok(None),
            Some(None) => RestOfLine::default(),
            Some(Some(grey)) => RestOfLine { import_edit: engine.imports_for(&request, &grey.text)?, text: grey.text },
        };
        Ok(Some(rest.into_ts()?))
    }

    /// The rest of the method, as the model would write it.
    pub fn generate(
        &mut self,
        project: u32,
        request: Ts<Request>,
        seed: u32,
        task: u32,
    ) -> Result<Option<Ts<Generated>>, Failure> {
        let ((engine, task), request) = (self.task(project, task)?, request.to_rust()?);
        let Some(method) = task.generate(engine, &request, seed)? else { return Ok(None) };
        let continuation = method.continuation_in(engine.text(&request.path).unwrap_or_default()).to_owned();
        let generated = Generated { code: method.code.clone(), continuation, complete: method.is_complete };
        Ok(Some(generated.into_ts()?))
    }

    /// Real methods like the one around the cursor. Only Clone-Advisor needs the model, and more than one slice.
    pub fn examples(
        &mut self,
        project: u32,
        request: Ts<Request>,
        task: u32,
    ) -> Result<Option<Vec<Ts<Example>>>, Failure> {
        let ((engine, task), request) = (self.task(project, task)?, request.to_rust()?);
        let examples = match request.options.strategy {
            Strategy::Best => Some(engine.examples(&request)?),
            Strategy::CloneAdvisor => {
                task.generate(engine, &request, 0)?.map(|method| engine.examples_like(&request, method)).transpose()?
            }
        };
        examples.as_deref().map(list_into_ts).transpose()
    }

    /// Frees what a task holds, whether or not it is done.
    #[wasm_bindgen(js_name = endTask)]
    pub fn end_task(&mut self, task: u32) {
        self.tasks.remove(&task);
    }
}

impl Workspace {
    fn task(&mut self, project: u32, task: u32) -> Result<(&mut Engine, &mut Task), Failure> {
        self.project(project)?;
        let engine = self.projects.get_mut(&project).expect("it was just made");
        Ok((engine, self.tasks.entry(task).or_default()))
    }
}

impl Task {
    fn generate(
        &mut self,
        engine: &mut Engine,
        request: &Request,
        seed: u32,
    ) -> Result<Option<&GeneratedMethod>, Error> {
        if self.method.is_none() {
            let generation = match &mut self.generation {
                Some(generation) => generation,
                none => none.insert(engine.start_method(request, seed.into())?),
            };
            self.method = slice(|| engine.step_method(generation))?;
        }
        Ok(self.method.as_ref())
    }
}

fn slice<T>(mut step: impl FnMut() -> Result<Poll<T>, Error>) -> Result<Option<T>, Error> {
    let end = now() + SLICE_MILLISECONDS;
    loop {
        match step()? {
            Poll::Ready(value) => return Ok(Some(value)),
            Poll::Pending if now() >= end => return Ok(None),
            Poll::Pending => {}
        }
    }
}
