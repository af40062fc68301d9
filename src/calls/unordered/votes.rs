//! Signals from the voters: how much of their weight is behind a candidate, its class and its member's name.

use super::clues::Clues;
use super::key_list::KeyList;
use super::voters::Voters;

/// How many signals there are.
pub const COUNT: usize = 3 * BALLOTS + 5;

/// In how many ways the votes are counted.
const BALLOTS: usize = 6;

/// Each target's share of the votes: of all, of the active project's, of the background's, sharpened, flattened, and
/// divided among each voter's calls.
pub struct Votes {
    sums: Vec<[f32; BALLOTS]>,
    totals: [f32; BALLOTS],
    /// The weight of the best voter for each target, in the active project and in the background.
    best: Vec<[f32; 2]>,
}

impl Votes {
    pub fn count(clues: &Clues, voters: &Voters, weights: &[f32], targets: &KeyList) -> Self {
        let count = targets.keys.len();
        let mut votes =
            Self { sums: vec![[0.0; BALLOTS]; count], totals: [1e-20; BALLOTS], best: vec![[0.0; 2]; count] };
        for (place, (voter, &weight)) in voters.declarations.iter().zip(weights).enumerate() {
            let side = usize::from(place >= voters.own_count);
            let (own, other) = if side == 0 { (weight, 0.0) } else { (0.0, weight) };
            let ballot = [weight, own, other, weight * weight, weight.sqrt(), weight / voter.calls.len() as f32];
            let add = |sums: &mut [f32; BALLOTS]| sums.iter_mut().zip(ballot).for_each(|(sum, vote)| *sum += vote);
            add(&mut votes.totals);
            for target in targets.targets_of(clues.background.lexicon, voter.calls) {
                add(&mut votes.sums[target]);
                votes.best[target][side] = votes.best[target][side].max(weight);
            }
        }
        votes
    }

    pub fn push_signals(&self, places: [usize; 3], row: &mut Vec<f32>) {
        for place in places {
            row.extend(self.sums[place].iter().zip(self.totals).map(|(sum, total)| (sum / total).sqrt()));
        }
        row.extend(self.best[places[0]].map(f32::sqrt));
        row.extend([self.totals[1], self.totals[2], self.totals[3].sqrt()]);
    }
}
