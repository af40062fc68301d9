//! `nextcall evaluate`: one command for each protocol.

mod calls;
mod cursor;
mod methods;
mod projects;
mod resolver;
mod statements;
mod tasks;
pub mod tokens;

#[derive(clap::Subcommand)]
pub enum Command {
    /// FOCUS's protocol, on a folder of its data.
    Calls(calls::Arguments),
    /// The ranking of calls at the cursors of real projects.
    Cursor(cursor::Arguments),
    /// The ranking of calls in half-written programs.
    Tasks(tasks::Arguments),
    /// Whether first suggestions on a blank line are whole, and compile.
    Statements(statements::Arguments),
    /// The calls that we find in real projects, against those that javac does.
    Resolver(resolver::Arguments),
    /// Next-token prediction, on BigCloneBench files.
    Tokens(tokens::Arguments),
    /// Clone-Advisor's protocol, on BigCloneBench methods.
    Methods(methods::Arguments),
}

pub fn run(command: &Command) -> anyhow::Result<()> {
    match command {
        Command::Calls(arguments) => calls::run(arguments),
        Command::Cursor(arguments) => cursor::run(arguments),
        Command::Tasks(arguments) => tasks::run(arguments),
        Command::Statements(arguments) => statements::run(arguments),
        Command::Resolver(arguments) => resolver::run(arguments),
        Command::Tokens(arguments) => tokens::run(arguments),
        Command::Methods(arguments) => methods::run(arguments),
    }
}
