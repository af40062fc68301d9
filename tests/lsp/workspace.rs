//! The files around the open one, as they come, change and go.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use gen_lsp_types::Uri;
use serde_json::{Value, json};

use crate::editor::{Editor, PATIENCE};
use crate::in_method;

const SHELF: &str = "app/Shelf.java";

fn shelf(method: &str) -> String {
    format!("package app;\nclass Shelf {{ void {method}() {{}} }}")
}

/// An editor in a project with a `Shelf`, and a cursor after one's dot.
fn project() -> (Editor, Value) {
    let capabilities = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let mut editor = Editor::new(capabilities, &[(SHELF, &shelf("lend")), (".gitignore", "build/")]);
    let at = editor.open("app/Main.java", &in_method("new Shelf().$0"));
    eventually(|| editor.item(&at, "lend").is_some());
    (editor, at)
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "it never came to hold");
        sleep(Duration::from_millis(20));
    }
}

fn report(editor: &mut Editor, name: &str, kind: u8) {
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": editor.uri(name), "type": kind }] }));
}

#[test]
fn reported_changes_are_followed() {
    let (mut editor, at) = project();
    let registration = editor.told("client/registerCapability")["registrations"][0].take();
    assert_eq!(registration["registerOptions"]["watchers"][0]["globPattern"], "**/*.java");

    let utf16 = format!("\u{FEFF}{}", shelf("sort")).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    editor.save(SHELF, utf16);
    report(&mut editor, SHELF, 2);
    assert!(editor.item(&at, "sort").is_some() && editor.item(&at, "lend").is_none());

    fs::remove_file(editor.folder.path().join(SHELF)).unwrap();
    report(&mut editor, SHELF, 3);
    assert!(editor.item(&at, "sort").is_none());

    editor.save("build/Shelf.java", shelf("generated"));
    report(&mut editor, "build/Shelf.java", 1);
    assert!(editor.item(&at, "generated").is_none());

    editor.save("other/Shelf.java", shelf("dust"));
    report(&mut editor, "other/Shelf.java", 1);
    eventually(|| editor.item(&at, "dust").is_some());

    fs::remove_dir_all(editor.folder.path().join("other")).unwrap();
    report(&mut editor, "other", 3);
    eventually(|| editor.item(&at, "dust").is_none());
}

#[test]
fn a_save_finds_changes_that_nobody_reported() {
    let (mut editor, at) = project();
    editor.save(SHELF, shelf("fromAnotherBranch"));
    editor.notify_about("textDocument/didSave", "app/Main.java");
    eventually(|| editor.item(&at, "fromAnotherBranch").is_some());
}

#[test]
fn an_open_document_stands_for_its_file_until_it_is_closed() {
    let (mut editor, at) = project();
    editor.open(SHELF, &shelf("unsaved"));
    editor.save(SHELF, shelf("saved"));
    report(&mut editor, SHELF, 2);
    assert!(editor.item(&at, "unsaved").is_some() && editor.item(&at, "saved").is_none());
    editor.notify_about("textDocument/didClose", SHELF);
    assert!(editor.item(&at, "unsaved").is_none() && editor.item(&at, "saved").is_some());
}

#[test]
fn folders_come_and_go() {
    let (mut editor, at) = project();
    let other = tempfile::tempdir().unwrap();
    fs::write(other.path().join("Shelf.java"), shelf("elsewhere")).unwrap();
    let folders = |uri: Uri| json!([{ "uri": uri, "name": "" }]);
    let event =
        json!({ "added": folders(Uri::from_file_path(other.path()).unwrap()), "removed": folders(editor.uri("")) });
    editor.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    eventually(|| editor.item(&at, "elsewhere").is_some() && editor.item(&at, "lend").is_none());
}

#[test]
fn the_habits_of_other_files_are_counted_between_requests() {
    let habit = |number| format!("class Habit{number} {{ void run(String name) {{ name.intern(); }} }}");
    let files: Vec<_> = (0..40).map(|number| (format!("Habit{number}.java"), habit(number))).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let mut editor = Editor::new(json!({}), &files);
    let at = editor.open("Main.java", &in_method("name.inte$0"));
    eventually(|| editor.item(&at, "intern").unwrap()["documentation"].to_string().contains("40 methods"));
    fs::remove_file(editor.folder.path().join("Habit7.java")).unwrap();
    report(&mut editor, "Habit7.java", 3);
    eventually(|| editor.item(&at, "intern").unwrap()["documentation"].to_string().contains("39 methods"));
}
