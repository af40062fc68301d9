//! The corpus counts as a source of next tokens.

use itertools::Itertools;

use super::candidates::{ABSENT, Sources, interpolate, joined};
use super::counts::{Counts, ORDERS};
use super::history::History;
use super::search::agrees;
use crate::Name;

/// What the counts know of the contexts before the cursor.
pub struct Grams<'a> {
    layers: &'a [&'a Counts],
    /// For each of the [`ORDERS`]: the context's total, and each layer's followers.
    contexts: [(u32, Vec<(&'a Name, u32)>); ORDERS.len()],
    /// How many of the last long contexts the counts have seen: many, if they hold a file like this one.
    familiarity: f32,
}

impl<'a> Grams<'a> {
    pub fn new(layers: &'a [&'a Counts], history: &History) -> Self {
        let find = |back, order| {
            history
                .context_key(back, order)
                .into_iter()
                .flat_map(|key| layers.iter().filter_map(move |layer| layer.after(key)))
        };
        let contexts = ORDERS.map(|order| {
            find(0, order).fold((0_u32, Vec::new()), |(sum, mut all), (total, followers)| {
                all.extend(followers);
                (sum.saturating_add(total), all)
            })
        });
        let is_known = |back: &usize| find(back * 5, ORDERS[ORDERS.len() - 1]).next().is_some();
        Self { layers, contexts, familiarity: (1..=10).filter(is_known).count() as f32 }
    }

    /// The followers of the longest contexts, and the commonest ways to finish what is typed or expected.
    pub fn proposals(&self, sources: &Sources) -> Vec<&'a str> {
        let followers = self.contexts.iter().rev().flat_map(|(_, followers)| {
            followers
                .iter()
                .filter(|(token, _)| agrees(token, sources.typed))
                .k_largest_by_key(6, |follower| follower.1)
        });
        let mut proposals = followers.map(|(token, _)| token.as_str()).unique().take(10).collect_vec();
        let beginnings = sources.search.into_iter().flat_map(|search| search.beginnings.iter().take(2));
        let beginnings = beginnings.filter_map(|path| str::from_utf8(&path.text).ok());
        for prefix in beginnings.chain([sources.typed]).filter(|prefix| prefix.len() >= sources.typed.len().max(1)) {
            let tokens = self.layers.iter().flat_map(|layer| layer.starting_with(prefix));
            proposals.extend(tokens.k_largest_by_key(2, |token| token.1).map(|(token, _)| token.as_str()));
        }
        proposals
    }

    pub fn features(&self, token: Option<&Name>) -> [f32; 15] {
        let totals = self.contexts.each_ref().map(|context| context.0);
        let longest = totals.iter().rposition(|&total| total > 0);
        let Some(longest) = longest else { return [ABSENT; 15] };
        let own = token.map_or([ABSENT; 10], |token| {
            let counts = self.contexts.each_ref().map(|(_, followers)| {
                followers
                    .iter()
                    .filter(|follower| follower.0 == token)
                    .fold(0, |sum, follower| follower.1.saturating_add(sum))
            });
            let alone: f32 = self.layers.iter().map(|layer| layer.count(token) as f32).sum();
            let shares: [f32; ORDERS.len()] = std::array::from_fn(|order| counts[order] as f32 / totals[order] as f32);
            let own_longest = counts.iter().rposition(|&count| count > 0).map_or(ABSENT, |order| order as f32);
            let probability = counts.into_iter().zip(totals).fold(alone.min(1e4) * 1e-7, interpolate);
            joined(&[&[probability, alone, own_longest, shares[longest]], &shares])
        });
        let (total, followers) = &self.contexts[longest];
        let kept = followers.iter().map(|follower| follower.1 as f32).sum::<f32>() / *total as f32;
        joined(&[&own, &[longest as f32, *total as f32, followers.len() as f32, kept, self.familiarity]])
    }
}
