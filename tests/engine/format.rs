//! Indexes of the released format open, and no content of an index makes the reader panic.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use nextcall::index::{Index, Output, ROOT, VERSION, build};
use nextcall::tokens::Model;
use nextcall::{Engine, Error};

use crate::support::{fuzz_rounds, request};

const FIXTURE: &str = "tests/fixtures/format-1";
const HEADER: usize = 14;
const CODE: &str = "import acme.Oven; class A { void f(Oven oven) { oven.heat(90);\n$0 } }";

fn fixture() -> Output {
    let read = |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
    Output(fs::read_dir(FIXTURE).unwrap().map(Result::unwrap).map(read).collect())
}

/// An index of two layers and no JDK, so that it holds nothing but our own text.
fn build_anew() -> Output {
    let oven =
        "package acme; public class Oven { public void heat(int degrees) {} public Oven bake() { return this; } }";
    let cake = "import acme.Oven; class Cake { void make(Oven oven) { oven.heat(180); oven.bake(); } }";
    let (mut index, mut files) = (Index::empty(), Output::default());
    for (name, path, text) in [("oven", "acme/Oven.java", oven), ("cakes", "Cake.java", cake)] {
        let (layer, _) =
            build::layer_of_sources(&index, name, &[(path, text.to_owned())].into_iter().collect()).unwrap();
        files.0.extend(layer.0.clone());
        index = index.with_layer(layer).unwrap();
    }
    files
}

#[track_caller]
fn check_whole(files: Output) {
    let index = Arc::new(Index::open(Arc::new(files)).unwrap());
    index.verify().unwrap();
    let mut engine = Engine::new(index.clone());
    let request = request(&mut engine, CODE);
    let first = engine.calls(&request).unwrap().calls.remove(0);
    assert_eq!((&*first.api, &*first.signature, &*first.insert), ("acme.Oven#bake", "Oven bake()", "oven.bake();"));
    assert!(first.reason.unwrap().contains("after heat"));
    let example = engine.examples(&request).unwrap().remove(0);
    assert_eq!((&*example.project, &*example.path, example.line), ("cakes", "Cake.java", 1));
    assert_eq!(example.code, "void make(Oven oven) { oven.heat(180); oven.bake(); }");
    assert_eq!(index.token_counts().unwrap().len(), 2);
}

#[test]
fn an_index_of_format_1_opens_whole() {
    check_whole(fixture());
}

#[test]
fn what_is_built_today_reads_back() {
    check_whole(build_anew());
}

/// A new format gets a new folder. The old ones stay, with their tests.
#[test]
fn the_current_format_has_a_fixture() {
    let folder = format!("tests/fixtures/format-{VERSION}");
    if !Path::new(&folder).join(ROOT).exists() {
        fs::create_dir_all(&folder).unwrap();
        build_anew().0.iter().for_each(|(name, bytes)| fs::write(Path::new(&folder).join(name), bytes).unwrap());
        panic!("{folder} was missing and has been written; commit it");
    }
}

/// Changes what a file unpacks to, and mends every checksum up to the root's.
fn forge(files: &mut Output, name: &str, change: &mut dyn FnMut(&mut Vec<u8>)) {
    let old = files.0[name].clone();
    let mut content = unpack(&old);
    change(&mut content);
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&content).unwrap();
    let packed = encoder.finish().unwrap();
    let checksum = xxhash_rust::xxh3::xxh3_64(&packed);
    let new_name = if name == ROOT { ROOT.to_owned() } else { format!("{checksum:016x}.bin") };
    files.0.insert(new_name, [&old[..6], &checksum.to_le_bytes(), &packed].concat());
    let place = |content: &[u8]| memchr::memmem::find(content, &old[6..HEADER]);
    let parent = files.0.iter().find(|(_, bytes)| place(&unpack(bytes)).is_some()).map(|(name, _)| name.clone());
    if let Some(parent) = parent {
        forge(files, &parent, &mut |content| {
            let at = place(content).unwrap();
            content[at..at + 8].copy_from_slice(&checksum.to_le_bytes());
        });
    }
}

fn unpack(file: &[u8]) -> Vec<u8> {
    let mut content = Vec::new();
    DeflateDecoder::new(&file[HEADER..]).read_to_end(&mut content).unwrap();
    content
}

#[test]
fn malformed_content_under_a_right_checksum_gives_an_error_or_an_answer() {
    let (clean, model) = (fixture(), Model::built_in());
    let ask = |files: Output, with_tokens: bool| -> Result<(), Error> {
        let index = Arc::new(Index::open(Arc::new(files))?);
        let mut engine = Engine::new(index.clone());
        engine.set_model(model.clone());
        for code in [CODE, &CODE.replace("$0", "oven.$0")] {
            let request = request(&mut engine, code);
            engine.explain(&request).and(engine.examples(&request))?;
            with_tokens.then(|| engine.next_tokens(&request)).transpose()?;
        }
        engine.examples_of("bake", &Default::default()).and(index.notices()).map(drop)
    };
    let rounds = fuzz_rounds();
    let tokens =
        Index::open(Arc::new(clean.clone())).unwrap().layers().flat_map(|layer| layer.parts).collect::<Vec<_>>();
    let is_refused = |&seed: &u64| {
        let (mut random, mut files) = (fastrand::Rng::with_seed(seed), clean.clone());
        let name = random.choice(clean.0.keys()).unwrap();
        forge(&mut files, name, &mut |content| {
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..content.len());
                content[at] = [0, 1, 127, 255, content[at].wrapping_add(1), random.u8(..)][random.usize(..6)];
            }
        });
        ask(files, tokens.iter().any(|(part, names)| *part == "tokens" && names.contains(name))).is_err()
    };
    let refused = (0..rounds).filter(is_refused).count() as u64;
    assert!(refused > rounds / 10 && refused < rounds, "{refused} were refused");
}
