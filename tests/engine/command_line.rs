//! The commands as users and outside programs call them.

use std::fs;
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{INDEX_FOLDER, fail, folder, nextcall, pipe, succeed};

fn with_index(arguments: &[&str]) -> Command {
    let mut command = nextcall();
    command.args(arguments).arg("--index").arg(&*INDEX_FOLDER);
    command
}

fn apis(answer: &Value) -> Vec<&str> {
    answer["calls"].as_array().unwrap().iter().map(|call| call["api"].as_str().unwrap()).collect()
}

#[test]
fn a_batch_answers_in_order_and_goes_on_after_a_failure() {
    let project = folder(&[
        ("src/Main.java", "class Main { void old() {} }"),
        ("src/Store.java", "class Store { void stock() {} }"),
    ]);
    let requests = [
        json!({"id": "a", "code": "class Main { void f(Store s) { s.sto$0 } }", "project": project.path(), "path": "src/Main.java"}).to_string(),
        json!({"id": 2, "code": "no cursor"}).to_string(),
        "not JSON".to_owned(),
        json!({"id": "disk", "code": "class Store { void f(Main m) { m.ol$0 } }", "project": project.path(), "path": "src/Store.java"}).to_string(),
        json!({"id": "alone", "code": "void f(Store s) { s.$0 }"}).to_string(),
        json!({"id": "gone", "code": "$0", "project": "no/such/folder"}).to_string(),
    ];
    let answers = pipe(
        &mut with_index(&["recommend", "--batch", "-"]),
        format!("\u{FEFF}{}\r{}\n\r\n", requests[..2].join("\r\n"), requests[2..].join("\n")).as_bytes(),
    );
    assert_eq!(answers.iter().map(|answer| answer["id"].to_string()).join(" "), r#""a" 2 null "disk" "alone" "gone""#);
    assert_eq!((apis(&answers[0]), &answers[0]["calls"][0]["origin"]), (vec!["Store#stock"], &json!("project")));
    assert_eq!(apis(&answers[3]), ["Main#old"]);
    assert!(apis(&answers[4]).is_empty());
    for (answer, cause) in [(&answers[1], "$0"), (&answers[2], "line 3"), (&answers[5], "no/such/folder")] {
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
}

#[test]
fn a_file_gives_the_same_answer_however_it_is_saved() {
    let text = "// Grüße 🙂\nString s = \"$0\";\ns.tri\n";
    let utf16 = [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let latin1 = text.replace('🙂', "").chars().map(|character| character as u8).collect();
    for bytes in [
        text.into(),
        format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16,
        latin1,
    ] {
        let answers = pipe(&mut with_index(&["recommend", "-", "--at", "3:6", "--json"]), &bytes);
        assert_eq!(apis(&answers[0])[0], "java.lang.String#trim");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_limits_hold_under_a_cap_on_memory_and_time() {
    let capped = |text: &str| {
        let project = folder(&[("Größe 日本.java", text)]);
        let recommend = with_index(&["recommend", "Größe 日本.java"]);
        let mut command = Command::new("sh");
        command.args(["-c", "ulimit -d 600000; ulimit -t 60; exec \"$@\"", "sh"]);
        command.arg(recommend.get_program()).args(recommend.get_args()).env("RAYON_NUM_THREADS", "2");
        command.current_dir(&project).output().unwrap()
    };
    for piece in
        ["(", "{", "/* \n", "\"", "a.", "a<", "x + ", "new A() { ", "void f() { g(); }\n", "class B {", "int a;"]
    {
        let filler = piece.repeat(2_000_000 / piece.len());
        let output = capped(&format!("class A {{ void g(String s) {{ s.tri$0 }}\n {filler}"));
        assert!(output.status.success(), "{piece}: {:?} {}", output.status, String::from_utf8_lossy(&output.stderr));
    }
    assert!(String::from_utf8_lossy(&capped(&"$0 ".repeat(20_000_000)).stderr).contains("日本.java is larger than"));
}

#[test]
fn a_mark_in_code_wins_over_one_in_a_string() {
    let answers = pipe(&mut with_index(&["recommend", "-", "--json"]), b"\"a\".replaceAll(\"a\", \"$0\").tri$0");
    assert_eq!(apis(&answers[0])[0], "java.lang.String#trim");
}

#[test]
fn fields_have_a_list_of_their_own() {
    let answer = &pipe(&mut with_index(&["recommend", "-", "--json"]), b"System.$0")[0];
    assert_eq!(answer["fields"][0]["api"], "java.lang.System#out");
    assert!(!apis(answer).contains(&"java.lang.System#out"));
}

#[test]
fn output_in_a_pipe_is_plain_and_a_closed_pipe_ends_quietly() {
    let project = folder(&[("A.java", "Path path = Path.of(\"a\"); Files.$0")]);
    let text =
        String::from_utf8(succeed(with_index(&["recommend"]).arg(project.path().join("A.java"))).stdout).unwrap();
    assert!(text.starts_with("Calls\n  1. ") && !text.contains('\u{1B}'), "{text}");

    let mut child = with_index(&["extract", "corpus/nextcall-teaching"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn each_failure_names_its_cause() {
    let project = folder(&[("A.java", "class A {}"), ("Huge.java", &" ".repeat(3 << 20))]);
    let recommend =
        |file: &str, more: &[&str]| fail(with_index(&["recommend"]).arg(project.path().join(file)).args(more));
    assert!(recommend("A.java", &[]).contains("--at LINE:COLUMN"));
    assert!(recommend("A.java", &["--at", "7:1"]).contains("no line 7"));
    assert!(recommend("B.java", &[]).contains("B.java"));
    assert!(recommend("Huge.java", &[]).contains("limit of 2 MB"));
    assert!(fail(nextcall().args(["recommend", "-", "--index"]).arg(project.path())).contains("index.bin"));
    assert!(
        fail(nextcall().args(["recommend", "-"]).env("NEXTCALL_CACHE", project.path()))
            .contains("nextcall index --default")
    );
}

#[test]
fn extract_counts_utf16_units_and_skips_a_file_past_the_limit() {
    let project = folder(&[("größe/Ü.java", "class Ü { void f() { \"🙂\".trim(); new Object(); } }")]);
    fs::write(project.path().join("Huge.java"), " ".repeat(3 << 20)).unwrap();
    let output = succeed(with_index(&["extract"]).arg(project.path()));
    let method: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&method["file"], &method["name"]), (&json!("größe/Ü.java"), &json!("f")));
    assert_eq!([0, 1].map(|call| method["calls"][call]["at"].as_u64().unwrap()), [26, 34]);
    assert!(String::from_utf8(output.stderr).unwrap().contains("Huge.java"));
}

#[test]
fn evaluate_cursor_reports_both_places() {
    let project =
        folder(&[("A.java", "class A { void f(StringBuilder text, Widget w) { text.append(1); w.size(); } }")]);
    let truth = json!({"file": "A.java", "start": 10, "end": 76, "calls": [
        {"api": "java.lang.StringBuilder#append", "receiver": "java.lang.StringBuilder", "at": 54, "statement": 49},
        {"api": "java.util.List#size", "receiver": "Widget", "at": 67, "statement": 65},
    ]});
    fs::write(project.path().join("truth.jsonl"), truth.to_string()).unwrap();
    let output = succeed(
        with_index(&["evaluate", "cursor", "--json", "--context", "file"])
            .arg(project.path())
            .arg("--truth")
            .arg(project.path().join("truth.jsonl")),
    );
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    // The receiver that cannot be resolved is a miss.
    assert_eq!(
        (&report["dot"]["top1"], &report["dot"]["top5"], &report["line"]["cursors"]),
        (&json!(50.0), &json!(50.0), &json!(2))
    );
}
