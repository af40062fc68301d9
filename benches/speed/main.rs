//! Times the library, the command line and the language server, on held-out projects and the index in `dist/`.
//!
//! Name parts to run only those: `cargo bench --bench speed -- library editor`.

mod editor;
mod indexing;
mod inputs;
mod library;
mod program;
mod report;

use anyhow::Result;

use self::inputs::Inputs;

const PROGRAM: &str = env!("CARGO_BIN_EXE_nextcall");
const INDEX: &str = "dist/index";

type Part = fn(&Inputs) -> Result<()>;

fn main() -> Result<()> {
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, Part); 6] = [
        // Its peak of memory is that of all programs run so far, so it goes first.
        ("index", indexing::run),
        ("library", library::answers),
        ("editor", editor::run),
        ("recommend", program::recommend),
        ("extract", program::extract),
        ("focus", program::focus),
    ];
    let inputs = Inputs::prepare()?;
    for (name, run) in parts.into_iter().filter(|(name, _)| named.is_empty() || named.iter().any(|word| word == name)) {
        println!("\n| {name} | |\n|---|---|");
        run(&inputs)?;
    }
    Ok(())
}
