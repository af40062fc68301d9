//! The token model at the engine's cursor, held to what the resolver and the list of calls allow.
//!
//! Long work comes in steps of about a millisecond, so that an edge can answer a request for calls in between.

use std::sync::Arc;
use std::task::Poll;

use super::Engine;
use crate::Error;
use crate::answer::{Edit, Place, Request};
use crate::calls::render;
use crate::java::lexer::is_keyword;
use crate::java::{Parsed, Source, World, resolve};
use crate::tokens::stream::is_name;
use crate::tokens::{GREY_TEXT_THRESHOLD, GeneratedMethod, Generation, GreyText, Line, Model, NextToken, Predictor};

/// How many next tokens are listed.
const TOKENS: usize = 10;

/// The search for grey text at one cursor. Drop it when the text changes.
pub struct LineSearch {
    request: Request,
    line: Line,
    /// What it found, kept while checking it waits for files of the index.
    found: Option<GreyText>,
}

impl Engine {
    /// Gives the engine a token model, without which it has only calls and examples.
    pub fn set_model(&mut self, model: Arc<Model>) {
        self.set_predictor(Predictor::new(model));
    }

    /// The same, with a model that may have read ahead on another thread.
    pub fn set_predictor(&mut self, predictor: Predictor) {
        (self.predictor, self.predicted) = (Some(predictor), None);
    }

    /// Whether it has been given one.
    pub fn has_model(&self) -> bool {
        self.predictor.is_some()
    }

    /// Lets the model read at most `steps` pieces of the text before a cursor, and says whether it has read all.
    pub fn read_towards(&mut self, request: &Request, steps: usize) -> Result<bool, Error> {
        Ok(self.predictor_at(request)?.read(steps))
    }

    /// The ten likeliest next tokens. After a dot, only members of the receiver.
    pub fn next_tokens(&mut self, request: &Request) -> Result<Vec<NextToken>, Error> {
        let index = self.index.clone();
        let counts = index.token_counts()?;
        let mut tokens = self.predictor_at(request)?.next_tokens(&counts);
        let last = self.last_list(request)?;
        if last.place == Place::Member && !last.names.is_empty() {
            let is_nested_type = |text: &str| last.selects_from_class && text.starts_with(char::is_uppercase);
            tokens.retain(|token| {
                last.names.iter().any(|name| *name == token.text)
                    || is_keyword(&token.text)
                    || is_nested_type(&token.text)
            });
        }
        tokens.truncate(TOKENS);
        Ok(tokens)
    }

    /// Starts looking for the rest of the line.
    pub fn start_line(&mut self, request: &Request) -> Result<LineSearch, Error> {
        let line = Line::new(self.predictor_at(request)?, GREY_TEXT_THRESHOLD);
        Ok(LineSearch { request: request.clone(), line, found: None })
    }

    /// Reads a piece, or adds a token to the line. It has no rest unless that is likely right and its names resolve.
    pub fn step_line(&mut self, search: &mut LineSearch) -> Result<Poll<Option<GreyText>>, Error> {
        if let Some(grey) = &search.found {
            return Ok(Poll::Ready(self.is_sound(&search.request, &grey.text)?.then(|| grey.clone())));
        }
        if !self.read_towards(&search.request, 1)? {
            return Ok(Poll::Pending);
        }
        let index = self.index.clone();
        let counts = index.token_counts()?;
        let last = self.last_list(&search.request)?;
        let first_member = last.names.first().filter(|_| last.place == Place::Member).cloned();
        let agrees = |before: &str, token: &str| {
            !before.is_empty() || !is_name(token) || first_member.as_ref().is_none_or(|name| name == token)
        };
        match search.line.step(self.predictor_at(&search.request)?, &counts, agrees) {
            Poll::Ready(None) => return Ok(Poll::Ready(None)),
            Poll::Ready(found) => search.found = found,
            Poll::Pending => {}
        }
        Ok(Poll::Pending)
    }

    /// The rest of the line, in one go.
    pub fn grey_text(&mut self, request: &Request) -> Result<Option<GreyText>, Error> {
        let mut search = self.start_line(request)?;
        loop {
            if let Poll::Ready(text) = self.step_line(&mut search)? {
                return Ok(text);
            }
        }
    }

    /// The change that imports the classes which the cursor's line names once `addition` is typed.
    pub fn imports_for(&mut self, request: &Request, addition: &str) -> Result<Option<Edit>, Error> {
        let edit = self.at_cursor(request, |context, _| {
            let before = &context.source().text()[..context.cursor.typed.end];
            let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
            Ok(render::imports_of(context, &[line, addition].concat()))
        });
        edit.map(Option::flatten)
    }

    /// Starts generating the rest of the method around a cursor. The same seed gives the same method.
    pub fn start_method(&mut self, request: &Request, seed: u64) -> Result<Generation, Error> {
        Ok(Generation::new(self.predictor_at(request)?, seed))
    }

    /// Draws one more piece of a method.
    pub fn step_method(&mut self, generation: &mut Generation) -> Result<Poll<GeneratedMethod>, Error> {
        Ok(generation.step(self.predictor.as_mut().ok_or(Error::NoModel)?))
    }

    /// The rest of the method, in one go.
    pub fn generate_method(&mut self, request: &Request, seed: u64) -> Result<GeneratedMethod, Error> {
        let predictor = self.predictor_at(request)?;
        Ok(Generation::new(predictor, seed).run(predictor))
    }

    fn predictor_at(&mut self, request: &Request) -> Result<&mut Predictor, Error> {
        let text = self.project.text(self.file(&request.path)?);
        let predictor = self.predictor.as_mut().ok_or(Error::NoModel)?;
        let place = Some((request.path.clone(), request.cursor));
        if self.predicted != place {
            let (before, after) = text.split_at(request.cursor.to_byte(text));
            predictor.move_to(before, after);
            self.predicted = place;
        }
        Ok(predictor)
    }

    /// Whether every variable and member that `addition` names exists, and its first call is one of those listed.
    fn is_sound(&mut self, request: &Request, addition: &str) -> Result<bool, Error> {
        let listed = self.last_list(request).map(|last| (last.place != Place::Nowhere).then(|| last.names.clone()))?;
        let file = self.file(&request.path)?;
        let text = self.project.text(file);
        let cursor = request.cursor.to_byte(text);
        let parsed = Parsed::new(
            Source::new(&[&text[..cursor], addition, &text[cursor..]].concat(), None),
            self.edited.as_ref(),
        );
        let bytes = |tokens| parsed.source.bytes(tokens);
        let is_added = |&at: &u32| bytes(at..at + 1).end > cursor && bytes(at..at + 1).start < cursor + addition.len();
        let reader = self.index.reader();
        let world = World::new(&reader, &self.project, Some((file, &parsed)));
        let resolved = resolve::declarations(&world, file, &mut |tokens| {
            bytes(tokens.clone()).start <= cursor && cursor <= bytes(tokens).end
        });
        let mut usages = resolved.declarations.iter().flat_map(|declaration| &declaration.usages);
        let first_call = usages.find(|usage| usage.is_call() && is_added(&usage.position.at));
        let is_listed =
            first_call.zip(listed).is_none_or(|(call, names)| names.iter().any(|name| name == call.api.typed_name()));
        reader.finish(is_listed && !resolved.unresolved.iter().any(is_added))
    }
}
