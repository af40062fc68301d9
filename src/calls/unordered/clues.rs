//! A query as keys, and which of them each declaration of the active project shares.

use super::key_list::{KeyList, Subset};
use super::lexicon::{Key, Role};
use super::{Background, Declaration, Query};
use crate::calls::focus;

/// One key of the active declaration.
pub struct Clue {
    pub key: Key,
    pub role: Role,
    /// Its inverse frequency in the background.
    pub rarity: f32,
    /// How many declarations of the context have it.
    pub in_context: f32,
}

/// What is known of a query before any candidate is.
pub struct Clues<'a> {
    pub background: &'a Background<'a>,
    pub query: &'a Query<'a>,
    pub clues: Vec<Clue>,
    /// What each declaration of the context shares with the active one.
    pub shared_by_context: Vec<Subset>,
    /// Eq. 1 for each project of the background.
    pub closeness: Vec<f32>,
    /// The length of that vector, kept above zero.
    pub closeness_norm: f32,
    keys: KeyList,
}

impl<'a> Clues<'a> {
    pub fn new(background: &'a Background, query: &'a Query) -> Self {
        let lexicon = background.lexicon;
        let keys = KeyList::new(lexicon.keys(query.name, &query.calls));
        let clue = |&key: &Key| Clue { key, role: lexicon.role(key), rarity: background.rarity(key), in_context: 0.0 };
        let clues = keys.keys.iter().map(clue).collect();
        let similarities = focus::project_similarities(&background.matrix, &query.term_frequencies());
        let closeness: Vec<f32> = similarities.into_iter().map(|similarity| similarity as f32).collect();
        let closeness_norm = (closeness.iter().map(|value| value * value).sum::<f32>() + 1e-9).sqrt();
        let mut this =
            Self { background, query, clues, shared_by_context: Vec::new(), closeness, closeness_norm, keys };
        this.shared_by_context = query.context.iter().map(|&declaration| this.shared_with(declaration)).collect();
        for place in this.shared_by_context.iter().flat_map(|shared| shared.places()) {
            this.clues[place].in_context += 1.0;
        }
        this
    }

    pub fn shared_with(&self, declaration: Declaration) -> Subset {
        self.keys.intersection(self.background.lexicon.keys(declaration.name, declaration.calls))
    }
}
