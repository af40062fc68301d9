//! Messages in and out. They are read ahead, so that a cancellation can overtake the request that it is about.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicI32, Ordering};
use std::thread;

use anyhow::{Context, Result};
use crossbeam_channel::Receiver;
use gen_lsp_types::{CancelNotification, MessageType, Notification as _, ShowMessageNotification, ShowMessageParams};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response, ResponseError};
use serde::Deserialize;
use serde_json::json;

/// The editor's messages, in order.
pub struct Inbox {
    arrivals: Receiver<io::Result<Message>>,
    waiting: VecDeque<Message>,
}

impl Inbox {
    pub fn of_standard_input() -> Self {
        let (sender, arrivals) = crossbeam_channel::unbounded();
        thread::spawn(move || {
            let mut input = io::stdin().lock();
            std::iter::from_fn(|| Message::read(&mut input).transpose()).try_for_each(|message| sender.send(message))
        });
        Self { arrivals, waiting: VecDeque::new() }
    }

    /// Waits for a message, and gives none when the input has ended.
    pub fn next(&mut self) -> Result<Option<Message>> {
        while self.is_empty()? {
            let Ok(arrival) = self.arrivals.recv() else { break };
            self.admit(arrival)?;
        }
        Ok(self.waiting.pop_front())
    }

    pub fn is_empty(&mut self) -> Result<bool> {
        while let Ok(arrival) = self.arrivals.try_recv() {
            self.admit(arrival)?;
        }
        Ok(self.waiting.is_empty())
    }

    /// Ready as soon as the editor says something.
    pub fn arrivals(&self) -> &Receiver<impl Sized + use<>> {
        &self.arrivals
    }

    fn admit(&mut self, arrival: io::Result<Message>) -> Result<()> {
        match arrival {
            Ok(Message::Notification(note)) if note.method == CancelNotification::METHOD.as_str() => {
                self.cancel(note)?;
            }
            Ok(message) => self.waiting.push_back(message),
            // After a bad body the next message can still be found. After a bad header it cannot.
            Err(error) if error.to_string().starts_with("malformed LSP payload") => refuse_unreadable()?,
            Err(error) => return Err(error).context("standard input does not follow the Language Server Protocol"),
        }
        Ok(())
    }

    /// A request that no longer waits here may be under way, so the server hears of it.
    fn cancel(&mut self, note: Notification) -> io::Result<()> {
        let Ok(id) = RequestId::deserialize(&note.params["id"]) else { return Ok(()) };
        let is_meant = |message: &Message| matches!(message, Message::Request(request) if request.id == id);
        let Some(place) = self.waiting.iter().position(is_meant) else {
            self.waiting.push_back(note.into());
            return Ok(());
        };
        self.waiting.remove(place);
        send(Response { id, response_result: Err(failure(ErrorCode::RequestCanceled, "cancelled")) })
    }
}

pub fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// Sends a request whose answer does not matter.
pub fn ask<R: gen_lsp_types::Request>(params: R::Params) -> io::Result<()> {
    static NEXT_ID: AtomicI32 = AtomicI32::new(1);
    send(Request::new(NEXT_ID.fetch_add(1, Ordering::Relaxed).into(), R::METHOD.to_string(), params))
}

/// Shows the user a message.
pub fn tell(kind: MessageType, message: impl Display) -> io::Result<()> {
    let params = ShowMessageParams { kind, message: format!("nextcall: {message}") };
    send(Notification::new(ShowMessageNotification::METHOD.to_string(), params))
}

pub fn failure(code: ErrorCode, message: impl Display) -> ResponseError {
    ResponseError { code: code as i32, message: format!("{message:#}"), data: None }
}

/// JSON-RPC wants a null id here, which [`Response`] cannot hold.
fn refuse_unreadable() -> io::Result<()> {
    let error = failure(ErrorCode::ParseError, "this is not a JSON-RPC message");
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut out = io::stdout().lock();
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    out.flush()
}
