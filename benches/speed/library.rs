//! The engine, called from Rust. A first pass over the keys reads the shards and is not counted.

use std::fs;

use anyhow::Result;
use nextcall::Engine;
use nextcall::answer::{Options, Request};
use nextcall::text::Utf16;
use nextcall::tokens::Model;

use crate::inputs::{FOLDER, Inputs};
use crate::report::{percentile, row, spread, timed};

pub fn answers(inputs: &Inputs) -> Result<()> {
    let mut medians = Vec::new();
    for scene in &inputs.scenes {
        let mut engine = Engine::new(inputs.index.clone());
        engine.set_model(Model::built_in());
        scene.others.iter().try_for_each(|(path, text)| engine.set_file(path, text.clone()))?;
        let [mut calls, mut examples, mut tokens] = [const { Vec::new() }; 3];
        for pass in 0..3 {
            for (text, byte, is_dot) in scene.keys() {
                let cursor = Utf16::from_byte(&text, byte);
                let request = Request { path: "Open.java".to_owned(), cursor, options: Options::default() };
                let listing = timed(|| engine.set_file(&request.path, text).and_then(|()| engine.calls(&request)))?;
                if pass < 2 {
                    let quoting = timed(|| engine.examples(&request))?;
                    calls.extend((pass == 1).then_some(listing));
                    examples.extend((pass == 1).then_some(quoting));
                } else {
                    // At the dot the cursor has jumped, and the model must first read up to it.
                    let predicting = timed(|| engine.next_tokens(&request))?;
                    tokens.extend((!is_dot).then_some(listing + predicting));
                }
            }
        }
        row(format_args!("Key to calls: {}", scene.name), spread(&calls));
        row("… then examples", spread(&examples));
        row("… key to calls and tokens", spread(&tokens));
        medians.push(percentile(&calls, 0.5));
    }
    Ok(fs::write(format!("{FOLDER}/native.json"), serde_json::to_vec(&medians)?)?)
}
