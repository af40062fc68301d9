//! Keeps what was worked out from an input, with what it asked of the catalog.
//!
//! An entry holds while those answers stay the same, so a change to one library redoes only its clients.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use nextcall::Name;
use nextcall::catalog::{Catalog, Class};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::cli::files::{create_folder, replace};

pub struct Cache {
    folder: PathBuf,
    /// Another build of the program may extract other facts.
    program: u64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Question {
    Class(Name),
    Namesakes(Name),
}

impl Cache {
    pub fn open(cache_folder: &Path) -> Result<Self> {
        let folder = cache_folder.join("facts");
        create_folder(&folder)?;
        Ok(Self { folder, program: xxh3_64(env!("EXTRACTOR_HASH").as_bytes()) })
    }

    /// The entry `name` if it was made from `fingerprint` and the catalog still agrees, or else what `make` gives.
    pub fn get<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        fingerprint: &str,
        catalog: &dyn Catalog,
        make: impl FnOnce(&dyn Catalog) -> Result<T>,
    ) -> Result<T> {
        let path = self.folder.join(format!("{:016x}", xxh3_64(name.as_bytes())));
        let version = xxh3_64(fingerprint.as_bytes()) ^ self.program;
        if let Some(value) = fs::read(&path).ok().and_then(|bytes| read(&bytes, version, catalog)) {
            return Ok(value);
        }
        let witness = Witness { catalog, questions: Mutex::default() };
        let value = make(&witness)?;
        let questions = witness.questions.into_inner().expect("no thread panics while it holds the lock");
        let answers: Vec<_> = questions.into_iter().map(|question| (answer(catalog, &question), question)).collect();
        let mut bytes = postcard::to_vec(&(version, answers, &value))?;
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        replace(&path, &bytes)?;
        Ok(value)
    }
}

fn read<T: DeserializeOwned>(bytes: &[u8], version: u64, catalog: &dyn Catalog) -> Option<T> {
    let (body, _) = bytes.split_last_chunk().filter(|(body, checksum)| xxh3_64(body).to_le_bytes() == **checksum)?;
    let (_, rest) = postcard::take_from_bytes::<u64>(body).ok().filter(|(written, _)| *written == version)?;
    let (answers, rest) = postcard::take_from_bytes::<Vec<(u64, Question)>>(rest).ok()?;
    answers
        .iter()
        .all(|(given, question)| *given == answer(catalog, question))
        .then(|| postcard::from_bytes(rest).ok())?
}

fn answer(catalog: &dyn Catalog, question: &Question) -> u64 {
    let bytes = match question {
        Question::Class(name) => postcard::to_vec(&catalog.class(name)),
        Question::Namesakes(name) => postcard::to_vec(&catalog.namesakes(name)),
    };
    xxh3_64(&bytes.unwrap_or_default())
}

/// A catalog that notes what it is asked.
struct Witness<'a> {
    catalog: &'a dyn Catalog,
    questions: Mutex<BTreeSet<Question>>,
}

impl Witness<'_> {
    fn note(&self, question: Question) {
        self.questions.lock().expect("no thread panics while it holds the lock").insert(question);
    }
}

impl Catalog for Witness<'_> {
    fn class(&self, name: &str) -> Option<Arc<Class>> {
        self.note(Question::Class(name.into()));
        self.catalog.class(name)
    }

    fn namesakes(&self, simple_name: &str) -> Vec<(Name, u32)> {
        self.note(Question::Namesakes(simple_name.into()));
        self.catalog.namesakes(simple_name)
    }
}
