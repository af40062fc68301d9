//! `nextcall lsp`: the language server, from the first message to the exit code.
//!
//! One thread owns the engine. Whenever no message waits, it does a small step of reading or counting the workspace,
//! so an answer waits for one step at most, and never for the whole.

mod client;
mod completion;
mod examples;
mod inline;
mod listing;
mod markup;
mod positions;
mod server;
mod transport;
mod workspace;

use anyhow::{Result, bail};
use lsp_server::{ErrorCode, Message, Response};

use self::server::Server;
use self::transport::{Inbox, failure, send};
use crate::cli::folder::IndexOption;
use crate::cli::recommend::Ranking;

#[derive(clap::Args)]
#[command(after_help = "\
An editor starts this command, and speaks to it on standard input and output.

Examples:
  nextcall lsp
  nextcall lsp --index my-index --release 17")]
pub struct Arguments {
    #[command(flatten)]
    index: IndexOption,
    #[command(flatten)]
    ranking: Ranking,
    /// Has no effect. Many editors pass it to every server.
    #[arg(long, hide = true)]
    stdio: bool,
}

enum Stage {
    Uninitialized,
    Running(Box<Server>),
    ShutDown,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut inbox = Inbox::of_standard_input();
    let index = arguments.index.open()?;
    let shared = index.clone();
    std::thread::spawn(move || shared.preload());
    let mut stage = Stage::Uninitialized;
    loop {
        if let Stage::Running(server) = &mut stage {
            while inbox.is_empty()? && server.work(inbox.arrivals())? {}
        }
        match inbox.next()? {
            None => return end(&stage, "the editor closed standard input"),
            Some(Message::Notification(notification)) => match &mut stage {
                _ if notification.method == "exit" => return end(&stage, "the editor said to exit"),
                Stage::Running(server) => server.take_note(notification)?,
                Stage::Uninitialized | Stage::ShutDown => {}
            },
            Some(Message::Request(request)) => {
                let outcome = match (&mut stage, request.method.as_str()) {
                    (Stage::Uninitialized, "initialize") => {
                        let server = Server::new(index.clone(), arguments.ranking.options(), &request.params);
                        let introduction = server.introduction();
                        stage = Stage::Running(Box::new(server));
                        Ok(introduction)
                    }
                    (Stage::Uninitialized, _) => {
                        Err(failure(ErrorCode::ServerNotInitialized, "initialize comes first"))
                    }
                    (Stage::Running(_), "initialize") => Err(failure(ErrorCode::InvalidRequest, "initialized already")),
                    (Stage::Running(server), "shutdown") => {
                        server.give_up_inline(ErrorCode::RequestCanceled)?;
                        stage = Stage::ShutDown;
                        Ok(serde_json::Value::Null)
                    }
                    (Stage::Running(server), "textDocument/inlineCompletion") => {
                        server.give_up_inline(ErrorCode::RequestCanceled)?;
                        match server.start_inline(request.id.clone(), request.params) {
                            Ok(true) => continue,
                            outcome => outcome.map(|_| serde_json::Value::Null),
                        }
                    }
                    (Stage::Running(server), method) => server.answer(method, request.params),
                    (Stage::ShutDown, _) => Err(failure(ErrorCode::InvalidRequest, "the server is shut down")),
                };
                send(Response { id: request.id, response_result: outcome })?;
            }
            // Nothing hangs on what the editor answers to our requests.
            Some(Message::Response(_)) => {}
        }
    }
}

fn end(stage: &Stage, cause: &str) -> Result<()> {
    if !matches!(stage, Stage::ShutDown) {
        bail!("{cause} before it asked for a shutdown");
    }
    Ok(())
}
