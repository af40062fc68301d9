//! The two strategies.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Field, Methods, Norms, Posting, Profile, Term, inverse_frequency, term_frequency, terms};
use crate::learn::softmax;

/// How much each field of the opening counts in `best`, beside the words of the whole method.
const OPENING_WEIGHTS: [(Field, f32); 4] =
    [(Field::OpeningWord, 1.6), (Field::NameWord, 0.4), (Field::Pair, 1.3), (Field::Prefix, 0.7)];
const WORDS_WEIGHT: f32 = 1.2;
/// That of finding the words of the typed name anywhere in a method.
const NAME_IN_BODY_WEIGHT: f32 = 0.2;

/// How many of the best matches vote on the first place, how fast a vote fades with the score, and what all weigh.
const VOTERS: usize = 30;
const VOTE_TEMPERATURE: f32 = 0.35;
const VOTE_WEIGHT: f32 = 7.0;
/// What a method's vote for itself counts, as if for a fairly similar one.
const OWN_VOTE: f32 = 0.7;
/// Among how many matches the later places are given, and what being just like an earlier one takes off a score.
const CONTENDERS: usize = 100;
const LIKENESS_PENALTY: f32 = 0.3;

/// A method that was found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Match {
    /// Its number.
    pub method: u32,
    /// How well it matches the query: a cosine for Clone-Advisor, and up to 5.4 for `best`.
    pub score: f32,
}

/// The `count` methods nearest to a `generated` one, by the cosine of their TF-IDF vectors (Eq. 2).
pub fn clone_advisor(methods: &impl Methods, generated: &[impl AsRef<str>], count: usize) -> Vec<Match> {
    let mut scores = Scores::new(methods);
    scores.add_cosines(&of_field(&terms(generated), Field::Token), |norms| norms.tokens, 1.0);
    scores.highest(count)
}

/// The `count` methods that the one whose beginning is `typed` is likeliest to resemble.
///
/// The first is the good match that is most like the other good ones. Each later one is a good match that is unlike
/// those before it, since a short beginning leaves open what the method will do.
pub fn best(methods: &impl Methods, typed: &[impl AsRef<str>], count: usize) -> Vec<Match> {
    let terms = terms(typed);
    let mut scores = Scores::new(methods);
    for (field, weight) in OPENING_WEIGHTS {
        scores.add_shares(&of_field(&terms, field), weight);
    }
    let as_word = |(term, _): (Term, u8)| (Term { field: Field::Word, ..term }, 1);
    for (field, weight) in [(Field::Word, WORDS_WEIGHT), (Field::NameWord, NAME_IN_BODY_WEIGHT)] {
        scores.add_cosines(
            &of_field(&terms, field).into_iter().map(as_word).collect_vec(),
            |norms| norms.words,
            weight,
        );
    }
    let matches = scores.highest(count.max(CONTENDERS));
    let profiles: Vec<_> = matches.iter().map(|found| methods.profile(found.method)).collect();
    let mut likeness = vec![0.0_f32; matches.len()];
    let mut chosen = Vec::new();
    let mut next = vote(&matches[..matches.len().min(VOTERS)], &profiles);
    while let Some(place) = next.filter(|_| chosen.len() < count) {
        chosen.push(place);
        for (likeness, profile) in likeness.iter_mut().zip(&profiles) {
            *likeness = likeness.max(profile.similarity(&profiles[place]));
        }
        let worth = |&place: &usize| matches[place].score - LIKENESS_PENALTY * likeness[place];
        next = (0..matches.len()).filter(|place| !chosen.contains(place)).min_by(|a, b| worth(b).total_cmp(&worth(a)));
    }
    chosen.into_iter().map(|place| matches[place]).collect()
}

fn vote(voters: &[Match], profiles: &[Cow<Profile>]) -> Option<usize> {
    let mut says = voters.iter().map(|voter| voter.score / VOTE_TEMPERATURE).collect_vec();
    softmax(&mut says);
    let standing = |candidate: usize| {
        let vote = |voter: usize| {
            if voter == candidate { OWN_VOTE } else { profiles[voter].similarity(&profiles[candidate]).sqrt() }
        };
        voters[candidate].score + VOTE_WEIGHT * (0..voters.len()).map(|voter| says[voter] * vote(voter)).sum::<f32>()
    };
    (0..voters.len()).map(standing).position_min_by(|a, b| b.total_cmp(a))
}

fn of_field(terms: &[(Term, u8)], field: Field) -> Vec<(Term, u8)> {
    terms.iter().copied().filter(|(term, _)| term.field == field).collect()
}

