//! `nextcall evaluate`: one command for each protocol.

mod calls;
mod methods;
pub mod tokens;

#[derive(clap::Subcommand)]
pub enum Command {
    /// FOCUS's protocol, on a folder of its data.
    Calls(calls::Arguments),
    /// Next-token prediction, on BigCloneBench files.
    Tokens(tokens::Arguments),
    /// Clone-Advisor's protocol, on BigCloneBench methods.
    Methods(methods::Arguments),
}

pub fn run(command: &Command) -> anyhow::Result<()> {
    match command {
        Command::Calls(arguments) => calls::run(arguments),
        Command::Tokens(arguments) => tokens::run(arguments),
        Command::Methods(arguments) => methods::run(arguments),
    }
}
