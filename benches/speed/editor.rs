//! The language server over pipes, on a workspace of 5,000 files.

use std::io::BufReader;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use gen_lsp_types::Uri;
use itertools::Itertools;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::inputs::{Inputs, read_sources, write_sources};
use crate::report::{row, spread, timed};
use crate::{INDEX, PROGRAM};

const FILES: usize = 5000;
/// A fast typist's time between keys.
const PAUSE: Duration = Duration::from_millis(40);

pub fn run(inputs: &Inputs) -> Result<()> {
    let scene = &inputs.scenes[1];
    let sources: Vec<_> = inputs.projects.iter().map(|project| read_sources(project)).flatten_ok().try_collect()?;
    let copies = sources.iter().cycle().take(FILES).enumerate();
    let folder = write_sources(
        &copies.map(|(place, (path, text))| (format!("{}/{path}", place / sources.len()), text.clone())).collect_vec(),
    )?;
    let uri = |name| Uri::from_file_path(folder.path().join(name)).map_err(|()| anyhow!("a path has no URI"));
    let document = json!({ "uri": uri("Open.java")?, "languageId": "java", "version": 1, "text": scene.text });

    let start = Instant::now();
    let mut server =
        Command::new(PROGRAM).args(["lsp", "--index", INDEX]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, mut output) =
        (server.stdin.take().context("a pipe")?, BufReader::new(server.stdout.take().context("a pipe")?));
    let mut say = |method: &str, params: Value, is_request: bool| -> Result<Value> {
        if !is_request {
            Message::from(Notification::new(method.to_owned(), params)).write(&mut input)?;
            return Ok(Value::Null);
        }
        Message::from(Request::new(1.into(), method.to_owned(), params)).write(&mut input)?;
        loop {
            if let Message::Response(response) = Message::read(&mut output)?.context("the server has ended")? {
                return response.response_result.map_err(|error| anyhow!(error.message));
            }
        }
    };
    say(
        "initialize",
        json!({ "rootUri": uri("")?, "capabilities": { "general": { "positionEncodings": ["utf-8"] } } }),
        true,
    )?;
    say("initialized", json!({}), false)?;
    say("textDocument/didOpen", json!({ "textDocument": document }), false)?;

    let (mut times, mut first, mut lists) = (Vec::new(), None, 0);
    let document = json!({ "uri": document["uri"], "version": 2 });
    for (text, byte, _) in scene.keys() {
        let (line, last) = text[..byte].split('\n').enumerate().last().unwrap_or_default();
        let at = json!({ "textDocument": document, "position": { "line": line, "character": last.len() } });
        let change = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        times.push(timed(|| {
            say("textDocument/didChange", change, false)?;
            say("textDocument/completion", at, true).map(|list| lists += usize::from(list["items"][0].is_object()))
        })?);
        first.get_or_insert_with(|| start.elapsed());
        thread::sleep(PAUSE);
    }
    ensure!(lists * 2 > times.len(), "most lists were empty");
    row("First answer after the start, 5,000 files", format_args!("{:.0?}", first.unwrap_or_default()));
    row("Each later key, while they are still read", spread(&times[1..]));
    say("shutdown", Value::Null, true)?;
    say("exit", Value::Null, false)?;
    Ok(server.wait().map(drop)?)
}
