//! The declarations that are most like the active one, in the background and in the active project.

use itertools::Itertools;

use super::Declaration;
use super::clues::{Clue, Clues};
use super::key_list::Subset;
use super::lexicon::{ROLES, Role};

/// How many declarations of the background vote.
const FROM_BACKGROUND: usize = 150;
/// How many of the active project do.
const FROM_CONTEXT: usize = 50;

/// How many numbers describe a voter.
pub const TRAITS: usize = 2 * ROLES + 14;

/// Similar declarations, with what decides how much each one's vote is worth.
pub struct Voters<'a> {
    pub declarations: Vec<Declaration<'a>>,
    /// The first this many are the active project's.
    pub own_count: usize,
    /// [`TRAITS`] numbers for each.
    pub traits: Vec<f32>,
}

impl<'a> Voters<'a> {
    pub fn find(clues: &Clues<'a>) -> Self {
        let mut voters = Self { declarations: Vec::new(), own_count: 0, traits: Vec::new() };
        let context = clues.query.context;

        // What all of the active project has, such as its package, tells no more than a common word.
        let local_rarity = |clue: &Clue| 1.0 - clue.in_context.ln_1p() / (context.len() as f32 + 4.0).ln();
        let weights = clues.clues.iter().map(|clue| clue.rarity * local_rarity(clue)).collect_vec();
        let overlap =
            |shared: &Subset| shared.places().map(|place| weights[place] * worth(clues.clues[place].role)).sum();
        let overlaps = clues.shared_by_context.iter().map(overlap).map(|overlap: f32| overlap + 1e-6).collect_vec();
        for id in highest(&overlaps, FROM_CONTEXT) {
            voters.push(clues, &weights, context[id], clues.shared_by_context[id], [1.0, 0.0, 0.0, 0.0]);
        }
        voters.own_count = voters.declarations.len();

        let background = clues.background;
        let weights = clues.clues.iter().map(|clue| clue.rarity).collect_vec();
        let nearest = clues.closeness.iter().copied().fold(1e-9, f32::max);
        for id in highest(&background_overlaps(clues), FROM_BACKGROUND) {
            let (declaration, owners) = (background.declarations[id], &background.owners[id]);
            let similarity = owners.iter().map(|&owner| clues.closeness[owner as usize]).fold(0.0, f32::max);
            let origin = [0.0, (owners.len() as f32).ln() / 3.0, similarity.sqrt(), similarity / nearest];
            voters.push(clues, &weights, declaration, clues.shared_with(declaration), origin);
        }
        voters
    }

    fn push(&mut self, clues: &Clues, weights: &[f32], declaration: Declaration<'a>, shared: Subset, origin: [f32; 4]) {
        let (mut all, mut common, mut count) = ([1e-6; ROLES], [0.0f32; ROLES], [0.0; ROLES]);
        for (clue, weight) in clues.clues.iter().zip(weights) {
            all[clue.role as usize] += weight;
        }
        for place in shared.places() {
            common[clues.clues[place].role as usize] += weights[place];
            count[clues.clues[place].role as usize] += 1.0;
        }
        let (size, asked) = (declaration.calls.len() as f32, clues.query.calls.len() as f32);
        let shared_calls = count[Role::Call as usize];
        if shared_calls >= size {
            // It has nothing to put forward.
            return;
        }
        let lexicon = clues.background.lexicon;
        let (symbol, active) = (lexicon.symbol(declaration.name), lexicon.symbol(clues.query.name));
        let precision = |role: Role, of: &[u32]| count[role as usize] / of.len().max(1) as f32;
        self.declarations.push(declaration);
        self.traits.extend(common.iter().zip(all).map(|(common, all)| common / all));
        self.traits.extend(common.map(f32::ln_1p));
        self.traits.extend(origin);
        self.traits.extend([
            size.ln() / 2.0,
            (size / 5.0).min(1.0),
            asked.ln_1p() - 1.0,
            f32::from(shared_calls == asked),
            shared_calls / (size + asked - shared_calls),
            precision(Role::MemberWord, &symbol.member_words),
            precision(Role::ClassWord, &symbol.class_words),
            f32::from(symbol.parameters == active.parameters),
            f32::from(symbol.member_words.first() == active.member_words.first()),
            f32::from(symbol.class_words.last() == active.class_words.last()),
        ]);
    }
}

/// A rough likeness of every declaration, which only decides who votes.
fn background_overlaps(clues: &Clues) -> Vec<f32> {
    let background = clues.background;
    let mut overlaps = vec![0.0; background.declarations.len()];
    for clue in &clues.clues {
        let weight = clue.rarity * worth(clue.role);
        for &holder in background.holders(clue.key) {
            overlaps[holder as usize] += weight;
        }
    }
    overlaps
}

/// Words come many to a name, and say much the same as it does.
fn worth(role: Role) -> f32 {
    match role {
        Role::Call => 2.0,
        Role::CallWord | Role::CallPackage | Role::Package => 0.25,
        Role::MemberWord | Role::ClassWord | Role::CallMember => 0.6,
        Role::Name | Role::Signature | Role::Member | Role::Parameter | Role::Class | Role::CallClass => 1.0,
    }
}

/// The places of the `count` highest positive values, highest first.
fn highest(values: &[f32], count: usize) -> Vec<usize> {
    let order = |a: &usize, b: &usize| values[*b].total_cmp(&values[*a]).then(a.cmp(b));
    let mut kept = Vec::new();
    let mut to_beat = 0.0;
    for (place, &value) in values.iter().enumerate() {
        if value > to_beat {
            kept.push(place);
            if kept.len() == 2 * count {
                to_beat = values[*kept.select_nth_unstable_by(count - 1, order).1];
                kept.truncate(count);
            }
        }
    }
    kept.sort_unstable_by(order);
    kept.truncate(count);
    kept
}
