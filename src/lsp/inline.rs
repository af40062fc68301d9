//! Inline completion: the grey text, looked for a step at a time between the editor's other messages.

use std::io;
use std::task::Poll;

use gen_lsp_types::{Position, Range};
use lsp_server::{ErrorCode, RequestId, Response};
use nextcall::{Engine, LineSearch};
use serde_json::json;

use super::transport::{failure, send};

/// A request that waits for its answer. One at most does.
pub struct Inline {
    pub id: RequestId,
    pub position: Position,
    pub search: LineSearch,
}

impl Inline {
    /// Takes a step, and gives the request back unless that answered it.
    pub fn advance(mut self, engine: &mut Engine) -> io::Result<Option<Self>> {
        let range = Range::new(self.position, self.position);
        let response_result = match engine.step_line(&mut self.search) {
            Ok(Poll::Pending) => return Ok(Some(self)),
            Ok(Poll::Ready(grey)) => {
                Ok(grey.iter().map(|grey| json!({ "insertText": grey.text, "range": range })).collect())
            }
            Err(error) => Err(failure(ErrorCode::RequestFailed, error)),
        };
        send(Response { id: self.id, response_result }).map(|()| None)
    }

    pub fn give_up(self, code: ErrorCode) -> io::Result<()> {
        send(Response { id: self.id, response_result: Err(failure(code, "the grey text is no longer wanted")) })
    }
}
