//! The command line: the edge where files, Maven and threads live.

mod classroom;
mod corpus;
mod cursor;
mod evaluate;
mod extract;
pub mod files;
pub mod folder;
mod index;
pub mod inputs;
mod inspect;
mod jdk;
pub mod recommend;
mod show;
mod site;
mod table;
mod train;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

pub use self::folder::open_index;

/// Recommends the next API calls, real example methods and the next tokens for Java code.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Build an index from source code, jars or Maven artifacts.
    Index(index::Arguments),
    /// Suggest calls and examples at a cursor.
    Recommend(recommend::Arguments),
    /// Print the API calls of a project.
    Extract(extract::Arguments),
    /// Check an index, and show what it would publish.
    Inspect(inspect::Arguments),
    /// Write the playground and an index as a static site, or as one file for a classroom.
    Site(site::Arguments),
    /// Serve an editor through the Language Server Protocol.
    Lsp(crate::lsp::Arguments),
    /// Print a script that completes these commands in a shell.
    Completions {
        /// The shell.
        shell: clap_complete::Shell,
    },
    /// Measure the recommendations.
    #[command(subcommand)]
    Evaluate(evaluate::Command),
    /// Retrain the built-in weights.
    #[command(subcommand)]
    Train(train::Command),
    /// Download the artifacts of a list, or pin their checksums.
    Corpus(corpus::Arguments),
}

pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Index(arguments) => index::run(&arguments),
        Command::Recommend(arguments) => recommend::run(&arguments),
        Command::Extract(arguments) => extract::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Site(arguments) => site::run(&arguments),
        Command::Lsp(arguments) => crate::lsp::run(&arguments),
        Command::Completions { shell } => completions(shell),
        Command::Evaluate(command) => evaluate::run(&command),
        Command::Train(command) => train::run(&command),
        Command::Corpus(arguments) => corpus::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads our output has seen enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Reads a user's own project, and says what was left out of it.
fn read_sources(path: &Path) -> anyhow::Result<inputs::OwnProject> {
    let project = inputs::read_project(path)?;
    index::report(&project.skipped, false);
    Ok(project)
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "nextcall", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
