//! The tokens that the transformer, the counts and the file propose, and the features by which the gate weighs them.
//!
//! No feature names a token, so one gate serves any counts.

use itertools::Itertools;

use super::cache::Cache;
use super::counts::Counts;
use super::grams::Grams;
use super::history::{History, WordId};
use super::search::Search;
use super::stream::is_meta;
use super::vocabulary::Vocabulary;
use crate::java::lexer::is_name_part;

pub const FEATURE_COUNT: usize = 45;
/// Stands for a feature of a source that is absent.
pub const ABSENT: f32 = f32::NAN;

/// What is known at one place.
pub struct Sources<'a> {
    pub search: Option<&'a Search>,
    pub counts: &'a [&'a Counts],
    pub use_cache: bool,
    pub typed: &'a str,
}

/// Tokens that may come next.
pub struct Candidates {
    pub words: Vec<WordId>,
    /// A row for each of `words`, and a last one for all other tokens together.
    pub features: Vec<f32>,
}

impl Candidates {
    pub fn new(sources: &Sources, history: &mut History, vocabulary: &Vocabulary) -> Self {
        let cache = if sources.use_cache { Cache::new(history) } else { Cache::default() };
        let grams = Grams::new(sources.counts, history);
        let mut words = cache.proposals(sources, history);
        let searched = sources.search.into_iter().flat_map(|search| search.tokens.iter().take(12));
        // The transformer can make a name of any start, so it may not where the file has one that starts alike.
        let is_in_file = words.iter().any(|&word| history.word(word).text.starts_with(sources.typed));
        let is_plausible = |token: &&str| match sources.typed {
            "" => true,
            _ if is_in_file => vocabulary.split(token).len() == 1,
            _ => is_meta(token) || token.chars().all(is_name_part),
        };
        let searched = searched.filter_map(|path| str::from_utf8(&path.text).ok()).filter(is_plausible);
        words.extend(searched.chain(grams.proposals(sources)).map(|token| history.intern(token, vocabulary)));
        words.sort_unstable_by_key(|&word| &history.word(word).text);
        words.dedup();

        let mut weights = Vec::new();
        let mut rows = Vec::new();
        for &word in &words {
            let (seen, counted) = (cache.features(Some(word), history), grams.features(Some(&history.word(word).text)));
            weights.push(seen[0].max(0.0) + counted[0].max(0.0) + 1e-9);
            rows.push((seen, counted));
        }
        rows.push((cache.features(None, history), grams.features(None)));
        let expected = transformer_features(sources.search, &words, &weights, history);

        let previous = history.before().next_back().map_or(ABSENT, |word| f32::from(word.kind as u8));
        let place = [previous, sources.typed.len() as f32, history.before().len() as f32];
        let mut features = Vec::with_capacity(rows.len() * FEATURE_COUNT);
        for (row, ((seen, counted), expected)) in rows.into_iter().zip(expected).enumerate() {
            let token = words.get(row).map(|&word| history.word(word));
            let own = token
                .map_or([ABSENT; 2], |token| [f32::from(token.kind as u8), f32::from(token.text == sources.typed)]);
            features.extend(itertools::chain!(expected, seen, counted, own, place));
        }
        Self { words, features }
    }
}

/// Tokens that share a beginning which the search did not follow divide its probability by their `weights`.
fn transformer_features(
    search: Option<&Search>,
    words: &[WordId],
    weights: &[f32],
    history: &History,
) -> Vec<[f32; 5]> {
    let Some(search) = search else { return vec![[ABSENT; 5]; words.len() + 1] };
    let bound = |&word: &WordId| {
        let pieces = &history.word(word).pieces;
        let (seen, probability) = search.bound(pieces);
        (&pieces[..seen], pieces.len() - seen, probability / search.mass.max(f32::MIN_POSITIVE))
    };
    let bounds = words.iter().map(bound).collect_vec();
    let estimate = |(&(beginning, unseen, bound), weight): (&(_, usize, f32), &f32)| {
        let rivals: f32 = bounds.iter().zip(weights).filter(|(other, _)| other.0 == beginning).map(|pair| pair.1).sum();
        if unseen == 0 { bound } else { 0.5 * bound * weight / rivals }
    };
    let estimates = bounds.iter().zip(weights).map(estimate).collect_vec();
    let best = estimates.iter().copied().fold(0.0, f32::max);
    let rest = (1.0 - estimates.iter().sum::<f32>()).max(0.0);
    let row = |(&(_, unseen, bound), &estimate): (&(_, usize, f32), &f32)| {
        [estimate, estimate / best, bound, unseen as f32, best]
    };
    bounds.iter().zip(&estimates).map(row).chain([[rest, rest / best, ABSENT, ABSENT, best]]).collect()
}

/// A token's probability after a longer context, given that after a shorter one.
pub fn interpolate(shorter: f32, (count, total): (u32, u32)) -> f32 {
    let doubt = (total as f32).sqrt().max(1.0);
    (count as f32 + doubt * shorter) / (total as f32 + doubt)
}

pub fn joined<const LENGTH: usize>(parts: &[&[f32]]) -> [f32; LENGTH] {
    parts.iter().copied().flatten().copied().collect_array().expect("the parts fill the row")
}
