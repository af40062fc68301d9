//! Keeps the engine's project equal to the workspace: the open documents, and the files on disk for the rest.

use std::collections::VecDeque;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::thread;

use crossbeam_channel::{Receiver, Select};
use gen_lsp_types::Uri;
use nextcall::answer::Request;
use nextcall::text::{MAX_SOURCE_BYTES, Utf16};
use nextcall::{Engine, Error};
use rustc_hash::FxHashMap;

use super::listing::{self, Listing, is_java, name_of, real_path};
use crate::cli::files::read_source;

/// How many files are read in one step: about a millisecond's worth.
const FILES_IN_A_STEP: usize = 16;

pub struct Workspace {
    pub engine: Engine,
    pub documents: FxHashMap<Uri, Document>,
    folders: Vec<PathBuf>,
    on_disk: Listing,
    /// The files of which the engine may have another text than the disk.
    stale: VecDeque<String>,
    /// The listing that another thread is making.
    scan: Option<Receiver<Listing>>,
    /// Whether the disk may have changed since the last scan began.
    needs_scan: bool,
    /// The document that the next request is likeliest to be about.
    focus: Option<Uri>,
    /// Whether the engine has yet to resolve that document and to count its neighbours.
    is_cold: bool,
}

/// A file that is open in the editor. Its text is kept even when it is too large for the engine, as it may shrink.
pub struct Document {
    /// Its name in the engine.
    pub name: String,
    pub text: String,
}

impl Workspace {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine: engine.with_deferred_counts(),
            documents: FxHashMap::default(),
            folders: Vec::new(),
            on_disk: Listing::default(),
            stale: VecDeque::new(),
            scan: None,
            needs_scan: false,
            focus: None,
            is_cold: false,
        }
    }

    pub fn change_folders(&mut self, added: &[Uri], removed: &[Uri]) {
        let removed: Vec<PathBuf> = removed.iter().filter_map(real_path).collect();
        self.folders.retain(|folder| !removed.contains(folder));
        self.folders.extend(added.iter().filter_map(real_path));
        self.rescan();
    }

    /// Looks for changes that nobody has reported.
    pub fn rescan(&mut self) {
        self.needs_scan = self.scan.is_some();
        self.scan.get_or_insert_with(|| {
            let (folders, (sender, receiver)) = (self.folders.clone(), crossbeam_channel::bounded(1));
            thread::spawn(move || sender.send(listing::list(&folders, Path::new(""))).is_ok());
            receiver
        });
    }

    /// Takes in that files or folders were made, changed or deleted. A few files are in before the next answer.
    pub fn note_changes(&mut self, uris: &[Uri]) {
        let paths: Vec<PathBuf> = uris.iter().filter_map(real_path).collect();
        if paths.len() > FILES_IN_A_STEP || !paths.iter().all(|path| is_java(path)) {
            return self.rescan();
        }
        for path in paths {
            let name = name_of(&path);
            self.on_disk.remove(&name);
            self.on_disk.extend(listing::list(&self.folders, &path));
            self.reload(&name);
        }
        // A scan that is under way may have passed these files before they changed.
        self.needs_scan |= self.scan.is_some();
    }

    pub fn open(&mut self, uri: Uri, text: String) -> Result<(), Error> {
        let name = real_path(&uri).map_or_else(|| uri.to_string(), |path| name_of(&path));
        self.documents.insert(uri.clone(), Document { name, text });
        self.edit(&uri, |_| {})
    }

    /// Fails when the edit makes the document too large, and not again while it stays so.
    pub fn edit(&mut self, uri: &Uri, change: impl FnOnce(&mut String)) -> Result<(), Error> {
        let Some(Document { name, text }) = self.documents.get_mut(uri) else { return Ok(()) };
        let length = text.len();
        change(text);
        let is_known_to_be_large = length > MAX_SOURCE_BYTES && self.focus.as_ref() == Some(uri);
        let outcome = self.engine.set_file(name, text.clone()).inspect_err(|_| self.engine.remove_file(name));
        self.look_at(uri);
        if is_known_to_be_large { Ok(()) } else { outcome }
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(document) = self.documents.remove(uri) {
            self.reload(&document.name);
            self.focus.take_if(|focus| focus == uri);
            self.note_changes(std::slice::from_ref(uri));
        }
    }

    pub fn look_at(&mut self, uri: &Uri) {
        if self.focus.as_ref() != Some(uri) {
            (self.focus, self.is_cold) = (Some(uri.clone()), true);
        }
    }

    /// Does a small step of what is left to do, or waits for the scan or `interruption`. False if nothing is left.
    pub fn work<T>(&mut self, interruption: &Receiver<T>) -> bool {
        if self.read_some() || self.warm_up() {
            return true;
        }
        let Some(scan) = &self.scan else { return false };
        let mut either = Select::new();
        let (scanned, _) = (either.recv(scan), either.recv(interruption));
        either.ready() == scanned
    }

    /// Gives the engine a few of the files that have changed on disk, if there are any.
    pub fn read_some(&mut self) -> bool {
        match self.scan.as_ref().map(Receiver::try_recv) {
            Some(Ok(listing)) => self.take_listing(listing),
            Some(Err(error)) if error.is_disconnected() => self.scan = None,
            _ => {}
        }
        let names: Vec<String> = self.stale.drain(..self.stale.len().min(FILES_IN_A_STEP)).collect();
        names.iter().for_each(|name| self.reload(name));
        !names.is_empty()
    }

    fn take_listing(&mut self, listing: Listing) {
        let before = std::mem::replace(&mut self.on_disk, listing);
        let changed = self.on_disk.iter().filter(|&(name, stamp)| before.get(name) != Some(stamp));
        let gone = before.iter().filter(|(name, _)| !self.on_disk.contains_key(*name));
        self.stale.extend(changed.chain(gone).map(|(name, _)| name.clone()));
        self.scan = None;
        if self.needs_scan {
            self.rescan();
        }
    }

    fn reload(&mut self, name: &str) {
        if self.documents.values().any(|document| document.name == name) {
            return;
        }
        let outcome =
            self.on_disk.contains_key(name).then(|| Ok(self.engine.set_file(name, read_source(File::open(name)?)?)?));
        if let Some(Err::<(), anyhow::Error>(error)) = &outcome {
            eprintln!("skipped {name}: {error}");
        }
        if !matches!(outcome, Some(Ok(()))) {
            self.engine.remove_file(name);
        }
        self.is_cold = true;
    }

    /// Does what the first request in the focused document would otherwise have to. Its failures can wait for that one.
    fn warm_up(&mut self) -> bool {
        let Some(Document { name, text }) = self.focus.as_ref().and_then(|uri| self.documents.get(uri)) else {
            return false;
        };
        if std::mem::take(&mut self.is_cold) {
            let after_a_statement = Utf16::from_byte(text, text.rfind(");").map_or_default(|at| at + 2));
            let request = Request { path: name.clone(), cursor: after_a_statement, options: Default::default() };
            return self.engine.calls(&request).is_ok();
        }
        self.engine.catch_up(name).is_ok_and(|is_done| !is_done)
    }
}