struct Scores<'a, M> {
    methods: &'a M,
    by_method: Vec<f32>,
}

impl<'a, M: Methods> Scores<'a, M> {
    fn new(methods: &'a M) -> Self {
        Self { methods, by_method: vec![0.0; methods.method_count()] }
    }

    /// Adds the cosine between the query's TF-IDF vector and each method's.
    fn add_cosines(&mut self, query: &[(Term, u8)], norm: fn(Norms) -> f32, weight: f32) {
        let lists = self.look_up(query);
        let own = |list: &List| term_frequency(list.count) * list.rarity;
        let query_norm = lists.iter().map(|list| own(list).powi(2)).sum::<f32>().sqrt();
        for list in &lists {
            let factor = weight * own(list) / query_norm * list.rarity;
            for posting in list.postings.iter() {
                let length = norm(self.methods.norms(posting.method)).max(f32::EPSILON);
                self.add(posting.method, factor * term_frequency(posting.count) / length);
            }
        }
    }

    /// Adds the share of the query's terms that each method holds, the rare ones counting more.
    fn add_shares(&mut self, query: &[(Term, u8)], weight: f32) {
        let lists = self.look_up(query);
        let total: f32 = lists.iter().map(|list| list.rarity).sum();
        for list in &lists {
            list.postings.iter().for_each(|posting| self.add(posting.method, weight * list.rarity / total));
        }
    }

    /// The terms that tell methods apart.
    fn look_up(&self, query: &[(Term, u8)]) -> Vec<List<'a>> {
        let list = |&(term, count): &(Term, u8)| {
            let postings = self.methods.postings(term);
            List { count, rarity: inverse_frequency(self.methods.method_count(), postings.len()), postings }
        };
        query.iter().map(list).filter(|list| list.rarity > 0.0).collect()
    }

    fn add(&mut self, method: u32, score: f32) {
        if let Some(sum) = self.by_method.get_mut(method as usize) {
            *sum += score;
        }
    }

    /// Ties go to the earlier method.
    fn highest(self, count: usize) -> Vec<Match> {
        let matches = (0..).zip(self.by_method).map(|(method, score)| Match { method, score });
        let order = |a: &Match, b: &Match| b.score.total_cmp(&a.score).then(a.method.cmp(&b.method));
        matches.filter(|found| found.score > 0.0).k_smallest_by(count, order).collect()
    }
}

struct List<'a> {
    /// How often the query holds the term.
    count: u8,
    rarity: f32,
    postings: Cow<'a, [Posting]>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::advisor::Collection;
    use crate::tokens::stream::stream;

    fn collection(methods: &[&str]) -> Collection {
        Collection::new(methods.iter().map(|method| stream(method)))
    }

    #[test]
    fn cosines_follow_equation_2() {
        let matches = clone_advisor(&collection(&["a a b", "b c", "d", "e"]), &["a", "b", "unknown"], 10);
        let (rare, common) = (4_f32.ln(), 2_f32.ln());
        let (twice, query) = ((1.0 + 2_f32.ln()) * rare, rare.hypot(common).hypot(rare));
        let expected = [
            (twice * rare + common * common) / twice.hypot(common) / query,
            common * common / rare.hypot(common) / query,
        ];
        assert_eq!(matches.iter().map(|found| found.method).collect_vec(), [0, 1]);
        assert!(matches.iter().zip(expected).all(|(found, cosine)| (found.score - cosine).abs() < 1e-6), "{matches:?}");
    }

    #[test]
    fn best_finds_a_method_by_the_words_of_its_opening() {
        let methods = collection(&[
            "int sum(int[] values) { return IntStream.of(values).sum(); }",
            "@Since(2) void fileCopy(File source, File target) { Files.copy(source, target); }",
            "void delete(File file) { file.delete(); }",
        ]);
        let matches = best(&methods, &stream("static boolean copyFile(File from,"), 2);
        assert_eq!(matches.iter().map(|found| found.method).collect_vec(), [1, 2]);
        assert_eq!(best(&methods, &stream(""), 2), []);
    }

    #[test]
    fn of_equal_matches_the_most_typical_comes_first() {
        let opening = "void run() { int a, b, c, d, e, f, g, h, i, j, k, l;";
        let methods =
            ["odd();", "open(); close();", "open(); close(); log();"].map(|body| format!("{opening} {body} }}"));
        let methods = collection(&[&methods[0], &methods[1], &methods[2], "other"]);
        let matches = best(&methods, &stream("void run() {"), 3);
        assert_eq!(matches[0].method, 1, "{matches:?}");
    }
}
