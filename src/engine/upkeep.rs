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
    /// The file for which the project's ledger is current, and since when.
    current: Option<(FileId, u64)>,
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
        let others = self.current.is_none_or(|(current, _)| current != file).then(|| self.other_files(project, file));
        let stale = others.iter().flatten().filter(|(_, key)| !ledgers.project.has(*key)).collect_vec();
        let summaries = resolve::in_batches(
            reader,
            project,
            &stale.iter().map(|(other, _)| *other).collect_vec(),
            |world, other| {
                Summary::of(reader.index(), &world.parsed(other).source, &resolve::file(world, other).declarations)
            },
        );

        let epoch = self.current.filter(|_| others.is_none()).map_or(self.clock, |(_, since)| since);
        let (parsed, mut keys) = (world.parsed(file), FxHashMap::default());
        let (source, mut seen) = (&parsed.source, FxHashSet::default());
        let cursor = source.cursor().map_or(0, |cursor| cursor.at);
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
        stale.into_iter().zip(summaries).for_each(|((_, key), summary)| ledgers.project.add(*key, summary));
        if let Some(others) = others {
            let wanted: FxHashSet<u64> = others.into_iter().map(|(_, key)| key).collect();
            ledgers.project.retain(|key| wanted.contains(&key));
            self.current = Some((file, epoch));
        }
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
        let key =
            |other| (other, self.changed.get(&other).map_or(0, |&when| when.max(self.regrouped)) << 24 | other as u64);
        nearest.filter(fits).map(key).collect()
    }
}
