//! The declarations that are most like the active one, in the background and in the active project.

use std::cmp::Ordering;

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
        let mut own = Highest::new(FROM_CONTEXT);
        own.offer(0, &overlaps);
        for id in own.places() {
            voters.push(clues, &weights, context[id], clues.shared_by_context[id], [1.0, 0.0, 0.0, 0.0]);
        }
        voters.own_count = voters.declarations.len();

        let background = clues.background;
        let weights = clues.clues.iter().map(|clue| clue.rarity).collect_vec();
        let nearest = clues.closeness.iter().copied().fold(1e-9, f32::max);
        for id in most_overlapping(clues).places() {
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

/// The declarations with the highest rough likeness, which only decides who votes.
fn most_overlapping(clues: &Clues) -> Highest {
    /// How many declarations are summed at a time, so that their sums stay in the cache.
    const BLOCK: usize = 4096;
    let background = clues.background;
    let list = |clue: &Clue| (background.holders(clue.key), clue.rarity * worth(clue.role));
    let mut lists = clues.clues.iter().map(list).collect_vec();
    let mut highest = Highest::new(FROM_BACKGROUND);
    for first in (0..background.declarations.len()).step_by(BLOCK) {
        let mut overlaps = [0.0; BLOCK];
        for (holders, weight) in &mut lists {
            let mut rest = *holders;
            while let Some((&holder, later)) = rest.split_first()
                && let Some(overlap) = overlaps.get_mut(holder as usize - first)
            {
                *overlap += *weight;
                rest = later;
            }
            *holders = rest;
        }
        highest.offer(first, &overlaps);
    }
    highest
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

/// The `count` highest positive values of those that it is offered. Of equals, the earlier is the higher.
struct Highest {
    count: usize,
    kept: Vec<(usize, f32)>,
    to_beat: f32,
}

impl Highest {
    fn new(count: usize) -> Self {
        Self { count, kept: Vec::new(), to_beat: 0.0 }
    }

    /// `first` is the place of the first of `values`.
    fn offer(&mut self, first: usize, values: &[f32]) {
        const RUN: usize = 32;
        for (start, run) in (first..).step_by(RUN).zip(values.chunks(RUN)) {
            // Nearly every run has nothing to offer, and without a branch that is seen many values at a time.
            if !run.iter().fold(false, |any, &value| any | (value > self.to_beat)) {
                continue;
            }
            self.kept.extend((start..).zip(run.iter().copied()).filter(|&(_, value)| value > self.to_beat));
            if self.kept.len() >= 2 * self.count {
                self.to_beat = self.kept.select_nth_unstable_by(self.count - 1, Self::order).1.1;
                self.kept.truncate(self.count);
            }
        }
    }

    /// Their places, highest first.
    fn places(self) -> impl Iterator<Item = usize> {
        self.kept.into_iter().sorted_unstable_by(Self::order).take(self.count).map(|(place, _)| place)
    }

    fn order(a: &(usize, f32), b: &(usize, f32)) -> Ordering {
        b.1.total_cmp(&a.1).then(a.0.cmp(&b.0))
    }
}
