//! `nextcall train`: how the committed weights are made.

mod tokens;
mod unordered;

#[derive(clap::Subcommand)]
pub enum Command {
    /// The weights that rank calls in data with no order and no types.
    Unordered(unordered::Arguments),
    /// The data and the mixing weights of the token model.
    Tokens(tokens::Arguments),
}

pub fn run(command: &Command) -> anyhow::Result<()> {
    match command {
        Command::Unordered(arguments) => unordered::run(arguments),
        Command::Tokens(arguments) => tokens::run(arguments),
    }
}
