//! `nextcall train`: how the committed weights are made.

mod tokens;

#[derive(clap::Subcommand)]
pub enum Command {
    /// The data and the mixing weights of the token model.
    Tokens(tokens::Arguments),
}

pub fn run(command: &Command) -> anyhow::Result<()> {
    match command {
        Command::Tokens(arguments) => tokens::run(arguments),
    }
}
