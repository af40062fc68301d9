//! `nextcall train`: how the committed weights are made.

pub mod calls;
mod tokens;

#[derive(clap::Subcommand)]
pub enum Command {
    /// The weights of the ranker `best`.
    Calls(calls::Arguments),
    /// The data and the mixing weights of the token model.
    Tokens(tokens::Arguments),
}

pub fn run(command: &Command) -> anyhow::Result<()> {
    match command {
        Command::Calls(arguments) => calls::run(arguments),
        Command::Tokens(arguments) => tokens::run(arguments),
    }
}
