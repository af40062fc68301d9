//! N-gram counts of a corpus, pruned to a size. They need no training, and several add up.
//!
//! A context is known by a 32-bit hash alone, so the counts hold no run of tokens that could be read back.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::Name;

/// The lengths of the contexts that are counted.
pub(super) const ORDERS: [usize; 6] = [1, 2, 3, 4, 6, 10];
/// Of a larger corpus, evenly spaced files are counted. This bounds time and memory.
const MAX_TOKENS: usize = 10_000_000;
const MAX_FOLLOWERS: usize = 64;
/// What a follower takes as postcard, on average, with its share of contexts and token texts.
const BYTES_PER_FOLLOWER: usize = 8;

/// How often tokens occur, alone and after contexts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Counts {
    /// In alphabetical order, each with its count.
    tokens: Vec<(Name, u32)>,
    /// In order of their keys.
    contexts: Vec<Context>,
    /// For each context in turn: a place in `tokens` and a count, the commonest first.
    followers: Vec<(u32, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Context {
    key: u32,
    /// Pruned followers included.
    total: u32,
    followers_end: u32,
}

/// What [`Counts::new`] leaves out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pruning {
    /// The most bytes that the counts take as postcard.
    pub bytes: usize,
}

impl Pruning {
    /// Keeps everything.
    pub const NONE: Self = Self { bytes: usize::MAX };
    /// What fits the download beside the weights.
    pub const SHIPPED: Self = Self { bytes: 1_800_000 };
}

impl Counts {
    /// Counts `files`, each a [`stream`](super::stream::stream) of tokens.
    pub fn new<T: AsRef<str>>(files: &[impl AsRef<[T]>], pruning: Pruning) -> Self {
        let token_count: usize = files.iter().map(|file| file.as_ref().len()).sum();
        let corpus = Corpus::new(files.iter().map(AsRef::as_ref).step_by(token_count.div_ceil(MAX_TOKENS).max(1)));
        let mut grams = corpus.grams();
        let mut room = pruning.bytes / BYTES_PER_FOLLOWER;
        loop {
            if room < grams.len() {
                grams.select_nth_unstable_by(room, |a, b| b.worth.total_cmp(&a.worth).then(a.order().cmp(&b.order())));
                grams.truncate(room);
            }
            let counts = corpus.assemble(&mut grams);
            if grams.is_empty() || pruning.bytes == usize::MAX || counts.bytes() <= pruning.bytes {
                return counts;
            }
            room = (grams.len() as f64 * 0.97 * pruning.bytes as f64 / counts.bytes() as f64) as usize;
        }
    }

    /// How often the context with this key occurs, and its commonest followers.
    pub(super) fn after(&self, key: u32) -> Option<(u32, impl Iterator<Item = (&Name, u32)>)> {
        let place = self.contexts.binary_search_by_key(&key, |context| context.key).ok()?;
        let start = place.checked_sub(1).map_or_default(|previous| self.contexts[previous].followers_end);
        let context = self.contexts[place];
        let followers = self.followers[start as usize..context.followers_end as usize].iter();
        Some((context.total, followers.map(|&(token, count)| (&self.tokens[token as usize].0, count))))
    }

    /// The tokens that start with `prefix`, in order and with their counts.
    pub(super) fn starting_with(&self, prefix: &str) -> &[(Name, u32)] {
        let rest = &self.tokens[self.tokens.partition_point(|(token, _)| token.as_str() < prefix)..];
        &rest[..rest.partition_point(|(token, _)| token.starts_with(prefix))]
    }

    pub(super) fn count(&self, token: &str) -> u32 {
        self.tokens.binary_search_by_key(&token, |(token, _)| token).map_or_default(|place| self.tokens[place].1)
    }

    fn bytes(&self) -> usize {
        postcard::serialized_size(self).expect("counts are plain data")
    }
}

pub(super) fn token_hash(token: &str) -> u64 {
    xxh3_64(token.as_bytes())
}

