//! The life cycle, errors, cancellation and the syncing of text.

use std::process::Command;

use serde_json::{Value, json};

use crate::editor::Editor;
use crate::{PROGRAM, in_method};

#[test]
fn requests_are_refused_before_initialize_and_after_shutdown() {
    let mut editor = Editor::silent(&[]);
    editor.notify("textDocument/didClose", json!({}));
    assert_eq!(editor.request("shutdown", Value::Null)["error"]["code"], -32002);
    assert_eq!(editor.result("initialize", json!({ "capabilities": {} }))["serverInfo"]["name"], "nextcall");
    assert_eq!(editor.request("initialize", json!({ "capabilities": {} }))["error"]["code"], -32600);
    assert_eq!(editor.result("shutdown", Value::Null), Value::Null);
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_code(), Some(0));
}

#[test]
fn an_end_without_shutdown_is_a_failure() {
    let mut editor = Editor::new(json!({}), &[]);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_code(), Some(1));
    assert_eq!(Editor::new(json!({}), &[]).exit_code(), Some(1));
}

#[test]
fn a_missing_index_is_named() {
    let output = Command::new(PROGRAM).args(["lsp", "--stdio", "--index", "no-such-index"]).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no-such-index"));
}

#[test]
fn nothing_is_offered_that_the_usual_java_server_should_answer() {
    let editor = Editor::new(json!({}), &[]);
    let offered = editor.introduction["capabilities"].as_object().unwrap().keys();
    assert_eq!(
        offered.filter_map(|name| name.strip_suffix("Provider")).collect::<Vec<_>>(),
        ["codeAction", "completion", "executeCommand", "hover", "inlineCompletion"]
    );
}

#[test]
fn bad_messages_get_errors_and_the_session_goes_on() {
    let mut editor = Editor::new(json!({}), &[]);
    editor.write(&["{ not JSON".to_owned()]);
    assert_eq!(editor.response(&Value::Null)["error"]["code"], -32700);
    assert_eq!(editor.request("textDocument/rename", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("textDocument/completion", json!({ "position": 1 }))["error"]["code"], -32602);
    let unknown_command = json!({ "command": "other", "arguments": [] });
    assert_eq!(editor.request("workspace/executeCommand", unknown_command)["error"]["code"], -32602);
    editor.notify("$/anything", json!({}));
    editor.notify("textDocument/didChange", json!({}));
    let unopened = json!({ "textDocument": { "uri": editor.uri("A.java") }, "position": editor.end_of("") });
    assert_eq!(editor.result("textDocument/completion", unopened), Value::Null);
    let at = editor.open("Main.java", &in_method("name.len$0"));
    assert!(editor.item(&at, "length").is_some());
}

#[test]
fn a_waiting_request_is_cancelled_and_the_others_are_answered() {
    let mut editor = Editor::new(json!({}), &[]);
    let at = editor.open("Main.java", &in_method("name.$0"));
    let request = |id| json!({ "jsonrpc": "2.0", "id": id, "method": "textDocument/completion", "params": at });
    let cancel = |id| json!({ "jsonrpc": "2.0", "method": "$/cancelRequest", "params": { "id": id } });
    let queue = (100..400).map(|id| request(json!(id))).chain([request(json!("last")), cancel("last"), cancel("none")]);
    editor.write(&queue.map(|message| message.to_string()).collect::<Vec<_>>());
    assert_eq!(editor.response(&json!("last"))["error"]["code"], -32800);
    assert!((100..400).all(|id| editor.response(&json!(id))["result"]["items"].is_array()));
}

#[test]
fn edits_land_where_they_should_in_every_encoding_and_with_every_line_break() {
    for encoding in ["utf-8", "utf-16", "utf-32"] {
        let mut editor =
            Editor::new(json!({ "general": { "positionEncodings": ["latin-1", encoding, "utf-8"] } }), &[]);
        assert_eq!(editor.introduction["capabilities"]["positionEncoding"], encoding);
        for newline in ["\n", "\r\n", "\r"] {
            let text = |statements| in_method(statements).replace('\n', newline);
            let start_of = |text: &str| text.split("$0").next().unwrap().to_owned();
            let mut at = editor.open("Main.java", &text("/* é🙂 */ $0wrong\nlines"));
            let (from, to) = (at["position"].clone(), editor.end_of(&start_of(&text("/* é🙂 */ wrong\nlines$0"))));
            let middle = editor.end_of(&start_of(&text("/* é🙂 */ /* 🙂 */ $0")));
            editor.change(
                "Main.java",
                json!([
                    { "range": { "start": from, "end": to }, "text": "/* 🙂 */ " },
                    { "range": { "start": middle, "end": middle }, "text": "name.isEm" },
                ]),
            );
            let typed = text("/* é🙂 */ /* 🙂 */ name.isEm$0");
            at["position"] = editor.end_of(&start_of(&typed));
            let item = editor.item(&at, "isEmpty").unwrap();
            assert_eq!(
                editor.accept(&typed, &item),
                text("/* é🙂 */ /* 🙂 */ name.isEmpty()"),
                "{encoding} {newline:?}"
            );
            editor.notify_about("textDocument/didClose", "Main.java");
        }
    }
}

#[test]
fn a_document_past_the_limit_is_answered_again_once_it_shrinks() {
    let mut editor = Editor::new(json!({}), &[]);
    let text = in_method("name.len$0");
    let at = editor.open("Main.java", &format!("{text}{}", " ".repeat(3 << 20)));
    assert!(editor.told("window/showMessage")["message"].as_str().unwrap().contains("2 MB"));
    assert!(editor.items(&at).is_empty());
    let padding = json!({ "start": editor.end_of(&text), "end": { "line": 99, "character": 0 } });
    editor.change("Main.java", json!([{ "range": padding, "text": "" }]));
    assert!(editor.item(&at, "length").is_some());
}
