//! The open file as a source of next tokens: what followed the same context, or one of the same shape.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::candidates::{ABSENT, Sources, interpolate, joined};
use super::history::{History, WordId};
use super::search::agrees;

/// Contexts are compared up to this length.
const MAX_MATCH: usize = 16;
/// Shorter contexts of the same shape make no analogy.
const MIN_ANALOGY: usize = 2;
/// How many of the last names are searched for words that a candidate shares.
const RECENT_NAMES: usize = 8;

/// How the places of the file match the cursor's.
#[derive(Default)]
pub struct Cache {
    sightings: FxHashMap<WordId, Sightings>,
    /// Those of all tokens together.
    all: Sightings,
    /// The nearest first.
    recent_names: Vec<WordId>,
}

/// Where a token stands in the file.
#[derive(Clone, Copy, Default)]
struct Sightings {
    /// How often it follows the last 0, 1, 2 and 3 tokens.
    counts: [u32; 4],
    /// The longest context that it shares with the cursor, how often it does, and how far back it last did.
    longest: usize,
    longest_count: u32,
    longest_distance: usize,
    /// How far back it last stood.
    distance: usize,
    /// The weight of all analogies that speak for it, and the length of the longest.
    analogy: f32,
    longest_analogy: usize,
}

impl Cache {
    pub fn new(history: &History) -> Self {
        let (tokens, before_count) = history.cached();
        let context = tokens.iter().rev().take(before_count.min(MAX_MATCH)).copied().collect_vec();
        let shapes = tokens.iter().map(|&token| history.word(token).shape).collect_vec();
        let mut sightings = FxHashMap::<_, Sightings>::with_capacity_and_hasher(tokens.len() / 4, Default::default());
        for (at, &token) in tokens.iter().enumerate() {
            let alike = common_ending(&shapes[..at], &shapes[shapes.len() - context.len()..]);
            let matching = common_ending(&tokens[at - alike..at], tokens);
            sightings.entry(token).or_default().add(matching, tokens.len() - at);
            if alike >= MIN_ANALOGY {
                // After `this.a = a; this.b =` comes `b`: the token that stands where the other place's token did.
                let pairs = || tokens[at - alike..at].iter().rev().zip(&context);
                let counterpart = pairs().find(|pair| *pair.0 == token).map_or(token, |pair| *pair.1);
                let seen = sightings.entry(counterpart).or_default();
                let likeness = alike + pairs().filter(|(theirs, ours)| theirs == ours).count();
                seen.analogy += (1_u64 << (likeness * 2 / 3)) as f32;
                seen.longest_analogy = seen.longest_analogy.max(alike);
            }
        }
        let longest = sightings.values().map(|seen| seen.longest).max().unwrap_or(0);
        let mut all = Sightings { longest, ..Sightings::default() };
        for seen in sightings.values() {
            all.counts = std::array::from_fn(|order| all.counts[order] + seen.counts[order]);
            all.longest_count += if seen.longest == longest { seen.longest_count } else { 0 };
            all.analogy += seen.analogy;
            all.longest_analogy = all.longest_analogy.max(seen.longest_analogy);
        }
        let names = tokens.iter().rev().take(before_count).filter(|&&token| history.word(token).words != 0);
        Self { sightings, all, recent_names: names.take(RECENT_NAMES).copied().collect() }
    }

    /// The tokens that contexts and analogies favour, that are near, and that start as the transformer expects.
    pub fn proposals(&self, sources: &Sources, history: &History) -> Vec<WordId> {
        let agreeing = self.sightings.iter().filter(|(word, _)| agrees(&history.word(**word).text, sources.typed));
        let agreeing = agreeing.collect_vec();
        let best = |count: usize, score: &dyn Fn(WordId, &Sightings) -> f32| {
            let scores = agreeing.iter().map(|&(&word, seen)| (score(word, seen), seen.distance, word));
            let order = |a: &(f32, usize, _), b: &(f32, usize, _)| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1));
            scores.filter(|scored| scored.0 > 0.0).k_largest_by(count, order).map(|best| best.2)
        };
        let expected = |word, _: &_| {
            let pieces = &history.word(word).pieces;
            sources.search.filter(|_| pieces.len() > 1).map_or_default(|search| search.bound(pieces).1)
        };
        let near_words = self.recent_names.iter().take(2).fold(0, |bits, &name| bits | history.word(name).words);
        itertools::chain!(
            best(8, &|_, seen| self.probability(seen)),
            best(4, &|_, seen| seen.analogy),
            best(8, &expected),
            best(8, &|word, _| f32::from(history.word(word).words != 0)),
            best(4, &|word, _| covered(history.word(word).words, near_words)),
        )
        .collect()
    }

    pub fn features(&self, word: Option<WordId>, history: &History) -> [f32; 20] {
        let all = &self.all;
        let own = word.and_then(|word| self.sightings.get(&word)).map_or([ABSENT; 12], |seen| {
            let share = |order: usize| seen.counts[order] as f32 / all.counts[order] as f32;
            [
                self.probability(seen),
                seen.counts[0] as f32,
                seen.counts[1] as f32,
                share(1),
                share(2),
                share(3),
                self.count_at_longest(seen) as f32 / all.longest_count as f32,
                seen.longest as f32,
                seen.longest_distance as f32,
                seen.distance as f32,
                seen.analogy / all.analogy,
                seen.longest_analogy as f32,
            ]
        });
        let kinship = word.map_or([ABSENT; 4], |word| self.kinship(word, history));
        let place = [all.longest as f32, all.longest_count as f32, all.counts[1] as f32, all.longest_analogy as f32];
        joined(&[&own, &kinship, &place])
    }

    /// How much of its words `word` shares with the last names, itself apart.
    fn kinship(&self, word: WordId, history: &History) -> [f32; 4] {
        let own = history.word(word).words;
        let others = || self.recent_names.iter().map(|&name| if name == word { 0 } else { history.word(name).words });
        let of_last = |count: usize| covered(own, others().take(count).fold(0, |bits, words| bits | words));
        let nearest = others().position(|words| own != 0 && words == own).map_or(ABSENT, |place| place as f32);
        [of_last(1), of_last(3), of_last(RECENT_NAMES), nearest]
    }

    fn probability(&self, seen: &Sightings) -> f32 {
        let alone = 0.5 * seen.counts[0] as f32 / self.all.counts[0] as f32 + 0.5 / (seen.distance + 10) as f32;
        let longest = (self.all.longest > 3).then(|| (self.count_at_longest(seen), self.all.longest_count));
        seen.counts.into_iter().zip(self.all.counts).skip(1).chain(longest).fold(alone, interpolate)
    }

    fn count_at_longest(&self, seen: &Sightings) -> u32 {
        if seen.longest == self.all.longest { seen.longest_count } else { 0 }
    }
}

impl Sightings {
    fn add(&mut self, matching: usize, distance: usize) {
        self.counts.iter_mut().take(matching + 1).for_each(|count| *count += 1);
        self.distance = distance;
        if matching >= self.longest {
            self.longest_count = if matching > self.longest { 1 } else { self.longest_count + 1 };
            (self.longest, self.longest_distance) = (matching, distance);
        }
    }
}

fn common_ending<T: PartialEq>(first: &[T], second: &[T]) -> usize {
    first.iter().rev().zip(second.iter().rev()).take_while(|(first, second)| first == second).count()
}

/// The share of the bits of `words` that `by` has too.
fn covered(words: u128, by: u128) -> f32 {
    if words & by == 0 { 0.0 } else { (words & by).count_ones() as f32 / words.count_ones() as f32 }
}
