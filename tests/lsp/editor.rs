//! An editor of the tests' own, which shares no code for positions or edits with the server.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use crossbeam_channel::Receiver;
use gen_lsp_types::Uri;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{INDEX, PROGRAM};

/// Only a server that hangs takes this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor {
    pub folder: TempDir,
    /// The server's answer to `initialize`.
    pub introduction: Value,
    server: Child,
    messages: Receiver<Value>,
    /// What arrived while we waited for something else.
    unread: Vec<Value>,
    last_id: u32,
}

impl Editor {
    /// Starts the server in a new folder with some files, and says nothing to it.
    pub fn silent(files: &[(&str, &str)]) -> Self {
        let mut command = Command::new(PROGRAM);
        command.args(["lsp", "--index"]).arg(&*INDEX).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.stderr(Stdio::null()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = crossbeam_channel::unbounded();
        thread::spawn(move || std::iter::from_fn(|| read(&mut output)).try_for_each(|message| sender.send(message)));
        let folder = TempDir::with_prefix("a projéct ").unwrap();
        let editor = Self { folder, introduction: Value::Null, server, messages, unread: Vec::new(), last_id: 0 };
        files.iter().for_each(|(name, text)| editor.save(name, text));
        editor
    }

    pub fn new(capabilities: Value, files: &[(&str, &str)]) -> Self {
        let mut editor = Self::silent(files);
        let params = json!({ "processId": null, "rootUri": editor.uri(""), "capabilities": capabilities });
        editor.introduction = editor.result("initialize", params);
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> Uri {
        Uri::from_file_path(self.folder.path().join(name)).unwrap()
    }

    pub fn save(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Opens a text without its `$0`, and gives the parameters of a request there.
    pub fn open(&mut self, name: &str, marked: &str) -> Value {
        let (uri, text) = (self.uri(name), marked.replace("$0", ""));
        let document = json!({ "uri": uri, "languageId": "java", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        json!({ "textDocument": { "uri": uri }, "position": self.end_of(marked.split("$0").next().unwrap()) })
    }

    pub fn change(&mut self, name: &str, changes: Value) {
        let document = json!({ "uri": self.uri(name), "version": 2 });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    pub fn notify_about(&mut self, method: &str, name: &str) {
        self.notify(method, json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// The position after the last character of `text`.
    pub fn end_of(&self, text: &str) -> Value {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let line = text.rsplit('\n').next().unwrap();
        let column = match self.introduction["capabilities"]["positionEncoding"].as_str().unwrap() {
            "utf-8" => line.len(),
            "utf-32" => line.chars().count(),
            _ => line.encode_utf16().count(),
        };
        json!({ "line": text.matches('\n').count(), "character": column })
    }

    pub fn items(&mut self, at: &Value) -> Vec<Value> {
        self.result("textDocument/completion", at.clone())["items"].as_array().cloned().unwrap_or_default()
    }

    pub fn item(&mut self, at: &Value, label: &str) -> Option<Value> {
        self.items(at).into_iter().find(|item| item["label"] == label)
    }

    /// A text after the edits of an item.
    pub fn accept(&self, marked: &str, item: &Value) -> String {
        let mut text = marked.replace("$0", "");
        for edit in [&item["textEdit"]].into_iter().chain(item["additionalTextEdits"].as_array().into_iter().flatten())
        {
            let byte = |end| {
                (0..=text.len())
                    .find(|&at| text.get(..at).is_some_and(|start| self.end_of(start) == edit["range"][end]))
            };
            text.replace_range(byte("start").unwrap()..byte("end").unwrap(), edit["newText"].as_str().unwrap());
        }
        text
    }

    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let response = self.request(method, params);
        response.get("result").unwrap_or_else(|| panic!("{method} failed: {response}")).clone()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let id = json!(self.last_id);
        self.write(&[json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string()]);
        self.response(&id)
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write(&[json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string()]);
    }

    /// Sends some messages in one piece.
    pub fn write(&mut self, bodies: &[String]) {
        let framed = bodies.iter().map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len()));
        self.server.stdin.as_mut().unwrap().write_all(framed.collect::<String>().as_bytes()).unwrap();
    }

    pub fn response(&mut self, id: &Value) -> Value {
        self.wait_for(|message| message.get("id") == Some(id) && message.get("method").is_none())
    }

    /// The parameters of the server's next request or notification of a kind.
    pub fn told(&mut self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)["params"].take()
    }

    /// Closes the server's input, and waits for its exit code.
    pub fn exit_code(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            match self.unread.iter().position(&is_wanted) {
                Some(place) => return self.unread.remove(place),
                None => self.unread.push(self.messages.recv_timeout(PATIENCE).expect("the server fell silent")),
            }
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // The server ends with its input, and removes its temporary files.
        self.server.wait().ok();
    }
}

fn read(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok().filter(|&length| length > 0)?;
    let length = header.trim_end().strip_prefix("Content-Length: ").expect("a header").parse().unwrap();
    output.read_line(&mut header).unwrap();
    Some(serde_json::from_reader(output.take(length)).unwrap())
}
