//! Real methods to go with a list of calls: Code Builder's, and a choice that reads better.

mod similar;
mod wish;

use itertools::Itertools;

use self::similar::are_alike;
pub use self::wish::Wish;
use crate::advisor::{self, Strategy};
use crate::answer::{Example, Highlight, Options, Ranker, Span};
use crate::calls::focus;
use crate::calls::ratings::ApiId;
use crate::catalog::Flags;
use crate::index::{Advice, ExampleId, Index, Listing, PINNED, Quotation, Reader};
use crate::java::lexer::{self, Kind};
use crate::text::Utf16Counter;

/// How many of the next calls are asked for their examples.
const ASKED: usize = 5;
/// How many of the method's tokens are searched for. Each may cost a fetch.
const MAX_QUERY_TOKENS: usize = 48;
/// How many of the next calls are highlighted.
const HIGHLIGHTED: usize = 8;

/// The examples for a wish, best first.
pub fn find(reader: &Reader, wish: &Wish, options: &Options) -> Vec<Example> {
    let chosen = match options.ranker {
        _ if options.strategy == Strategy::CloneAdvisor && !wish.tokens.is_empty() => {
            by_clone_advisor(reader, wish, options)
        }
        Ranker::Focus if !wish.neighbours.is_empty() => by_code_builder(reader, wish, options),
        _ => by_next_calls(reader, wish, options),
    };
    // All texts are asked for before any is judged, so that they are fetched together.
    let quotations = chosen.into_iter().filter_map(|id| reader.quotation(id)).collect_vec();
    let mut shown: Vec<&Quotation> = Vec::new();
    for quotation in quotations.into_iter().filter(|quotation| options.insecure || !quotation.is_insecure) {
        if shown.len() < options.examples && !shown.iter().any(|other| are_alike(&other.code, &quotation.code)) {
            shown.push(quotation);
        }
    }
    shown.into_iter().map(|quotation| example(reader.index(), quotation, wish)).collect()
}

/// The paper's way: the declarations of the nearest projects that are most like the top N calls, by Jaccard.
fn by_code_builder(reader: &Reader, wish: &Wish, options: &Options) -> Vec<ExampleId> {
    let wanted = wish.next.iter().take(options.calls).map(|&(api, _)| api).collect_vec();
    let matches = focus::build_code(reader, &wish.neighbours, &wanted, spare(options), |project, row| {
        reader.is_quoted((project, row as u32))
    });
    matches.iter().map(|found| (found.neighbour.project, found.row as u32)).collect()
}

/// The paper's way: the methods most like a generated one, by TF-IDF.
fn by_clone_advisor(reader: &Reader, wish: &Wish, options: &Options) -> Vec<ExampleId> {
    let advice = Advice::new(reader);
    let matches = advisor::clone_advisor(&advice, &wish.tokens, spare(options));
    matches.iter().filter_map(|found| Some(advice.listing(found.method)?.id)).collect()
}

/// The methods that begin most like the user's, each with its likeness from 0 to 1.
fn by_opening<'a>(reader: &'a Reader, wish: &Wish) -> Vec<(&'a Listing, f32)> {
    const TOP_SCORE: f32 = 5.4;
    if wish.tokens.is_empty() {
        return Vec::new();
    }
    let advice = Advice::new(reader);
    let matches = advisor::best(&advice, &wish.tokens[..wish.tokens.len().min(MAX_QUERY_TOKENS)], ASKED);
    matches.iter().filter_map(|found| Some((advice.listing(found.method)?, found.score / TOP_SCORE))).collect()
}

