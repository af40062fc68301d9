//! Which methods become examples, and which are shown.

use itertools::Itertools;
use nextcall::Engine;
use nextcall::answer::{Example, Options, Ranker, Request};

use crate::support::{INDEX, INDEX_FOLDER, folder, nextcall, open, request, succeed};

/// An engine over a layer with a class of these methods, and what `index` reported.
fn layer_of(methods: &str) -> (Engine, tempfile::TempDir, String) {
    let project = folder(&[(
        "src/Mine.java",
        &format!("import java.sql.*;\nimport javax.crypto.*;\nclass Mine {{\n{methods}\n}}"),
    )]);
    let out = project.path().join("index");
    let output = succeed(
        nextcall()
            .arg("index")
            .arg(project.path().join("src"))
            .arg("--base")
            .arg(&*INDEX_FOLDER)
            .arg("--out")
            .arg(&out),
    );
    (Engine::new(open(&out)), project, String::from_utf8(output.stderr).unwrap())
}

fn mine(engine: &Engine, api: &str, insecure: bool) -> Vec<Example> {
    let examples = engine.examples_of(api, &Options { insecure, examples: 100, ..Options::default() }).unwrap();
    examples.into_iter().filter(|example| example.path == "Mine.java").collect()
}

#[test]
fn examples_show_the_calls_made_and_the_next_ones() {
    let mut engine = Engine::new(INDEX.clone());
    let asked = request(
        &mut engine,
        "void f(Connection c) { var ps = c.prepareStatement(\"\"); ps.setString(1, \"\"); ps.$0 }",
    );
    for ranker in [Ranker::Best, Ranker::Focus] {
        let examples =
            engine.examples(&Request { options: Options { ranker, ..Options::default() }, ..asked.clone() }).unwrap();
        assert!((3..=5).contains(&examples.len()) && examples.iter().map(|example| &example.code).all_unique());
        assert!(
            examples
                .iter()
                .all(|example| example.code.lines().count() <= 25 && example.line > 0 && example.license != "unknown")
        );
        let first = &examples[0];
        for highlight in &first.highlights {
            let text = &first.code[highlight.span.from.to_byte(&first.code)..highlight.span.to.to_byte(&first.code)];
            assert!(highlight.api.ends_with(text) || text.starts_with("new "), "{text} is not {}", highlight.api);
        }
        assert!(first.highlights.iter().any(|highlight| highlight.next));
    }
}

#[test]
fn examples_are_found_by_any_spelling_of_an_api() {
    let engine = Engine::new(INDEX.clone());
    for name in ["java.io.BufferedReader#readLine", "BufferedReader.readLine", "readLine()", "BufferedReader::readLine"]
    {
        assert!(engine.examples_of(name, &Options::default()).unwrap()[0].code.contains("readLine"), "{name}");
    }
    assert!(engine.examples_of("new Scanner", &Options::default()).unwrap()[0].code.contains("new Scanner"));
    assert!(engine.examples_of("NoSuchThing", &Options::default()).unwrap().is_empty());
}

#[test]
fn an_example_keeps_its_place_and_loses_its_indentation() {
    let (engine, _folder, _) =
        layer_of("\tint f(Statement s) throws Exception {\r\n\t\treturn s.getFetchDirection();\r\n\t}");
    let example = &mine(&engine, "getFetchDirection", false)[0];
    assert_eq!((example.project.as_str(), example.line), ("src", 4));
    assert_eq!(example.code, "int f(Statement s) throws Exception {\n    return s.getFetchDirection();\n}");
}

#[test]
fn insecure_examples_are_shown_only_on_request() {
    let (engine, _folder, _) = layer_of(
        "void a(Statement s, String id) throws Exception { s.executeLargeUpdate(\"delete from t where id = \" + id); }
         void b() throws Exception { Cipher.getInstance(\"AES/ECB/PKCS5Padding\").getExemptionMechanism(); }
         void c() throws Exception { Cipher.getInstance(\"DES\").getBlockSize(); }
         void d(javax.net.ssl.HttpsURLConnection c) { c.setHostnameVerifier((host, session) -> true); }",
    );
    for api in ["executeLargeUpdate", "getExemptionMechanism", "getBlockSize", "setHostnameVerifier"] {
        assert_eq!((mine(&engine, api, false).len(), mine(&engine, api, true).len()), (0, 1), "{api}");
    }
}

#[test]
fn a_method_with_a_secret_never_reaches_the_index() {
    let key = ["AKIA", "IOSFODNN7", "EXAMPLE0"].concat();
    let (engine, _folder, report) = layer_of(&format!(
        "void a(Statement s) throws Exception {{ String password = \"hunter22\"; s.setCursorName(password); }}
         void b(Statement s) throws Exception {{ s.enquoteLiteral(\"{key}\"); }}
         void c(Statement s) throws Exception {{ s.isSimpleIdentifier(\"jdbc:mysql://root:hunter22@db/app\"); }}
         void d(Statement s) throws Exception {{ s.enquoteNCharLiteral(\"Enter your password\"); }}",
    ));
    let published = ["setCursorName", "enquoteLiteral", "isSimpleIdentifier", "enquoteNCharLiteral"]
        .map(|api| mine(&engine, api, true).len());
    assert_eq!(published, [0, 0, 0, 1]);
    assert!(report.contains("Mine.java:4: the method holds what looks like a key or a password"), "{report}");
}
