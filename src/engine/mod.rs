//! The engine: a project's open files, and the answers at a cursor in one of them.

mod explain;
mod tokens;
mod upkeep;

use std::cell::OnceCell;
use std::sync::Arc;

pub use self::tokens::LineSearch;
use self::upkeep::Upkeep;
use crate::advisor::Strategy;
use crate::answer::{CallList, Example, Explanation, Options, Place, Request, Span};
use crate::calls::context::Context;
use crate::calls::ledger::Ledgers;
use crate::calls::neighbours::Neighbours;
use crate::calls::ranking::{self, Candidate, Weights};
use crate::calls::render;
use crate::examples::{self, Wish};
use crate::index::Index;
use crate::java::facts::Receiver;
use crate::java::{FileId, Parsed, Project, Source, World};
use crate::text::{MAX_SOURCE_BYTES, Utf16};
use crate::tokens::{GeneratedMethod, Predictor};
use crate::{Error, Name};

/// Recommends for one project. It keeps what it has worked out, so a keystroke redoes only the method that changed.
///
/// Where the index's files are fetched, a request may fail with [`Error::Pending`]: fetch them and ask again.
pub struct Engine {
    index: Arc<Index>,
    weights: Option<Arc<Weights>>,
    project: Project,
    /// The file of the last request, parsed with its cursor.
    edited: Option<Parsed>,
    ledgers: Ledgers,
    upkeep: Upkeep,
    /// What is known from the last list of calls, until a file changes.
    last: Option<LastList>,
    predictor: Option<Predictor>,
    /// The file and cursor at which the predictor stands, until a file changes.
    predicted: Option<(String, Utf16)>,
}

struct LastList {
    request: Request,
    place: Place,
    /// The names of all candidates, best first.
    names: Vec<Name>,
    selects_from_class: bool,
    wish: Wish,
}

impl Engine {
    /// An engine with no file.
    pub fn new(index: Arc<Index>) -> Self {
        Self {
            index,
            weights: None,
            project: Project::default(),
            edited: None,
            ledgers: Ledgers::default(),
            upkeep: Upkeep::default(),
            last: None,
            predictor: None,
            predicted: None,
        }
    }

    /// Ranks with other weights than the built-in ones.
    pub fn with_weights(self, weights: Arc<Weights>) -> Self {
        Self { weights: Some(weights), ..self }
    }

    /// Answers with whatever is counted of the project's other files, and leaves the rest to [`Engine::catch_up`].
    ///
    /// Their classes are known at once all the same. Only their bearing on the order comes later.
    pub fn with_deferred_counts(mut self) -> Self {
        self.upkeep.is_deferred = true;
        self
    }

    /// Counts one more of the files that requests in `path` draw on, and says whether all are counted now.
    pub fn catch_up(&mut self, path: &str) -> Result<bool, Error> {
        let file = self.file(path)?;
        self.upkeep.catch_up(&mut self.ledgers, &self.index.reader(), &self.project, file)
    }

    /// Adds a file to the project, or replaces its text.
    pub fn set_file(&mut self, path: &str, text: String) -> Result<(), Error> {
        if text.len() > MAX_SOURCE_BYTES {
            return Err(Error::TooLarge(path.to_owned()));
        }
        if self.text(path) != Some(&text) {
            let is_new = self.text(path).is_none();
            self.upkeep.note_change(self.project.set(path, text), is_new);
            (self.last, self.predicted) = (None, None);
        }
        Ok(())
    }

    /// Takes a file out of the project.
    pub fn remove_file(&mut self, path: &str) {
        if let Some(file) = self.project.remove(path) {
            self.upkeep.note_change(file, true);
            (self.last, self.predicted) = (None, None);
        }
    }

    /// The text of a file of the project.
    pub fn text(&self, path: &str) -> Option<&str> {
        self.project.id(path).map(|file| self.project.text(file))
    }

