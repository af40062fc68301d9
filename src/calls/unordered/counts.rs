//! Signals from counts: how often a candidate goes with each clue, in the background and in the active project.

use super::clues::Clues;
use super::key_list::KeyList;
use super::lexicon::{ANY, ROLES, Role};
use crate::calls::ratings::{ApiId, Ratings};

/// How many signals there are, of the background and of the active project together.
pub const COUNT: usize = (2 * ROLES + 19) + (ROLES + 9);

/// How often the background's declarations make `call`, given each clue.
pub fn push_background_signals(clues: &Clues, call: ApiId, row: &mut Vec<f32>) {
    let background = clues.background;
    let all = background.table(ANY);
    for (level, target) in background.lexicon.targets(call).into_iter().enumerate() {
        let prior = (all.weight(target) + 0.1) / (all.total + 1.0);
        let (mut highest, mut lift) = ([0.0f32; ROLES], [0.0; ROLES]);
        let mut of_calls = Vec::new();
        for clue in &clues.clues {
            let table = background.table(clue.key);
            let share = (table.weight(target) + prior) / (table.total + 1.0);
            highest[clue.role as usize] = highest[clue.role as usize].max(share);
            lift[clue.role as usize] += (0.7 * share / prior + 0.3).ln() / 8.0;
            if level == 0 && clue.role == Role::Call {
                of_calls.push((share, table.weight(target) / (all.weight(target) + 1.0)));
            }
        }
        row.push(prior.ln() / 4.0 + 1.5);
        if level == 0 {
            row.extend(highest.map(f32::sqrt));
            row.extend(lift);
            let count = of_calls.len().max(1) as f32;
            row.push((of_calls.iter().map(|pair| pair.0).sum::<f32>() / count).sqrt());
            row.push(of_calls.iter().map(|pair| pair.1).fold(0.0, f32::max).sqrt());
        } else {
            for side in [0..Role::Call as usize, Role::Call as usize..ROLES] {
                row.push(highest[side.clone()].iter().copied().fold(0.0, f32::max).sqrt());
                row.push(lift[side].iter().sum::<f32>() / 3.0);
            }
        }
    }
    let [call_key, class_key, _] = background.lexicon.targets(call);
    row.push((all.weight(call_key) / (all.weight(class_key) + 1.0)).sqrt());
    let (mut users, mut near, mut nearest) = (0.0f32, 0.0, 0.0f32);
    for (project, _) in background.matrix.users(call) {
        let closeness = clues.closeness[project as usize];
        users += 1.0;
        near += closeness * closeness;
        nearest = if closeness > nearest { closeness } else { nearest };
    }
    row.extend([users.ln_1p() / 3.0, near.sqrt() / clues.closeness_norm, nearest.sqrt()]);
    let rarest = clues.clues.iter().filter(|clue| clue.role == Role::Call).map(|clue| clue.rarity).fold(0.0, f32::max);
    row.extend([rarest, (clues.query.calls.len() as f32).ln_1p() - 1.0]);
}

/// How many declarations of the active project have each target: in all, and with each clue.
pub struct ContextCounts {
    alone: Vec<f32>,
    with_clue: Vec<f32>,
}

impl ContextCounts {
    pub fn count(clues: &Clues, targets: &KeyList) -> Self {
        let (count, width) = (targets.keys.len(), clues.clues.len());
        let mut counts = Self { alone: vec![0.0; count], with_clue: vec![0.0; count * width] };
        for (declaration, shared) in clues.query.context.iter().zip(&clues.shared_by_context) {
            for target in targets.targets_of(clues.background.lexicon, declaration.calls) {
                counts.alone[target] += 1.0;
                shared.places().for_each(|clue| counts.with_clue[target * width + clue] += 1.0);
            }
        }
        counts
    }

    pub fn push_signals(&self, clues: &Clues, call: ApiId, places: [usize; 3], row: &mut Vec<f32>) {
        let context = clues.query.context;
        let mut highest = [0.0f32; ROLES];
        let mut backwards = 0.0f32;
        for (clue, &count) in clues.clues.iter().zip(&self.with_clue[places[0] * clues.clues.len()..]) {
            highest[clue.role as usize] = highest[clue.role as usize].max(count / (clue.in_context + 1.0));
            if clue.role == Role::Call {
                backwards = backwards.max(count / (self.alone[places[0]] + 1.0));
            }
        }
        row.extend(highest);
        row.extend(places.map(|place| self.alone[place].ln_1p() / 2.0));
        row.extend(places.map(|place| self.alone[place] / (context.len() as f32 + 1.0)));
        row.extend([
            backwards,
            (context.len() as f32).ln_1p() / 3.0,
            f32::from(context.iter().any(|other| other.name == call)),
        ]);
    }
}
