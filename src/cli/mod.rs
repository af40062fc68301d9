//! The command line: the edge where files, Maven and threads live.

mod corpus;
mod evaluate;
mod inputs;
mod jdk;
mod site;
mod train;

use std::process::ExitCode;

use clap::Parser;

/// Recommends the next API calls, real example methods and the next tokens for Java code.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Write the playground and an index as a static site.
    Site(site::Arguments),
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
        Command::Site(arguments) => site::run(&arguments),
        Command::Evaluate(command) => evaluate::run(&command),
        Command::Train(command) => train::run(&command),
        Command::Corpus(arguments) => corpus::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
