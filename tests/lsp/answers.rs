//! Completion, hover and the page of examples.

use std::fs;
use std::process::Command;

use gen_lsp_types::Uri;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::editor::Editor;
use crate::{INDEX, PROGRAM, in_method};

fn capable_editor() -> Editor {
    let item = json!({
        "snippetSupport": true,
        "labelDetailsSupport": true,
        "tagSupport": { "valueSet": [1] },
        "documentationFormat": ["markdown"],
    });
    let capabilities = json!({
        "textDocument": { "completion": { "completionItem": item }, "hover": { "contentFormat": ["markdown"] } },
        "window": { "showDocument": { "support": true } },
    });
    Editor::new(capabilities, &[])
}

#[test]
fn sorting_and_filtering_keep_the_engines_order() {
    let mut editor = capable_editor();
    let text = in_method("re$0");
    let at = editor.open("Main.java", &text);
    let list = editor.result("textDocument/completion", at);
    let items = list["items"].as_array().unwrap();
    assert!(list["isIncomplete"] == true && items.len() > 10);
    assert!(items.iter().all(|item| item["filterText"].as_str().unwrap().starts_with("re")));

    editor.save("Marked.txt", text);
    let mut recommend = Command::new(PROGRAM);
    recommend.args(["recommend", "--json", "--index"]).arg(&*INDEX).arg(editor.folder.path().join("Marked.txt"));
    let answer: Value = serde_json::from_slice(&recommend.output().unwrap().stdout).unwrap();
    let sorted = items.iter().rev().sorted_by_key(|item| item["sortText"].as_str());
    assert_eq!(
        sorted.map(|item| &item["label"]).collect_vec(),
        answer["calls"].as_array().unwrap().iter().map(|call| &call["label"]).collect_vec()
    );
}

#[test]
fn an_item_has_its_snippet_signature_import_and_javadoc() {
    let mut editor = capable_editor();
    let text = in_method("Files.readAllBy$0");
    let at = editor.open("Main.java", &text);
    let item = editor.item(&at, "readAllBytes").unwrap();
    assert_eq!(item["insertTextFormat"], 2);
    assert_eq!(item["labelDetails"]["description"], "byte[]");
    assert!(item["detail"].as_str().unwrap().starts_with("byte[] readAllBytes(Path"));
    assert!(
        item["documentation"]["value"].as_str().unwrap().contains("Files.html#readAllBytes%28java.nio.file.Path%29)")
    );
    let accepted = editor.accept(&text, &item);
    assert!(accepted.starts_with("package app;\n\nimport java.nio.file.Files;\n\nclass"), "{accepted}");
    assert!(accepted.contains("Files.readAllBytes(${1:"), "{accepted}");
}

#[test]
fn an_editor_without_snippets_gets_plain_indented_text() {
    let mut editor = Editor::new(json!({}), &[]);
    let text = in_method("java.util.Iterator<String> rest = null;\n        $0").replace('\n', "\r\n");
    let at = editor.open("Main.java", &text.replace("$0", "hasNe$0"));
    let item = editor.item(&at, "rest.hasNext").unwrap();
    assert_eq!((&item["insertTextFormat"], &item["documentation"]["kind"]), (&json!(1), &json!("plaintext")));
    assert!(
        item["textEdit"]["newText"].as_str().unwrap().ends_with("(rest.hasNext()) {\r\n            \r\n        }"),
        "{item}"
    );
    let at = editor.open("Other.java", &in_method("Files.cop$0"));
    let copy = editor.item(&at, "copy").unwrap()["textEdit"]["newText"].to_string();
    assert!(copy.contains(", ") && !copy.contains(['$', '{', '}', ':']), "{copy}");
}

#[test]
fn an_import_at_the_cursor_joins_the_main_edit() {
    let mut editor = Editor::new(json!({}), &[]);
    let at = editor.open("Main.java", "randomUU$0");
    let item = editor.item(&at, "UUID.randomUUID").unwrap();
    assert!(item["textEdit"]["newText"].as_str().unwrap().starts_with("import java.util.UUID;\n\n"), "{item}");
    assert_eq!(item.get("additionalTextEdits"), None);
}

#[test]
fn deprecation_is_marked_as_the_editor_understands_it() {
    for (mut editor, field, value) in
        [(capable_editor(), "tags", json!([1])), (Editor::new(json!({}), &[]), "deprecated", json!(true))]
    {
        let at = editor.open("Main.java", &in_method("new java.util.Date().getY$0"));
        assert_eq!(editor.item(&at, "getYear").unwrap()[field], value);
    }
}