/// The key of the context of `order` tokens, given the hashes of the tokens before a place, the nearest first.
pub(super) fn context_key(before: impl ExactSizeIterator<Item = u64>, order: usize) -> Option<u32> {
    let mix = |key: u64, hash: u64| (key.rotate_left(23) ^ hash).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (before.len() >= order).then(|| (before.take(order).fold(0, mix) >> 32) as u32)
}

struct Corpus<'a> {
    vocabulary: Vec<(&'a str, u32)>,
    /// Places in `vocabulary`.
    files: Vec<Vec<u32>>,
}

struct Gram {
    key: u32,
    token: u32,
    count: u32,
    total: u32,
    worth: f32,
}

impl Gram {
    fn order(&self) -> impl Ord + use<> {
        (self.key, Reverse(self.count), self.token, self.total)
    }
}

impl<'a> Corpus<'a> {
    fn new<T: AsRef<str> + 'a>(files: impl Iterator<Item = &'a [T]> + Clone) -> Self {
        let mut numbers = FxHashMap::<&str, u32>::default();
        files.clone().flatten().for_each(|token| *numbers.entry(token.as_ref()).or_default() += 1);
        let vocabulary = numbers.drain().sorted_unstable().collect_vec();
        numbers.extend(vocabulary.iter().map(|&(token, _)| token).zip(0..));
        let files = files.map(|file| file.iter().map(|token| numbers[token.as_ref()]).collect()).collect();
        Self { vocabulary, files }
    }

    /// An n-gram is worth what it adds to the next shorter one (Stolcke, 1998), once for each file that holds it.
    fn grams(&self) -> Vec<Gram> {
        let hashes = self.vocabulary.iter().map(|(token, _)| token_hash(token)).collect_vec();
        let token_count: usize = self.files.iter().map(Vec::len).sum();
        let share = |&token: &u32| self.vocabulary[token as usize].1 as f32 / token_count as f32;
        let mut shares = self.files.iter().map(|file| file.iter().map(share).collect_vec()).collect_vec();
        let mut grams = Vec::new();
        for order in ORDERS {
            let mut places = Vec::with_capacity(token_count);
            for (file, tokens) in (0_u32..).zip(&self.files) {
                for (at, &token) in tokens.iter().enumerate() {
                    let key = context_key(tokens[..at].iter().rev().map(|&token| hashes[token as usize]), order);
                    places.extend(key.map(|key| (u64::from(key) << 32 | u64::from(token), file, at as u32)));
                }
            }
            places.sort_unstable();
            for context in places.chunk_by(|a, b| a.0 >> 32 == b.0 >> 32) {
                for gram in context.chunk_by(|a, b| a.0 == b.0) {
                    let (key_and_token, file, at) = gram[0];
                    let shorter = shares[file as usize][at as usize];
                    let share = (gram.len() as f32 + shorter) / (context.len() + 1) as f32;
                    gram.iter().for_each(|&(_, file, at)| shares[file as usize][at as usize] = share);
                    let files = gram.chunk_by(|a, b| a.1 == b.1).count();
                    let worth = (files as f32 - 0.9) * ((share / shorter).ln().max(0.0) + 0.05) * share.sqrt();
                    let (key, token) = ((key_and_token >> 32) as u32, key_and_token as u32);
                    grams.push(Gram { key, token, count: gram.len() as u32, total: context.len() as u32, worth });
                }
            }
        }
        grams
    }

    fn assemble(&self, grams: &mut [Gram]) -> Counts {
        grams.sort_unstable_by_key(Gram::order);
        let mut counts = Counts::default();
        let mut is_used = vec![false; self.vocabulary.len()];
        for context in grams.chunk_by(|a, b| a.key == b.key) {
            for gram in context.iter().take(MAX_FOLLOWERS) {
                counts.followers.push((gram.token, gram.count));
                is_used[gram.token as usize] = true;
            }
            let Gram { key, total, .. } = context[0];
            counts.contexts.push(Context { key, total, followers_end: counts.followers.len() as u32 });
        }
        let mut places = Vec::new();
        for (&(token, count), is_used) in self.vocabulary.iter().zip(is_used) {
            places.push(counts.tokens.len() as u32);
            counts.tokens.extend(is_used.then(|| (token.into(), count)));
        }
        counts.followers.iter_mut().for_each(|(token, _)| *token = places[*token as usize]);
        counts
    }
}