    /// The calls that may come next.
    pub fn calls(&mut self, request: &Request) -> Result<CallList, Error> {
        let weights = self.weights.clone();
        let answer = self.at_cursor(request, |context, ledgers| {
            let neighbours = Neighbours::find(context, ledgers);
            let ranked =
                ranking::rank(context, ledgers, &neighbours, weights.as_deref().unwrap_or_else(|| Weights::built_in()));
            // What to render depends on the ranking, so nothing is fetched for it until that is final.
            context.reader.finish(())?;
            let (text, typed) = (context.source().text(), &context.cursor.typed);
            let calls = render::list(context, ledgers, &ranked);
            let list = CallList {
                place: context.place(),
                replace: Span { from: Utf16::from_byte(text, typed.start), to: Utf16::from_byte(text, typed.end) },
                notice: explain::notice(context, &calls),
                words: render::words(context),
                calls,
            };
            let last = LastList {
                request: request.clone(),
                place: list.place,
                names: ranked.iter().map(|(candidate, _)| candidate.name().into()).collect(),
                selects_from_class: matches!(context.position().receiver, Receiver::Class(_)),
                wish: Wish::at(context, &ranked, neighbours),
            };
            Ok((list, last))
        })?;
        let (list, last) = answer.unwrap_or_else(|| {
            let list = CallList { replace: Span { from: request.cursor, to: request.cursor }, ..CallList::default() };
            let last = LastList {
                request: request.clone(),
                place: list.place,
                names: Vec::new(),
                selects_from_class: false,
                wish: Wish::default(),
            };
            (list, last)
        });
        self.last = Some(last);
        Ok(list)
    }

    /// Real methods that begin like the user's, and that make the calls which may come next.
    pub fn examples(&mut self, request: &Request) -> Result<Vec<Example>, Error> {
        if request.options.strategy == Strategy::CloneAdvisor {
            let method = self.generate_method(request, 0)?;
            return self.examples_like(request, &method);
        }
        let wish = self.last_list(request)?.wish.clone();
        self.find_examples(&wish, &request.options)
    }

    /// The same, with a method that was generated at the cursor in place of the user's.
    pub fn examples_like(&mut self, request: &Request, method: &GeneratedMethod) -> Result<Vec<Example>, Error> {
        let wish = Wish { tokens: method.tokens.clone(), ..self.last_list(request)?.wish.clone() };
        self.find_examples(&wish, &request.options)
    }

    /// Real methods that use an API: `java.util.Map#put`, `Map.put`, `new File`, `Files` or `readLine`.
    pub fn examples_of(&self, api: &str, options: &Options) -> Result<Vec<Example>, Error> {
        self.find_examples(&Wish::named(&self.index, api), options)
    }

    /// What the engine understood at a cursor, and whom FOCUS consulted.
    pub fn explain(&mut self, request: &Request) -> Result<Explanation, Error> {
        Ok(self.at_cursor(request, |context, ledgers| Ok(explain::explanation(context, ledgers)))?.unwrap_or_default())
    }

    /// The candidates at a cursor and their features, from which weights are learned.
    pub fn describe(&mut self, request: &Request) -> Result<(Vec<Candidate>, Vec<f32>), Error> {
        let described = |context: &Context, ledgers: &Ledgers| {
            Ok(ranking::describe(context, ledgers, &Neighbours::find(context, ledgers)))
        };
        Ok(self.at_cursor(request, described)?.unwrap_or_default())
    }

    fn find_examples(&self, wish: &Wish, options: &Options) -> Result<Vec<Example>, Error> {
        let reader = self.index.reader();
        reader.finish(examples::find(&reader, wish, options))
    }

    fn file(&self, path: &str) -> Result<FileId, Error> {
        self.project.id(path).ok_or_else(|| Error::UnknownFile(path.to_owned()))
    }

    fn last_list(&mut self, request: &Request) -> Result<&LastList, Error> {
        if self.last.as_ref().is_none_or(|last| last.request != *request) {
            self.calls(request)?;
        }
        Ok(self.last.as_ref().expect("a list of calls is remembered"))
    }

    /// Brings everything up to date and runs `work`, unless the cursor is where no call can stand.
    fn at_cursor<T>(
        &mut self,
        request: &Request,
        work: impl FnOnce(&Context, &Ledgers) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let file = self.file(&request.path)?;
        let text = self.project.text(file);
        let source = Source::new(text, Some(request.cursor.to_byte(text)));
        if source.cursor().is_none() {
            return Ok(None);
        }
        let parsed = &*self.edited.insert(Parsed::new(source, self.edited.as_ref()));
        let reader = self.index.reader();
        let world = World::new(&reader, &self.project, Some((file, parsed)));
        let (site, declaration) = self.upkeep.refresh(&mut self.ledgers, &reader, &self.project, &world, file)?;
        let (Some(site), Some(cursor)) = (&site, parsed.source.cursor()) else { return Ok(None) };
        let variables = Context::variables(&world, site);
        let context = Context {
            world: &world,
            reader: &reader,
            parsed,
            cursor,
            site,
            declaration: &declaration,
            options: &request.options,
            variables,
            recent_names: OnceCell::new(),
        };
        let answer = work(&context, &self.ledgers)?;
        reader.finish(Some(answer))
    }
}
