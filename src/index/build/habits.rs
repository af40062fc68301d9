//! Learns how each API is usually written, by a vote of the projects.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::{Corpus, CorpusProject};
use crate::calls::ratings::ApiId;
use crate::index::Habits;
use crate::index::facts::Habit;

const MAX_OVERLOADS: usize = 4;
const MAX_PREDECESSORS: usize = 24;
/// The builder's own code shows the style that they want.
const FAVOURED_VOTES: f32 = 4.0;

struct Vote {
    api: ApiId,
    habit: Habit<ApiId>,
    /// Summed over projects, the share of a project's calls that show the habit.
    share: f32,
    projects: u32,
}

pub fn learn(corpus: &Corpus) -> Vec<(ApiId, Habits)> {
    let mut votes: Vec<Vote> = corpus.projects.par_iter().flat_map_iter(votes).collect();
    votes.par_sort_by(|a, b| (a.api, &a.habit).cmp(&(b.api, &b.habit)));
    let votes = votes.into_iter().coalesce(|a, b| match (a.api, &a.habit) == (b.api, &b.habit) {
        true => Ok(Vote { share: a.share + b.share, projects: a.projects + b.projects, ..a }),
        false => Err((a, b)),
    });
    votes.collect_vec().chunk_by_mut(|a, b| a.api == b.api).map(|votes| (votes[0].api, elect(votes))).collect()
}

fn votes(project: &CorpusProject) -> Vec<Vote> {
    let mut counts: BTreeMap<(ApiId, Habit<ApiId>), u32> = BTreeMap::new();
    let mut calls: BTreeMap<ApiId, u32> = BTreeMap::new();
    for (artifact, ids) in &project.artifacts {
        for ((api, habit), count) in &artifact.facts.habits {
            let api = ids[*api as usize];
            *counts.entry((api, habit.clone().map(|other| ids[other as usize]))).or_default() += count;
            *calls.entry(api).or_default() += if let Habit::Overload(_) = habit { *count } else { 0 };
        }
    }
    let weight = if project.is_favoured { FAVOURED_VOTES } else { 1.0 };
    let vote =
        |((api, habit), count)| Vote { share: weight * count as f32 / calls[&api] as f32, api, habit, projects: 1 };
    counts.into_iter().map(vote).collect()
}

fn elect(votes: &mut [Vote]) -> Habits {
    votes.sort_by(|a, b| b.share.total_cmp(&a.share));
    let overloads = || {
        votes.iter().filter_map(|vote| {
            if let Habit::Overload(overload) = vote.habit { Some((overload, vote.share)) } else { None }
        })
    };
    let voters: f32 = overloads().map(|(_, share)| share).sum();
    let has_one_user = votes.iter().all(|vote| vote.projects == 1);
    let commonest = overloads().next().unwrap_or_default();
    let mut habits = Habits {
        overloads: overloads().take(MAX_OVERLOADS).map(|(overload, _)| overload).collect(),
        ..Habits::default()
    };
    // The strongest vote comes last, and stays.
    for Vote { habit, share, projects, .. } in votes.iter().rev() {
        match habit {
            Habit::Form(form) => habits.form = *form,
            Habit::Variable(name) if *projects > 1 || *share > 1.0 => habits.variable = name.clone(),
            Habit::Holder(field) if *share > voters / 4.0 => habits.holder = Some(*field),
            Habit::Constant(overload, index, constant) if *overload == commonest.0 && *share > commonest.1 / 2.0 => {
                habits.constants.push((*index, constant.clone()));
            }
            Habit::After(previous) if *projects > 1 || has_one_user => habits.after.push((*previous, *projects)),
            _ => {}
        }
    }
    habits.after.sort_by_key(|&(previous, projects)| (std::cmp::Reverse(projects), previous));
    habits.after.truncate(MAX_PREDECESSORS);
    habits
}
