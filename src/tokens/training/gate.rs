//! Fits the gate on projects that the transformer never saw, under all the conditions that it will meet.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use rayon::prelude::*;

use super::Project;
use crate::Name;
use crate::learn::{self, Examples, Forest, Settings};
use crate::tokens::candidates::FEATURE_COUNT;
use crate::tokens::stream::{NUMBER, is_meta, stream};
use crate::tokens::vocabulary::{MARKERS, Piece, SPELLING_PIECES, START_OF_TEXT, Vocabulary};
use crate::tokens::{Counts, Model, Parts, Predictor, Pruning, Transformer};

/// Of each file, one stretch of at most this many tokens is predicted.
const STRETCH: usize = 700;
/// One file in this many decides when the trees stop growing.
const EARLY_STOPPING_EVERY: usize = 10;
/// One project in this many is left for [`Fitted::unseen`].
const UNSEEN_EVERY: usize = 3;

/// What [`fit_gate`] gives.
pub struct Fitted {
    /// The gate.
    pub gate: Forest,
    /// The counts of the training files, as they would ship.
    pub counts: Counts,
    /// The files of the projects that the gate did not see either.
    pub unseen: Vec<String>,
}

/// Why no gate can be fitted.
#[derive(Debug, thiserror::Error)]
pub enum GateError {
    /// The pieces are not the transformer's.
    #[error("the weights were not trained on this data")]
    OtherVocabulary,
    /// Nothing is left to predict.
    #[error("there is too little validation text; prepare more projects")]
    TooLittleText,
}

/// Fits a gate on about `token_count` tokens of `validation`. The counts come from the `training` pieces.
pub fn fit_gate(
    transformer: Transformer,
    training: &[Piece],
    validation: &[Project],
    token_count: usize,
) -> Result<Fitted, GateError> {
    if training.iter().any(|&piece| usize::from(piece) >= transformer.vocabulary.piece_count()) {
        return Err(GateError::OtherVocabulary);
    }
    let training = streams(training, &transformer.vocabulary);
    let shipped = Counts::new(&training, Pruning::SHIPPED);
    let unseen = validation.iter().step_by(UNSEEN_EVERY).flat_map(|project| project.files.clone()).collect();
    let seen = validation.iter().enumerate().filter(|(number, _)| number % UNSEEN_EVERY != 0);
    let mut files = seen.flat_map(|(_, project)| &project.files).map(|text| stream(text)).collect_vec();
    Rng::with_seed(0).shuffle(&mut files);
    let mut taken = 0;
    let has_room = |file: &&Vec<Name>| {
        taken += file.len().min(STRETCH);
        taken <= token_count
    };
    let (predicted, siblings) = files.split_at(files.iter().take(files.len() * 2 / 3).take_while(has_room).count());

    // A user's own index holds files much like the open one, and so may a large corpus that is not pruned.
    let own = Counts::new(siblings, Pruning::NONE);
    let large = Counts::new(&siblings.iter().chain(training.iter().step_by(8)).collect_vec(), Pruning::NONE);
    let conditions: [&[&Counts]; 5] = [&[], &[&shipped], &[&shipped], &[&shipped, &own], &[&large]];
    let model = Arc::new(Model { transformer: Arc::new(transformer), gate: Forest::default() });
    let gather =
        |(number, file): (usize, &Vec<Name>)| examples(&model, file, &conditions, Rng::with_seed(number as u64));
    let by_file: Vec<Examples> = predicted.par_iter().enumerate().map(gather).collect();

    let [mut fitting, mut stopping] = [(); 2].map(|()| Examples::new(FEATURE_COUNT));
    for (number, examples) in by_file.into_iter().enumerate() {
        if number % EARLY_STOPPING_EVERY == 1 { &mut stopping } else { &mut fitting }.append(&examples);
    }
    if fitting.row_count() == 0 {
        return Err(GateError::TooLittleText);
    }
    let settings = Settings { trees: 220, learning_rate: 0.14, row_share: 0.1, patience: 25, ..Settings::default() };
    Ok(Fitted { gate: learn::train(&fitting, Some(&stopping), &settings).forest, counts: shipped, unseen })
}

fn examples(model: &Arc<Model>, file: &[Name], conditions: &[&[&Counts]], mut random: Rng) -> Examples {
    let mut examples = Examples::new(FEATURE_COUNT);
    let mut predictor = Predictor::new(model.clone());
    let (before, rest) = file.split_at(random.usize(..=file.len().saturating_sub(STRETCH)));
    before.iter().for_each(|token| predictor.push(token));
    for token in rest.iter().take(STRETCH) {
        let is_half_typed = token.starts_with(char::is_alphabetic) && !is_meta(token) && random.f32() < 0.2;
        let typed = &token[..if is_half_typed { token.floor_char_boundary(random.usize(1..=6)) } else { 0 }];
        let parts = Parts { transformer: random.f32() > 0.1, cache: random.f32() > 0.06 };
        let counts = conditions[random.usize(..conditions.len())];
        let search = predictor.search(typed);
        let candidates = predictor.candidates(&search, counts, parts, typed);
        let mut right = candidates.words.iter().map(|&word| predictor.history.word(word).text == *token).collect_vec();
        right.push(!right.contains(&true));
        examples.push(&candidates.features, &right);
        predictor.push(token);
    }
    examples
}

/// The files that `pieces` spell.
fn streams(pieces: &[Piece], vocabulary: &Vocabulary) -> Vec<Vec<Name>> {
    let token = |pieces: &[Piece]| match pieces {
        [piece] if MARKERS.contains(piece) => None,
        [piece] if SPELLING_PIECES.contains(piece) => Some(Name::new_static(NUMBER)),
        _ => Some(
            String::from_utf8_lossy(&pieces.iter().flat_map(|&piece| vocabulary.text(piece)).copied().collect_vec())
                .into(),
        ),
    };
    let start = vocabulary.split(START_OF_TEXT);
    let files = pieces.split(|piece| start.contains(piece));
    files.map(|file| file.split_inclusive(|&piece| vocabulary.ends_token(piece)).filter_map(token).collect()).collect()
}
