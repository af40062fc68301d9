//! What the server offers, and which code answers each message.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use crossbeam_channel::Receiver;
use gen_lsp_types::{
    CodeActionParams, Command, CompletionList, CompletionParams, DidChangeTextDocumentParams,
    DidChangeWatchedFilesParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, Hover, LanguageKind, MessageType, Registration, RegistrationParams, RegistrationRequest,
    ShowDocumentParams, ShowDocumentRequest, TextDocumentPositionParams, TextDocumentSyncKind, Uri, WatchKind,
    WorkspaceFolder,
};
use lsp_server::{ErrorCode, Notification, RequestId, ResponseError};
use nextcall::Engine;
use nextcall::answer::{Example, Options, Place, Request};
use nextcall::index::Index;
use nextcall::text::Utf16;
use nextcall::tokens::Model;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, from_value, json};

use super::client::Client;
use super::completion;
use super::examples::{self, Pages};
use super::inline::Inline;
use super::listing::is_java;
use super::transport::{ask, failure, tell};
use super::workspace::Workspace;

const SHOW_EXAMPLES: &str = "nextcall.showExamples";

pub struct Server {
    client: Client,
    options: Options,
    workspace: Workspace,
    pages: Pages,
    inline: Option<Inline>,
}

#[derive(Deserialize)]
#[serde(tag = "command", content = "arguments")]
enum ExecuteCommand {
    #[serde(rename = "nextcall.showExamples")]
    ShowExamples([TextDocumentPositionParams; 1]),
}

impl Server {
    /// `params` are those of `initialize`.
    pub fn new(index: Arc<Index>, options: Options, params: &Value) -> Self {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let mut folders: Vec<Uri> = folders.filter_map(|uri| Uri::deserialize(uri).ok()).collect();
        if folders.is_empty() {
            let from_path = || Uri::from_file_path(params["rootPath"].as_str()?).ok();
            folders.extend(Uri::deserialize(&params["rootUri"]).ok().or_else(from_path));
        }
        let mut workspace = Workspace::new(Engine::new(index));
        workspace.change_folders(&folders, &[]);
        Self {
            client: Client::with(&params["capabilities"]),
            options,
            workspace,
            pages: Pages::default(),
            inline: None,
        }
    }

    /// The answer to `initialize`. It offers only what editors gather from several servers at once.
    pub fn introduction(&self) -> Value {
        json!({
            "serverInfo": { "name": "nextcall", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.client.encoding,
                "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::Incremental, "save": true },
                "completionProvider": { "triggerCharacters": [".", ":"] },
                "inlineCompletionProvider": true,
                "hoverProvider": true,
                "codeActionProvider": true,
                "executeCommandProvider": { "commands": [SHOW_EXAMPLES] },
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
        })
    }

    pub fn answer(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        match method {
            "textDocument/completion" => self.run(Self::complete, params),
            "textDocument/hover" => self.run(Self::hover, params),
            "textDocument/codeAction" => self.run(Self::offer_actions, params),
            "workspace/executeCommand" => self.run(Self::execute, params),
            _ => Err(failure(ErrorCode::MethodNotFound, format!("nextcall does not answer {method}"))),
        }
    }

    pub fn take_note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        match method.as_str() {
            "textDocument/didChange" | "textDocument/didClose" => self.give_up_inline(ErrorCode::ContentModified)?,
            "$/cancelRequest" if self.inline.as_ref().is_some_and(|inline| json!(inline.id) == params["id"]) => {
                self.give_up_inline(ErrorCode::RequestCanceled)?;
            }
            _ => {}
        }
        match self.follow(&method, params) {
            Err(error) => tell(MessageType::Warning, format!("{method}: {error:#}")),
            Ok(()) => Ok(()),
        }
    }

    /// Starts on grey text, which [`Server::work`] will send. False if the document is not one of ours.
    pub fn start_inline(&mut self, id: RequestId, params: Value) -> Result<bool, ResponseError> {
        let at: TextDocumentPositionParams =
            from_value(params).map_err(|error| failure(ErrorCode::InvalidParams, error))?;
        let Some((_, engine, _, request)) = self.at(&at) else { return Ok(false) };
        if !engine.has_model() {
            engine.set_model(Model::built_in());
        }
        let search = engine.start_line(&request).map_err(|error| failure(ErrorCode::RequestFailed, error))?;
        self.inline = Some(Inline { id, position: at.position, search });
        Ok(true)
    }

    pub fn give_up_inline(&mut self, code: ErrorCode) -> io::Result<()> {
        self.inline.take().map_or(Ok(()), |inline| inline.give_up(code))
    }

    /// Takes a step towards the grey text or, if none is wanted, does [`Workspace::work`].
    pub fn work<T>(&mut self, interruption: &Receiver<T>) -> io::Result<bool> {
        let step = || match self.inline.take() {
            Some(inline) => inline.advance(&mut self.workspace.engine).map(|rest| self.inline = rest).map(|()| true),
            None => Ok(self.workspace.work(interruption)),
        };
        catch_unwind(AssertUnwindSafe(step)).unwrap_or(Ok(false))
    }

