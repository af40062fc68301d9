//! `nextcall evaluate tokens` and `nextcall evaluate methods` on tiny folders whose results are known.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

fn evaluate(arguments: &[&str], files: &[(&str, String)]) -> Result<Value, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_nextcall"));
    let output = command.arg("evaluate").args(arguments).arg(folder.path()).arg("--json").output().unwrap();
    serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())
}

fn clones(true_method: u32) -> [(&'static str, String); 3] {
    let methods = [
        json!({"id": 10, "functionality": 1, "tokens": "void copyFile ( File from ) { Files . copy ( from ) ; }"}),
        json!({"id": 11, "functionality": 2, "tokens": "void copyArray ( ) { System . arraycopy ( ) ; }"}),
        json!({"id": 12, "functionality": 2, "tokens": "int [ ] copyArray ( ) { return array . clone ( ) ; }"}),
    ];
    [
        ("methods.jsonl", format!("\u{FEFF}{}\r\n\r\n", methods.map(|method| method.to_string()).join("\r\n"))),
        ("queries.jsonl", json!({"window": "} <soc> void copyFile ( File", "method": true_method}).to_string()),
        ("web-queries.jsonl", json!({"window": "<soc> int [ ] copyArray", "functionality": 2}).to_string()),
    ]
}

#[test]
fn a_removed_method_is_not_found() {
    let report = evaluate(&["methods"], &clones(10)).unwrap();
    let rates =
        |setting: &str| ["p1", "top10", "p10", "exact_top10"].map(|rate| report[setting][rate].as_f64().unwrap());
    assert_eq!(rates("in_corpus"), [100.0, 100.0, 10.0, 100.0]);
    assert_eq!(rates("removed"), [0.0; 4]);
    assert_eq!(rates("web"), [100.0, 100.0, 20.0, 0.0]);
    assert_eq!(rates("sample")[1].round(), 67.0);
}

#[test]
fn clone_advisor_searches_with_what_it_generated() {
    let report = evaluate(&["methods", "--strategy", "clone-advisor"], &clones(10)).unwrap();
    assert_eq!(report["in_corpus"]["exact_top10"], 100.0);
    assert!(report["perplexity"]["generated"].as_f64().unwrap() > 1.0);
}

#[test]
fn a_bad_query_is_named() {
    let error = evaluate(&["methods"], &clones(99)).unwrap_err();
    assert!(error.contains("line 1 of") && error.contains("no method has the id 99"), "{error}");
}

#[test]
fn unknown_tokens_are_misses_and_counts_help() {
    let file = "zqxa wvub kjyc pfhd qgne xzrf vkwg jqph\n";
    let rates =
        |train: &str| evaluate(&["tokens"], &[("train.txt", train.repeat(20)), ("test.txt", file.into())]).unwrap();
    let (without, with) = (rates("a b\n"), rates(file));
    assert_eq!((&without["tokens"], &without["top10"]), (&json!(8), &json!(0.0)));
    // Nothing comes before the first token, so the counts cannot tell it.
    assert_eq!(with["top10"], 87.5);
    assert!(with["perplexity"].as_f64() < without["perplexity"].as_f64());
}

#[test]
fn an_empty_test_file_is_an_error() {
    let error = evaluate(&["tokens"], &[("train.txt", "a b".into()), ("test.txt", "\n".into())]).unwrap_err();
    assert!(error.contains("no token to predict"), "{error}");
}
