//! Grey text: lines are typed again, token by token, with nothing after the cursor.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use crate::answer::{Options, Request};
use crate::index::Index;
use crate::java::lexer::Token;
use crate::text::Utf16;
use crate::tokens::stream::{code_tokens, is_name};
use crate::tokens::{Counts, GREY_TEXT_THRESHOLD, GreyText, Line, Model, Predictor};
use crate::{Engine, Error};

/// Of each file, one stretch of at most this many lines is typed.
const STRETCH: usize = 30;

/// How grey text that holds a name fares at one threshold. Rates are percentages.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct GreyTextRates {
    /// The least probability at which it is shown.
    pub threshold: f32,
    /// How many lines of code were typed. `package` and `import` lines are left out.
    pub lines: usize,
    /// The cursor stops before each token of a line, until grey text is right and is accepted. Grey text that
    /// stays while its own tokens are typed is shown once.
    pub while_typing: Showings,
    /// The cursor stops before each token, nothing is accepted, and every stop counts.
    pub at_every_token: Showings,
    /// The cursor stops only before a line's first token.
    pub at_line_start: Showings,
}

/// How often grey text is shown, and is right.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Showings {
    /// Of all lines, those on which it is shown.
    pub shown: f64,
    /// Of the times that it is shown, those at which its tokens are exactly the rest of the line.
    pub right: f64,
}

struct Offer {
    /// The tokens of the line if it is accepted.
    line: Vec<String>,
    starts_line: bool,
    probability: f32,
    is_right: bool,
}

/// The rates of the model alone at each of `thresholds`, on `files` of Java text. `progress` is called after each.
pub fn sweep_thresholds(
    model: &Arc<Model>,
    counts: &Counts,
    files: &[String],
    thresholds: &[f32],
    progress: impl Fn() + Sync,
) -> Vec<GreyTextRates> {
    let lowest = thresholds.iter().copied().fold(1.0, f32::min);
    let of_file = |text: &String| {
        let mut predictor = Predictor::new(model.clone());
        offers(text, |typed| {
            predictor.move_to(&typed, "");
            Line::new(&predictor, lowest).run(&mut predictor, &[counts], |_, _| true)
        })
    };
    rates(&files.par_iter().map(of_file).inspect(|_| progress()).flatten_iter().collect::<Vec<_>>(), thresholds)
}

/// The rates of what the engine shows. Each project is given with the numbers of the files to type again.
pub fn evaluate_grey_text(
    model: &Arc<Model>,
    index: &Arc<Index>,
    projects: &[(&[String], Vec<usize>)],
    progress: impl Fn() + Sync,
) -> Result<GreyTextRates, Error> {
    let of_project = |(texts, chosen): &(&[String], Vec<usize>)| {
        let mut engine = Engine::new(index.clone());
        engine.set_model(model.clone());
        texts.iter().enumerate().try_for_each(|(file, text)| engine.set_file(&file.to_string(), text.clone()))?;
        let (mut lines, mut outcome) = (Vec::new(), Ok(()));
        for &file in chosen {
            lines.extend(offers(&texts[file], |typed| {
                let cursor = Utf16::from_byte(&typed, typed.len());
                let request = Request { path: file.to_string(), cursor, options: Options::default() };
                let grey = engine.set_file(&request.path, typed).and_then(|()| engine.grey_text(&request));
                grey.map_err(|error| outcome = Err(error)).ok().flatten()
            }));
            engine.set_file(&file.to_string(), texts[file].clone())?;
            progress();
        }
        outcome.map(|()| lines)
    };
    let lines: Vec<_> = projects.par_iter().with_max_len(1).map(of_project).collect::<Result<_, _>>()?;
    Ok(rates(&lines.into_iter().flatten().collect_vec(), &[GREY_TEXT_THRESHOLD]).remove(0))
}

fn rates(lines: &[Vec<Offer>], thresholds: &[f32]) -> Vec<GreyTextRates> {
    let rates = |&threshold: &f32| {
        let shown = lines.iter().map(|line| line.iter().filter(|offer| offer.probability >= threshold));
        let while_typing = shown.clone().map(|line| {
            let distinct = line.dedup_by(|earlier, later| earlier.line == later.line);
            distinct.take_while_inclusive(|offer| !offer.is_right)
        });
        GreyTextRates {
            threshold,
            lines: lines.len(),
            while_typing: showings(while_typing),
            at_every_token: showings(shown.clone()),
            at_line_start: showings(shown.map(|line| line.filter(|offer| offer.starts_line))),
        }
    };
    thresholds.iter().map(rates).collect()
}

fn showings<'a>(lines: impl Iterator<Item = impl Iterator<Item = &'a Offer>>) -> Showings {
    let lines = lines.map(|line| line.map(|offer| offer.is_right).collect_vec()).collect_vec();
    let percent = |all: Vec<bool>| 100.0 * all.iter().filter(|&&holds| holds).count() as f64 / all.len().max(1) as f64;
    Showings { shown: percent(lines.iter().map(|line| !line.is_empty()).collect()), right: percent(lines.concat()) }
}

/// The offers that hold a name, line by line. `suggest` is given the text before the cursor.
fn offers(text: &str, mut suggest: impl FnMut(String) -> Option<GreyText>) -> Vec<Vec<Offer>> {
    let tokens = code_tokens(text).collect_vec();
    let lines = tokens.chunk_by(|_, next| !next.starts_line);
    let lines = lines.filter(|line| !matches!(line[0].text(text), "package" | "import")).collect_vec();
    let first = fastrand::Rng::with_seed(text.len() as u64).usize(..=lines.len().saturating_sub(STRETCH));
    let mut offer = |(typed, rest): (&[Token], &[Token])| {
        // The last name would count as half typed if the cursor touched it.
        let grey = suggest(format!("{} ", &text[..rest[0].start as usize]))?;
        let is_right = grey.tokens.iter().eq(rest.iter().map(|token| token.text(text)));
        let line = typed.iter().map(|token| token.text(text).to_owned()).chain(grey.tokens.clone()).collect();
        let offer = Offer { line, starts_line: typed.is_empty(), probability: grey.probability, is_right };
        grey.tokens.iter().any(|token| is_name(token)).then_some(offer)
    };
    let stretch = lines.iter().skip(first).take(STRETCH);
    stretch.map(|line| (0..line.len()).filter_map(|typed| offer(line.split_at(typed))).collect()).collect()
}
