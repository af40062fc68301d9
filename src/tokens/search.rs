//! From the transformer's pieces to whole tokens: a best-first search that follows only the likeliest beginnings.

use itertools::Itertools;

use super::stream::{NUMBER, SPELLINGS};
use super::transformer::Reader;
use super::vocabulary::{MARKERS, NUMBER_PIECE, Piece, SPELLING_PIECES, Vocabulary};

/// Each beginning that is followed costs a step of the transformer.
const MAX_FOLLOWED: usize = 4;
/// A beginning is followed if it has this share of the probability.
const MIN_FOLLOWED_SHARE: f32 = 0.08;
/// How many of the pieces that can come next are kept.
const BRANCHES: usize = 14;

/// The first pieces of a token, or all of them.
pub struct Path {
    pieces: Vec<Piece>,
    pub text: Vec<u8>,
    pub probability: f32,
}

/// What the transformer expects at one place.
#[derive(Default)]
pub struct Search {
    /// Whole tokens, the likeliest first.
    pub tokens: Vec<Path>,
    /// Beginnings that were not followed, the likeliest first.
    pub beginnings: Vec<Path>,
    /// The probability of all tokens that agree with what is typed, as far as the search can tell.
    pub mass: f32,
    /// The share of [`NUMBER`] that each of the [`SPELLINGS`] has.
    pub spellings: [f32; SPELLINGS.len()],
    /// For each followed beginning, the empty one first: the probability of it and then each piece.
    followed: Vec<(Vec<Piece>, Vec<f32>)>,
}

impl Search {
    /// Looks for the tokens after `text` that start with `typed`. `text` is left as it was.
    pub fn new(reader: &mut Reader, vocabulary: &Vocabulary, text: &mut Vec<Piece>, typed: &str) -> Self {
        let mut first = reader.probabilities(text, MARKERS);
        let mut search = Self { spellings: fold_spellings(&mut first, typed), ..Self::default() };
        search.branch(Path { pieces: Vec::new(), text: Vec::new(), probability: 1.0 }, first, vocabulary, typed);
        for _ in 0..MAX_FOLLOWED {
            if search.beginnings.first().is_none_or(|best| best.probability < MIN_FOLLOWED_SHARE * search.mass) {
                break;
            }
            let path = search.beginnings.remove(0);
            text.extend(&path.pieces);
            let mut next = reader.probabilities(text, 0..SPELLING_PIECES.end);
            text.truncate(text.len() - path.pieces.len());
            next.iter_mut().for_each(|probability| *probability *= path.probability);
            search.branch(path, next, vocabulary, typed);
        }
        search
    }

    /// How many of the first `pieces` the search has seen, and their probability, which bounds the token's.
    pub fn bound(&self, pieces: &[Piece]) -> (usize, f32) {
        let is_on_the_way = |path: &[Piece]| path.len() < pieces.len() && pieces.iter().zip(path).all(|(a, b)| a == b);
        // A beginning is followed after its own beginnings, so the last is the longest.
        let nearest = self.followed.iter().rfind(|(path, _)| is_on_the_way(path));
        nearest.map_or((0, 0.0), |(path, next)| (path.len() + 1, next[usize::from(pieces[path.len()])]))
    }

    fn branch(&mut self, path: Path, next: Vec<f32>, vocabulary: &Vocabulary, typed: &str) {
        let untyped = typed.as_bytes().get(path.text.len()..).unwrap_or_default();
        let agrees = |piece| {
            untyped.is_empty() || vocabulary.can_spell(piece, untyped) || piece == NUMBER_PIECE && path.text.is_empty()
        };
        let floor = if untyped.is_empty() { path.probability * 1e-6 } else { 0.0 };
        let branches =
            (0..).zip(&next).filter(|&(piece, &probability)| probability > floor && agrees(piece)).collect_vec();
        self.mass += branches.iter().map(|branch| branch.1).sum::<f32>();
        self.mass -= if path.pieces.is_empty() { 0.0 } else { path.probability };
        for (piece, &probability) in branches.into_iter().k_largest_by(BRANCHES, |a, b| a.1.total_cmp(b.1)) {
            let (pieces, text) = ([&path.pieces[..], &[piece]].concat(), [&path.text, vocabulary.text(piece)].concat());
            let paths = if vocabulary.ends_token(piece) { &mut self.tokens } else { &mut self.beginnings };
            let place = paths.partition_point(|other| other.probability >= probability);
            paths.insert(place, Path { pieces, text, probability });
        }
        // Subtraction loses what is small beside the beginning's own probability.
        self.mass = self.mass.max(self.tokens.iter().chain(&self.beginnings).map(|path| path.probability).sum());
        self.followed.push((path.pieces, next));
    }
}

/// Whether a text that holds `token` can start with `typed`.
pub fn agrees(token: &str, typed: &str) -> bool {
    token.starts_with(typed) || token == NUMBER && SPELLINGS.iter().any(|spelling| spelling.starts_with(typed))
}

/// Moves the probability of the spellings that start with `typed` to [`NUMBER`], and gives their shares of it.
pub fn fold_spellings(probabilities: &mut [f32], typed: &str) -> [f32; SPELLINGS.len()] {
    let mut take = |piece: Piece, text: &str| {
        let probability = std::mem::take(&mut probabilities[usize::from(piece)]);
        if text.starts_with(typed) { probability } else { 0.0 }
    };
    let spelled = std::array::from_fn(|place| take(SPELLING_PIECES.start + place as Piece, SPELLINGS[place]));
    let total = take(NUMBER_PIECE, NUMBER) + spelled.iter().sum::<f32>();
    probabilities[usize::from(NUMBER_PIECE)] = total;
    spelled.map(|probability| probability / total.max(f32::MIN_POSITIVE))
}