/// Like things side by side and small numbers, which is what variable-length integers and gzip reward.
#[derive(Serialize, Deserialize)]
struct Stored {
    tokens: Vec<(Name, u32)>,
    key_gaps: Vec<u32>,
    totals: Vec<u32>,
    follower_counts: Vec<u8>,
    followers: Vec<u32>,
    counts: Vec<u32>,
}

impl From<Counts> for Stored {
    fn from(Counts { tokens, contexts, followers }: Counts) -> Self {
        let neighbours =
            || [Context { key: 0, total: 0, followers_end: 0 }].into_iter().chain(contexts.iter().copied());
        let difference =
            |(a, b): (Context, Context)| (b.key - a.key, b.total, (b.followers_end - a.followers_end) as u8);
        let (key_gaps, totals, follower_counts) = neighbours().tuple_windows().map(difference).multiunzip();
        let (followers, counts) = followers.into_iter().unzip();
        Self { tokens, key_gaps, totals, follower_counts, followers, counts }
    }
}

impl TryFrom<Stored> for Counts {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let add = |last: &mut Context, (gap, total, followers): (u32, u32, u8)| {
            let followers_end = last.followers_end.checked_add(followers.into())?;
            *last = Context { key: last.key.checked_add(gap)?, total, followers_end };
            Some(*last)
        };
        let context_count = stored.key_gaps.len();
        let contexts = itertools::izip!(stored.key_gaps, stored.totals, stored.follower_counts);
        let contexts = contexts.scan(Context { key: 0, total: 0, followers_end: 0 }, add).collect_vec();
        let (tokens, followers) = (stored.tokens, stored.followers.into_iter().zip(stored.counts).collect_vec());
        let is_whole = contexts.len() == context_count
            && contexts.last().map_or_default(|last| last.followers_end as usize) == followers.len()
            && followers.iter().all(|&(token, _)| (token as usize) < tokens.len())
            && tokens.iter().all(|(token, _)| !token.is_empty());
        is_whole.then_some(Self { tokens, contexts, followers }).ok_or("the token counts are corrupt")
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn followers(counts: &Counts, context: &[&str]) -> Option<(u32, String)> {
        let key = context_key(context.iter().rev().map(|token| token_hash(token)), context.len())?;
        let (total, followers) = counts.after(key)?;
        Some((total, followers.map(|(token, count)| format!("{token}:{count}")).join(" ")))
    }

    #[test]
    fn followers_come_commonest_first_and_keep_their_total_when_pruned() {
        let files = [["a", "b", "z"], ["a", "b", "z"], ["a", "b", "c"]];
        assert_eq!(followers(&Counts::new(&files, Pruning::NONE), &["a", "b"]), Some((3, "z:2 c:1".into())));
        let pruned = (0..400).map(|bytes| followers(&Counts::new(&files, Pruning { bytes }), &["a", "b"]));
        let mut kept = pruned.flatten().peekable();
        assert_eq!(kept.peek(), Some(&(3, "z:2".into())));
        assert!(kept.all(|(total, _)| total == 3));
    }

    proptest! {
        #[test]
        fn counts_fit_their_size_and_survive_storage(files in vec(vec("[a-e]{1,2}", 0..60), 0..6), bytes in 10..4000_usize) {
            let counts = Counts::new(&files, Pruning { bytes });
            let stored = postcard::to_vec(&counts).unwrap();
            prop_assert!(stored.len() <= bytes);
            prop_assert_eq!(postcard::from_bytes::<Counts>(&stored).unwrap(), counts);
        }
    }
}
