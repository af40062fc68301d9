//! The token model at the engine's cursor, where the resolver and the list of calls hold it in check.

use std::assert_matches;
use std::sync::{Arc, LazyLock};

use nextcall::Engine;
use nextcall::advisor::Strategy;
use nextcall::answer::{Options, Request};
use nextcall::tokens::Model;

use crate::support::{INDEX, request};

static MODEL: LazyLock<Arc<Model>> = LazyLock::new(Model::built_in);

fn at(code: &str) -> (Engine, Request) {
    let mut engine = Engine::new(INDEX.clone());
    engine.set_model(MODEL.clone());
    let request = request(&mut engine, code);
    (engine, request)
}

fn grey(code: &str) -> Option<String> {
    let (mut engine, request) = at(code);
    engine.grey_text(&request).unwrap().map(|grey| grey.text)
}

/// Methods whose last line, from its `$0` on, the file has shown five times.
fn repeating(declaration: &str, line: &str) -> String {
    let method = |number, last: &str| format!("    void f{number}({declaration}) {{\n        {last}\n    }}\n");
    let earlier: String = (0..5).map(|number| method(number, &line.replace("$0", ""))).collect();
    format!("class A {{\n{earlier}{}}}\n", method(5, &line[..line.find("$0").unwrap() + 2]))
}

#[test]
fn after_a_dot_the_tokens_are_members() {
    let (mut engine, request) =
        at("class A { void f(List<String> all, String name) { all.size(); all.size(); name.$0 } }");
    let tokens = engine.next_tokens(&request).unwrap();
    let everything = Request { options: Options { calls: 500, ..Options::default() }, ..request };
    let calls = engine.calls(&everything).unwrap().calls;
    assert!(
        tokens.len() > 3 && tokens.iter().all(|token| calls.iter().any(|call| call.label == token.text)),
        "{tokens:?}"
    );
}

#[test]
fn grey_text_names_only_what_exists() {
    let line = "int count = $0name.length();";
    assert_eq!(grey(&repeating("String name", line)).as_deref(), Some("name.length();"));
    for declaration in ["String other", "Integer name"] {
        let text = grey(&repeating(declaration, line)).unwrap_or_default();
        assert!(!text.contains("name.length"), "{declaration}: {text}");
    }
}

#[test]
fn grey_text_imports_the_classes_of_its_line_that_the_file_lacks() {
    let imported = |header: &str, addition: &str| {
        let (mut engine, request) =
            at(&format!("{header}class A {{ class Files {{}}\nvoid f(int URL) {{\nPath path = $0\n}} }}"));
        engine.imports_for(&request, addition).unwrap().map(|edit| edit.text.trim().to_owned())
    };
    let (path, paths) = ("import java.nio.file.Path;", "import java.nio.file.Paths;");
    assert_eq!(imported("", "Paths.get(name);").unwrap(), format!("{path}\n{paths}"));
    assert_eq!(imported(path, "Paths.get(name);").unwrap(), paths);
    assert_eq!(imported(path, "Files.of(URL, my.Paths.get(\"List\"));"), None);
}

#[test]
fn an_edit_moves_the_model() {
    let (mut engine, before) = at("class A { void f() { System.out.$0");
    engine.next_tokens(&before).unwrap();
    let code = "class A { void f() { throw new  $0";
    let after = request(&mut engine, code);
    assert_eq!(after.cursor, before.cursor);
    let (mut fresh, _) = at(code);
    assert_eq!(engine.next_tokens(&after).unwrap(), fresh.next_tokens(&after).unwrap());
}

#[test]
fn clone_advisor_gives_real_methods_and_needs_the_model() {
    let (mut engine, request) = at("void copy(InputStream in, OutputStream out) throws IOException {\n$0");
    let request = Request { options: Options { strategy: Strategy::CloneAdvisor, ..Options::default() }, ..request };
    let examples = engine.examples(&request).unwrap();
    assert!(examples.len() >= 3 && examples.iter().any(|example| example.code.contains("putStream")), "{examples:#?}");
    let mut bare = Engine::new(INDEX.clone());
    bare.set_file(&request.path, engine.text(&request.path).unwrap().to_owned()).unwrap();
    assert_matches!(bare.examples(&request), Err(nextcall::Error::NoModel));
}