/// Picks the example that is likeliest to hold the next call, and then those that add most to it.
fn by_next_calls(reader: &Reader, wish: &Wish, options: &Options) -> Vec<ExampleId> {
    let total: f32 = wish.next.iter().map(|(_, score)| score).sum::<f32>().max(f32::MIN_POSITIVE);
    let mut worth = wish.next.iter().map(|&(api, score)| (api, score / total)).collect_vec();
    let listed =
        wish.next.iter().take(ASKED).map(|(api, _)| api).chain(wish.made.first()).flat_map(|&api| reader.listings(api));
    let alike = by_opening(reader, wish);
    let listed = listed.chain(alike.iter().map(|&(listing, _)| listing));
    let is_allowed = |listing: &&Listing| {
        let is_released = |release| listing.apis.iter().all(|&api| reader.index().traits(api).since <= release);
        (options.insecure || !listing.is_insecure) && options.release.is_none_or(is_released)
    };
    let holds = |listing: &Listing, api: &ApiId| listing.apis.binary_search(api).is_ok();
    // A call that the user has made says the more, the fewer projects make it and the later it was made.
    let rarity =
        |api| 1.0 - (reader.index().traits(api).users as f32 / (reader.index().project_count() + 1) as f32).sqrt();
    let made = wish.made.iter().zip(2..).take(12).map(|(&api, age)| (api, rarity(api) / age as f32)).collect_vec();
    let made_total = made.iter().map(|(_, weight)| weight).sum::<f32>() + 0.1;
    let fit = |listing: &Listing| {
        let shared: f32 = made.iter().filter(|(api, _)| holds(listing, api)).map(|(_, weight)| weight).sum();
        let is_deprecated =
            listing.apis.iter().any(|&api| reader.index().traits(api).flags.contains(Flags::DEPRECATED));
        let likeness = alike.iter().find(|(other, _)| other.id == listing.id).map_or_default(|(_, likeness)| *likeness);
        let is_pinned = listing.quality == PINNED && wish.next.first().is_some_and(|(api, _)| holds(listing, api));
        0.5 * shared / made_total
            + 0.8 * likeness * likeness
            + 0.005 * f32::from(listing.quality.min(100))
            + 10.0 * f32::from(is_pinned)
            - 0.15 * f32::from(is_deprecated)
    };
    let mut pool =
        listed.filter(is_allowed).unique_by(|listing| listing.id).map(|listing| (listing, fit(listing))).collect_vec();
    let mut chosen = Vec::new();
    while chosen.len() < spare(options) {
        let value = |&(listing, fit): &(&Listing, f32)| {
            fit + worth.iter().filter(|(api, _)| holds(listing, api)).map(|(_, worth)| worth).sum::<f32>()
        };
        let Some(best) = pool.iter().map(value).position_min_by(|a, b| b.total_cmp(a)) else { break };
        let (listing, _) = pool.remove(best);
        worth.iter_mut().filter(|(api, _)| holds(listing, api)).for_each(|(_, worth)| *worth *= 0.7);
        for (other, fit) in &mut pool {
            *fit -= 0.1 * f32::from(other.id.0 == listing.id.0) + 0.2 * f32::from(other.apis == listing.apis);
        }
        chosen.push(listing.id);
    }
    chosen
}

/// A few more than are shown, as some may turn out alike.
fn spare(options: &Options) -> usize {
    if options.examples == 0 { 0 } else { options.examples.saturating_add(2) }
}

fn example(index: &Index, quotation: &Quotation, wish: &Wish) -> Example {
    let tokens =
        lexer::tokens(&quotation.code).filter(|token| !matches!(token.kind, Kind::Comment | Kind::Stray)).collect_vec();
    let mut offsets = Utf16Counter::new(&quotation.code);
    let highlight = |&(at, api): &(u32, ApiId)| {
        let is_suggested = |count| wish.next.iter().take(count).any(|(next, _)| *next == api);
        let next = is_suggested(1) || is_suggested(HIGHLIGHTED) && !wish.made.contains(&api);
        let first = tokens.get(at as usize).filter(|_| next || wish.made.contains(&api))?;
        let last = tokens.get(at as usize + 1).filter(|_| first.text(&quotation.code) == "new").unwrap_or(first);
        let span = Span { from: offsets.at(first.start as usize), to: offsets.at(last.end as usize) };
        Some(Highlight { span, api: index.api(api)?.to_string(), next })
    };
    Example {
        code: quotation.code.clone(),
        project: quotation.artifact.to_string(),
        path: quotation.path.clone(),
        line: quotation.line,
        license: quotation.license.to_string(),
        apis: quotation
            .usages
            .iter()
            .map(|&(_, api)| api)
            .unique()
            .filter_map(|api| Some(index.api(api)?.to_string()))
            .collect(),
        highlights: quotation.usages.iter().filter_map(highlight).collect(),
    }
}
