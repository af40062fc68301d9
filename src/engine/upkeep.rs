//! Keeps the ledgers in step with the files, resolving only what has changed.
//!
//! A method of the open file is redone when its text or the file's outline changes. Another file is redone when its
//! own text changes, or when any file comes or goes; an edit elsewhere can leave its counts, never its types, stale.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Error;
use crate::calls::ledger::{Ledgers, Summary};
use crate::index::Reader;
use crate::java::facts::{Declaration, Site};
use crate::java::{FileId, Project, World, resolve};

/// How much of the project's other files is counted, the nearest first.
const MAX_COUNTED_BYTES: usize = 2_000_000;

#[derive(Default)]
pub struct Upkeep {
    /// Counts every change.
    clock: u64,
    /// When each file last changed.
    changed: FxHashMap<FileId, u64>,
    /// When a file last came or went.
    regrouped: u64,
    /// The file for which the project's ledger is current once the next two lists are empty, and since when.
    current: Option<(FileId, u64)>,
    /// The files that the ledger lacks, each with its key, the nearest last.
    uncounted: Vec<(FileId, u64)>,
    /// The keys that it should no longer have.
    outdated: Vec<u64>,
    /// Whether requests leave those lists to [`Upkeep::catch_up`].
    pub is_deferred: bool,
}

impl Upkeep {
    pub fn note_change(&mut self, file: FileId, came_or_went: bool) {
        self.clock += 1;
        self.changed.insert(file, self.clock);
        if came_or_went {
            self.regrouped = self.clock;
        }
        self.current.take_if(|(current, _)| came_or_went || *current != file);
    }

    /// Updates both ledgers for a request in `file`, and gives what surrounds its cursor.
    pub fn refresh(
        &mut self,
        ledgers: &mut Ledgers,
        reader: &Reader,
        project: &Project,
        world: &World,
        file: FileId,
    ) -> Result<(Option<Site>, Declaration), Error> {
        let epoch = self.turn_to(ledgers, project, file);
        let most = if self.is_deferred { 0 } else { usize::MAX };
        let summaries = self.summarise(reader, project, most);

        let (parsed, mut keys) = (world.parsed(file), FxHashMap::default());
        let (source, mut seen) = (&parsed.source, FxHashSet::default());
        let cursor = source.cursor().map_or_default(|cursor| cursor.at);
        let resolved = resolve::declarations(world, file, &mut |tokens| {
            let holds_cursor = tokens.contains(&cursor);
            let salt =
                parsed.fingerprint ^ epoch.rotate_left(32) ^ u64::from(if holds_cursor { cursor + 1 } else { 0 });
            let hash = xxh3_64_with_seed(source.text()[source.bytes(tokens.clone())].as_bytes(), salt);
            let key = (0..).map(|repeat| hash.wrapping_add(repeat)).find(|&key| seen.insert(key)).unwrap_or(hash);
            keys.insert(tokens.start, key);
            holds_cursor || !ledgers.file.has(key)
        });

        // What was resolved without some shard is wrong, and must not be kept.
        reader.finish(())?;
        self.count(ledgers, summaries, most);
        ledgers.file.retain(|key| seen.contains(&key));
        for declaration in &resolved.declarations {
            if let Some(&key) = keys.get(&declaration.tokens.start).filter(|&&key| !ledgers.file.has(key)) {
                ledgers.file.add(key, Summary::of(reader.index(), source, [declaration]));
            }
        }
        let around = resolved
            .declarations
            .into_iter()
            .filter(|declaration| declaration.tokens.contains(&cursor))
            .min_by_key(|declaration| declaration.tokens.len());
        let start = resolved.site.as_ref().map_or(cursor, |site| site.position.statement);
        Ok((resolved.site, around.unwrap_or(Declaration { tokens: start..cursor + 1, ..Declaration::default() })))
    }

    /// Counts one more of the files beside `file`, and says whether that was the last.
    pub fn catch_up(
        &mut self,
        ledgers: &mut Ledgers,
        reader: &Reader,
        project: &Project,
        file: FileId,
    ) -> Result<bool, Error> {
        self.turn_to(ledgers, project, file);
        let summaries = reader.finish(self.summarise(reader, project, 1))?;
        self.count(ledgers, summaries, 1);
        Ok(self.uncounted.is_empty() && self.outdated.is_empty())
    }

    /// Works out how the project's ledger must change for `file`, and gives the time since which that holds.
    fn turn_to(&mut self, ledgers: &Ledgers, project: &Project, file: FileId) -> u64 {
        if let Some((_, since)) = self.current.filter(|&(current, _)| current == file) {
            return since;
        }
        let others = self.other_files(project, file);
        let wanted: FxHashSet<u64> = others.iter().map(|&(_, key)| key).collect();
        self.outdated = ledgers.project.keys().filter(|key| !wanted.contains(key)).collect();
        self.uncounted = others.into_iter().rev().filter(|&(_, key)| !ledgers.project.has(key)).collect();
        self.current = Some((file, self.clock));
        self.clock
    }

    /// Resolves the nearest uncounted files.
    fn summarise(&self, reader: &Reader, project: &Project, most: usize) -> Vec<Summary> {
        let files = self.uncounted.iter().rev().take(most).map(|&(file, _)| file).collect_vec();
        resolve::in_batches(reader, project, &files, |world, file| {
            Summary::of(reader.index(), &world.parsed(file).source, &resolve::file(world, file).declarations)
        })
    }

    /// Adds what [`Upkeep::summarise`] gave, and takes out at most `most` outdated files.
    fn count(&mut self, ledgers: &mut Ledgers, summaries: Vec<Summary>, most: usize) {
        let counted = self.uncounted.drain(self.uncounted.len() - summaries.len()..).rev();
        counted.zip(summaries).for_each(|((_, key), summary)| ledgers.project.add(key, summary));
        self.outdated.drain(self.outdated.len().saturating_sub(most)..).for_each(|key| ledgers.project.remove(key));
    }

    /// The files to count beside `file`, each with its key in the ledger.
    fn other_files(&self, project: &Project, file: FileId) -> Vec<(FileId, u64)> {
        let shared = |other| {
            project.path(other).split('/').zip(project.path(file).split('/')).take_while(|(a, b)| a == b).count()
        };
        let nearest = project
            .ids()
            .filter(|&other| other != file)
            .sorted_by_cached_key(|&other| (Reverse(shared(other)), project.path(other)));
        let mut room = MAX_COUNTED_BYTES;
        let fits = |&other: &FileId| room.checked_sub(project.text(other).len()).map(|left| room = left).is_some();
        let key = |other| {
            (other, self.changed.get(&other).map_or_default(|&when| when.max(self.regrouped)) << 24 | other as u64)
        };
        nearest.filter(fits).map(key).collect()
    }
}
