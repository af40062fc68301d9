//! What a classroom file holds, and what it must not.

use std::io::Read;
use std::sync::Arc;

use base64::Engine as _;
use itertools::Itertools;
use nextcall::Engine;
use nextcall::classroom::{self, Course, CourseFile};
use nextcall::index::{Index, Output};

use crate::support::{INDEX, folder, nextcall, open, request, succeed};

const TEMPLATE: &str = "<body><!--nextcall-files--></body>";
const SOLUTION: &str = "import java.util.BitSet; class Sieve {
    void crossOutMultiples(BitSet primes) { primes.clear(); primes.flip(1); }
    void knockTwice(java.util.Properties p) { String password = \"hunter2-Xy91\"; p.put(\"a\", password); } }";

fn course(material: &str, hints_only: bool) -> Course {
    let material = vec![CourseFile { path: "Sieve.java".into(), text: material.into() }];
    Course { title: "</script>".into(), material, hints_only, ..Course::default() }
}

/// The parts of the file for a course, by name.
fn parts(index: &Index, course: &Course) -> Output {
    let html = classroom::write(TEMPLATE, index, course, [b"weights", b"gate"]).unwrap().html;
    let part = |element: &str| {
        let (name, content) = element.split_once("data-file=\"")?.1.split_once("\">")?;
        Some((name.trim_start_matches("index/").to_owned(), base64::prelude::BASE64_STANDARD.decode(content).unwrap()))
    };
    Output(html.split("</script>").filter_map(part).collect())
}

fn engine(parts: &Output) -> Engine {
    Engine::new(Arc::new(Index::open(Arc::new(parts.clone())).unwrap()))
}

fn apis(engine: &mut Engine, code: &str) -> Vec<String> {
    let request = request(engine, code);
    engine.calls(&request).unwrap().calls.into_iter().map(|call| call.api).collect()
}

fn holds(parts: &Output, text: &str) -> bool {
    parts.0.values().filter(|bytes| nextcall::index::has_magic(bytes)).any(|bytes| {
        let mut unpacked = Vec::new();
        flate2::read::DeflateDecoder::new(&bytes[14..]).read_to_end(&mut unpacked).unwrap();
        memchr::memmem::find(&unpacked, text.as_bytes()).is_some()
    })
}

#[test]
fn material_gives_suggestions_and_examples_but_never_a_secret() {
    let parts = parts(&INDEX, &course(SOLUTION, false));
    let mut engine = engine(&parts);
    assert_eq!(apis(&mut engine, "BitSet b = null; b.clear(); b.$0")[0], "java.util.BitSet#flip");
    assert_eq!(engine.examples_of("BitSet.flip", &Default::default()).unwrap()[0].project, "</script>");
    assert!(holds(&parts, "crossOutMultiples") && !holds(&parts, "hunter2") && !holds(&parts, "knockTwice"));
    assert_eq!((&parts.0["title"][..], &parts.0["weights"][..]), (&b"</script>"[..], &b"weights"[..]));
}

#[test]
fn hints_only_ranks_the_same_and_holds_no_text() {
    let [whole, hints] = [false, true].map(|hints_only| parts(&INDEX, &course(SOLUTION, hints_only)));
    let code = "BitSet b = null; b.clear();\n$0";
    assert_eq!(apis(&mut engine(&hints), code), apis(&mut engine(&whole), code));
    for text in ["crossOutMultiples", "primes", "System.out.println("] {
        assert!(holds(&whole, text) && !holds(&hints, text), "{text}");
    }
    assert!(
        !hints.0.contains_key("weights")
            && engine(&hints).examples_of("println", &Default::default()).unwrap().is_empty()
    );
    assert!(Index::open(Arc::new(hints)).unwrap().token_counts().unwrap().is_empty());
}

#[test]
fn a_corpus_is_cut_to_the_jdk_and_the_libraries_that_the_course_uses() {
    let client =
        "class A { void f(org.acme.Oven oven, StringBuilder text) { oven.bake(); text.append(1).reverse(); } }";
    let paths = (0..60).map(|number| format!("p{number}/A.java")).collect_vec();
    let oven = ("oven/org/acme/Oven.java", "package org.acme; public class Oven { public void bake() {} }");
    let work = folder(&paths.iter().map(|path| (path.as_str(), client)).chain([oven]).collect_vec());
    let inputs = (0..60).map(|number| format!("p{number}")).chain(["oven".to_owned()]);
    succeed(nextcall().current_dir(&work).arg("index").args(inputs).args(["--out", "index"]));
    let index = open(&work.path().join("index"));

    let (jdk, library) = ("StringBuilder b = null; b.append(2).$0", "void f(org.acme.Oven oven) {\n$0 }");
    let bakes = |parts: &Output| apis(&mut engine(parts), library).contains(&"org.acme.Oven#bake".to_owned());
    let cut = parts(&index, &Course::default());
    assert_eq!(apis(&mut engine(&cut), jdk), apis(&mut Engine::new(index.clone()), jdk));
    assert!(!bakes(&cut) && !holds(&cut, "oven.bake()") && bakes(&parts(&index, &course(client, false))));
}