    fn follow(&mut self, method: &str, params: Value) -> Result<()> {
        let (client, workspace) = (&self.client, &mut self.workspace);
        match method {
            "initialized" if client.watches_files => watch_files()?,
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document: document } = from_value(params)?;
                if document.language_id == LanguageKind::Java || is_java(Path::new(document.uri.path())) {
                    workspace.open(document.uri, document.text)?;
                }
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                workspace.edit(&text_document.text_document_identifier.uri, |text| {
                    content_changes.into_iter().for_each(|change| client.encoding.apply(text, change));
                })?;
            }
            "textDocument/didClose" => {
                workspace.close(&from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri);
            }
            "workspace/didChangeWatchedFiles" => {
                let DidChangeWatchedFilesParams { changes } = from_value(params)?;
                workspace.note_changes(&changes.into_iter().map(|change| change.uri).collect::<Vec<_>>());
            }
            "workspace/didChangeWorkspaceFolders" => {
                let DidChangeWorkspaceFoldersParams { event } = from_value(params)?;
                let uris =
                    |folders: Vec<WorkspaceFolder>| folders.into_iter().map(|folder| folder.uri).collect::<Vec<_>>();
                workspace.change_folders(&uris(event.added), &uris(event.removed));
            }
            _ => {}
        }
        // Some editors watch nothing, and some report only what they changed themselves.
        if matches!(method, "textDocument/didOpen" | "textDocument/didSave") {
            workspace.rescan();
        }
        Ok(())
    }

    /// A fault in one answer must not end the session. The panic's message goes to the editor's log.
    fn run<P: DeserializeOwned, R: Serialize>(
        &mut self,
        handler: fn(&mut Self, P) -> Result<R>,
        params: Value,
    ) -> Result<Value, ResponseError> {
        let params = from_value(params).map_err(|error| failure(ErrorCode::InvalidParams, error))?;
        self.workspace.read_some();
        match catch_unwind(AssertUnwindSafe(|| handler(self, params))) {
            Ok(Ok(result)) => Ok(json!(result)),
            Ok(Err(error)) => Err(failure(ErrorCode::RequestFailed, error)),
            Err(_) => Err(failure(ErrorCode::InternalError, "a bug in nextcall; the editor's log has more")),
        }
    }

    fn complete(&mut self, params: CompletionParams) -> Result<Option<CompletionList>> {
        let Some((client, engine, text, request)) = self.at(&params.text_document_position_params) else {
            return Ok(None);
        };
        let list = engine.calls(&request)?;
        // A colon opens the list as half of `::`, and not after `case 1` or in a conditional.
        let after_colon = params.context.is_some_and(|context| context.trigger_character.as_deref() == Some(":"));
        let is_wanted = list.place == Place::Member || list.place != Place::Nowhere && !after_colon;
        Ok(is_wanted.then(|| completion::list(client, text, &list)))
    }

    fn hover(&mut self, at: TextDocumentPositionParams) -> Result<Option<Hover>> {
        self.at(&at).map_or(Ok(None), |(client, engine, text, request)| examples::hover(client, engine, text, request))
    }

    /// Our action has no kind, so it is not among any kinds that are asked for, such as those to run on saving.
    fn offer_actions(&mut self, params: CodeActionParams) -> Result<Vec<Command>> {
        let at = TextDocumentPositionParams::new(params.text_document, params.range.start);
        let is_wanted = params.context.only.is_none_or(|kinds| kinds.iter().all(|kind| kind.as_str().is_empty()));
        let place = self.at(&at).and_then(|(.., text, request)| examples::place_in_method(text, request.cursor));
        let command =
            Command::new("Show examples for this method".into(), None, SHOW_EXAMPLES.into(), Some(vec![json!(at)]));
        Ok(place.filter(|_| is_wanted).map(|_| command).into_iter().collect())
    }

    fn execute(&mut self, ExecuteCommand::ShowExamples([at]): ExecuteCommand) -> Result<Vec<Example>> {
        let unknown = || nextcall::Error::UnknownFile(at.text_document.uri.to_string());
        let (_, engine, text, request) = self.at(&at).ok_or_else(unknown)?;
        let Some(cursor) = examples::place_in_method(text, request.cursor) else {
            tell(MessageType::Info, "put the cursor in a method to see examples for it")?;
            return Ok(Vec::new());
        };
        let examples = engine.examples(&Request { cursor, ..request })?;
        if examples.is_empty() {
            tell(MessageType::Info, "the index has no example for this method")?;
        } else {
            let page = self.pages.write(&examples)?;
            self.show(&page)?;
        }
        Ok(examples)
    }

    fn show(&self, page: &Path) -> Result<()> {
        if !self.client.shows_documents {
            return Ok(tell(MessageType::Info, format!("the examples are in {}", page.display()))?);
        }
        let uri = Uri::from_file_path(page).map_err(|()| anyhow!("{} has no URI", page.display()))?;
        Ok(ask::<ShowDocumentRequest>(ShowDocumentParams {
            uri,
            external: None,
            take_focus: Some(true),
            selection: None,
        })?)
    }

    /// What an answer at a position needs, unless its document is not open, not Java or too large.
    fn at(&mut self, at: &TextDocumentPositionParams) -> Option<(&Client, &mut Engine, &str, Request)> {
        self.workspace.look_at(&at.text_document.uri);
        let Workspace { engine, documents, .. } = &mut self.workspace;
        let document = documents.get(&at.text_document.uri).filter(|document| engine.text(&document.name).is_some())?;
        let cursor = Utf16::from_byte(&document.text, self.client.encoding.byte(&document.text, at.position));
        let request = Request { path: document.name.clone(), cursor, options: self.options.clone() };
        Some((&self.client, engine, &document.text, request))
    }
}

/// When a folder is deleted, editors report the folder alone.
fn watch_files() -> io::Result<()> {
    let watchers = json!([{ "globPattern": "**/*.java" }, { "globPattern": "**/*", "kind": WatchKind::Delete }]);
    let registration = Registration {
        id: "java-files".to_owned(),
        method: "workspace/didChangeWatchedFiles".to_owned(),
        register_options: Some(json!({ "watchers": watchers })),
    };
    ask::<RegistrationRequest>(RegistrationParams { registrations: vec![registration] })
}