#[test]
fn a_colon_opens_the_list_only_for_a_method_reference() {
    let mut editor = capable_editor();
    for (statements, opens) in [("java.util.List.of(name).forEach(name::$0);", true), ("int n = true ? 1 :$0", false)] {
        let mut at = editor.open("Main.java", &in_method(statements));
        at["context"] = json!({ "triggerKind": 2, "triggerCharacter": ":" });
        assert_eq!(!editor.items(&at).is_empty(), opens, "{statements}");
    }
}

#[test]
fn a_hover_shows_credited_examples_of_the_call() {
    let mut editor = capable_editor();
    for (statements, owner, shown) in [
        ("/* 🙂 */ Files.read$0String(null);", "java.nio.file.Files", "readString("),
        ("var all = new $0ArrayList<String>();", "java.util.ArrayList", "new ArrayList<"),
        ("name.getBytes(StandardCharsets.UTF$0_8);", "java.nio.charset.StandardCharsets", "UTF_8"),
    ] {
        let at = editor.open("Main.java", &in_method(statements));
        let hover = editor.result("textDocument/hover", at);
        let text = hover["contents"]["value"].as_str().unwrap_or_else(|| panic!("no hover for {statements}"));
        let (description, example) = text.split_once("From `jdk`, `").unwrap_or_else(|| panic!("{text}"));
        assert!(description.contains(&format!("In `{owner}`")), "{text}");
        assert!(
            example.contains("Examples.java:") && example.contains("licence `") && example.contains(shown),
            "{text}"
        );
    }
}

#[test]
fn there_is_no_hover_on_what_is_not_a_call_of_a_library() {
    let mut editor = capable_editor();
    for statements in ["ru$0n(name);", "na$0me.length();", "// name.len$0gth();", "name.len$0();", "tr$0im();", "$0"] {
        let at = editor.open("Main.java", &in_method(statements));
        assert_eq!(editor.result("textDocument/hover", at), Value::Null, "{statements}");
    }
}

#[test]
fn the_code_action_opens_a_page_of_examples_that_goes_with_the_server() {
    let mut editor = capable_editor();
    let text = in_method("var digest = Message$0Digest.getInstance(name);");
    let at = editor.open("Main.java", &text);
    let mut actions = |position: &Value, context: Value| {
        let range = json!({ "start": position, "end": position });
        let params = json!({ "textDocument": at["textDocument"], "range": range, "context": context });
        editor.result("textDocument/codeAction", params)
    };
    assert_eq!(actions(&json!({ "line": 2, "character": 7 }), json!({ "diagnostics": [] })), json!([]));
    assert_eq!(actions(&at["position"], json!({ "diagnostics": [], "only": ["source.organizeImports"] })), json!([]));
    let command = actions(&at["position"], json!({ "diagnostics": [] }))[0].take();
    let examples = editor.result("workspace/executeCommand", command);
    let page = serde_json::from_value::<Uri>(editor.told("window/showDocument")["uri"].take()).unwrap();
    let (page, code) = (page.to_file_path().unwrap(), examples[0]["code"].as_str().unwrap());
    assert!(examples.to_string().contains("MessageDigest") && fs::read_to_string(&page).unwrap().contains(code));
    drop(editor);
    assert!(!page.exists());
}

const FIELDS: &str = "class Box {
    int width, height, depth, weight;
    Box(int width, int height, int depth, int weight) {
        this.width = width;
        this.depth = depth;
        this.weight = weight;
        this.height =$0
    }
}";

#[test]
fn inline_completion_gives_the_rest_of_the_line_or_nothing() {
    let mut editor = capable_editor();
    let at = editor.open("Box.java", FIELDS);
    let range = json!({ "start": at["position"], "end": at["position"] });
    assert_eq!(
        editor.result("textDocument/inlineCompletion", at),
        json!([{ "insertText": " height;", "range": range }])
    );
    let at = editor.open("Main.java", &in_method("// A comment $0"));
    assert_eq!(editor.result("textDocument/inlineCompletion", at), json!([]));
}

#[test]
fn an_inline_completion_under_way_lets_others_pass_and_ends_at_a_cancellation() {
    let mut editor = capable_editor();
    let at = editor.open("Box.java", &("class Filler { int value = 1 + 2; }\n".repeat(200) + FIELDS));
    let message = |id: Value, method: &str, params: &Value| {
        let mut message = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        message.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        message.to_string()
    };
    editor.write(&[
        message(json!("grey"), "textDocument/inlineCompletion", &at),
        message(json!("list"), "textDocument/completion", &at),
        message(Value::Null, "$/cancelRequest", &json!({ "id": "grey" })),
    ]);
    assert!(editor.response(&json!("list"))["result"]["items"].is_array());
    assert_eq!(editor.response(&json!("grey"))["error"]["code"], -32800);
}
