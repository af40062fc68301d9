//! Building, stacking, replacing and reading indexes.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

use nextcall::index::{Files, Index, ROOT};
use nextcall::{Engine, Error};

use crate::support::{Folder, INDEX, INDEX_FOLDER, fail, folder, nextcall, open, request, succeed};

const JDBC: &str = "void f(Connection c) throws Exception { var ps = c.prepareStatement(\"\");\n$0 }";
const LIBRARY: &str =
    "package acme; public class Oven { public void heat(int degrees) {} public void bake() {} public void clean() {} }";
const CLIENT: &str = "import acme.Oven; class Cake { void make(Oven oven) { oven.heat(180); oven.bake(); } }";

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let read = |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
    fs::read_dir(folder).unwrap().map(Result::unwrap).map(read).collect()
}

fn index(inputs: &[&Path], base: &Path, out: &Path) -> Command {
    let mut command = nextcall();
    command.arg("index").args(inputs).arg("--base").arg(base).arg("--out").arg(out);
    command
}

fn labels(index: &Path, code: &str) -> Vec<String> {
    let mut engine = Engine::new(open(index));
    let request = request(&mut engine, code);
    engine.calls(&request).unwrap().calls.into_iter().map(|call| call.label).collect()
}

/// Compiles the library into `classes`, which then stands in for its jar.
fn compile(source: &str, classes: &Path) {
    let sources = folder(&[("Oven.java", source)]);
    let javac = std::env::var_os("JAVA_HOME").map_or("javac".into(), |home| Path::new(&home).join("bin/javac"));
    succeed(Command::new(javac).arg("-d").arg(classes).arg(sources.path().join("Oven.java")));
}

#[test]
fn the_same_input_gives_the_same_bytes_from_any_cache_and_on_any_number_of_threads() {
    let work = folder(&[]);
    let build = |name: &str, threads| {
        let mut command = index(&[Path::new("corpus/nextcall-teaching")], &INDEX_FOLDER, &work.path().join(name));
        succeed(
            command
                .env("NEXTCALL_CACHE", work.path().join(format!("cache-{threads}")))
                .env("RAYON_NUM_THREADS", threads),
        );
        contents(&work.path().join(name))
    };
    let first = build("first", "1");
    assert!(first == build("cached", "1") && first == build("threads", "4"));
    assert!(first.keys().all(|name| !name.starts_with(['_', '.'])));
}

#[test]
fn facts_made_apart_merge_into_the_bytes_of_one_run() {
    let work = folder(&[
        ("a/acme/Oven.java", LIBRARY),
        ("b/Cake.java", CLIENT),
        ("c/Pie.java", &CLIENT.replace("Cake", "Pie")),
    ]);
    let [a, b, c, merged, whole] = ["a", "b", "c", "merged", "whole"].map(|name| work.path().join(name));
    let run = |cache: &str, out: &Path, more: &[&str]| {
        succeed(index(&[&a, &b, &c], &INDEX_FOLDER, out).args(more).env("NEXTCALL_CACHE", work.path().join(cache)));
        contents(&work.path().join(cache).join("facts"))
    };
    let (first, second) = (run("first", &merged, &["--part", "1/2"]), run("second", &merged, &["--part", "2/2"]));
    assert!(!merged.exists() && first.keys().any(|name| !second.contains_key(name)));
    second.iter().for_each(|(name, bytes)| fs::write(work.path().join("first/facts").join(name), bytes).unwrap());
    let copied = contents(&work.path().join("first/facts"));
    assert!(run("first", &merged, &[]) == copied && run("alone", &whole, &[]) == copied);
    assert!(contents(&merged) == contents(&whole));
}

#[test]
fn a_killed_build_leaves_an_index_that_opens_and_a_rerun_finishes() {
    let work = folder(&[("a/acme/Oven.java", LIBRARY)]);
    let [first, probe, out] = ["a", "probe", "out"].map(|name| work.path().join(name));
    let inputs = [Path::new("corpus/nextcall-teaching/jdk")];
    succeed(&mut index(&[&first], &INDEX_FOLDER, &out));
    for milliseconds in (0..600).step_by(40) {
        let mut command = index(&inputs, &INDEX_FOLDER, &out);
        let mut build = command.env("NEXTCALL_CACHE", work.path()).stderr(std::process::Stdio::null()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        build.kill().and_then(|()| build.wait()).unwrap();
        open(&out).verify().unwrap();
    }
    succeed(index(&inputs, &INDEX_FOLDER, &out).env("NEXTCALL_CACHE", work.path()));
    succeed(&mut index(&inputs, &INDEX_FOLDER, &probe));
    let finished = contents(&out);
    assert!(contents(&probe).iter().all(|(name, bytes)| finished[name] == *bytes));
}

#[cfg(unix)]
#[test]
fn a_write_that_finds_no_room_is_named_and_loses_nothing() {
    let work = folder(&[("a/acme/Oven.java", LIBRARY)]);
    let [first, out] = ["a", "out"].map(|name| work.path().join(name));
    succeed(&mut index(&[&first], &INDEX_FOLDER, &out));
    let build = index(&[Path::new("corpus/nextcall-teaching/jdk")], &INDEX_FOLDER, &out);
    let before = contents(&out);
    // A cap on the size of files makes a write fail halfway, as a full disk does.
    let mut capped = Command::new("sh");
    capped.args(["-c", "trap '' XFSZ; ulimit -f 2; exec \"$@\"", "sh"]).arg(build.get_program()).args(build.get_args());
    assert!(fail(capped.env("NEXTCALL_CACHE", work.path().join("cache"))).contains("cannot write"));
    assert!(contents(&out) == before);
}

#[cfg(unix)]
#[test]
fn a_failed_download_loses_nothing_and_a_rerun_fetches_it() {
    use std::os::unix::fs::PermissionsExt;
    let work =
        folder(&[("a/acme/Oven.java", LIBRARY), ("bin/mvn", "#!/bin/sh\necho '[ERROR] the network is down'; exit 1")]);
    let [first, tools, out] = ["a", "bin", "out"].map(|name| work.path().join(name));
    fs::set_permissions(tools.join("mvn"), fs::Permissions::from_mode(0o755)).unwrap();
    succeed(&mut index(&[&first], &INDEX_FOLDER, &out));
    let before = contents(&out);
    let download = || {
        let mut command = index(&[Path::new("commons-cli:commons-cli:1.11.0")], &INDEX_FOLDER, &out);
        command.env("NEXTCALL_CACHE", work.path().join("cache"));
        command
    };
    assert!(fail(download().env("PATH", &tools)).contains("the network is down") && contents(&out) == before);
    succeed(&mut download());
    assert_eq!(open(&out).layers().last().unwrap().projects, ["commons-cli:commons-cli"]);
    succeed(download().env("PATH", &tools));
}

#[test]
fn a_pinned_example_comes_first() {
    let dull = "import acme.Oven; class Dull { void start(Oven oven) { oven.heat(1); own(); own(); } void own() {} }";
    let work = folder(&[
        ("library/acme/Oven.java", LIBRARY),
        ("examples/Cake.java", CLIENT),
        ("examples/intro/Dull.java", dull),
    ]);
    let [library, examples, out] = ["library", "examples", "out"].map(|name| work.path().join(name));
    let first = |pins: &[&str]| {
        succeed(index(&[&library, &examples], &INDEX_FOLDER, &out).args(pins));
        Engine::new(open(&out)).examples_of("Oven.heat", &Default::default()).unwrap().remove(0).path
    };
    assert_eq!([first(&[]), first(&["--pin", "intro/"])], ["Cake.java", "intro/Dull.java"]);
    assert!(fail(index(&[&examples], &INDEX_FOLDER, &out).args(["--pin", "nowhere"])).contains("matches no example"));
}

#[test]
fn a_layer_adds_a_library_and_leaves_the_base_as_it_is() {
    let work = folder(&[("library/acme/Oven.java", LIBRARY), ("examples/Cake.java", CLIENT)]);
    let [library, examples, out] = ["library", "examples", "out"].map(|name| work.path().join(name));
    succeed(&mut index(&[&library, &examples], &INDEX_FOLDER, &out));
    assert_eq!(labels(&out, "void f(Oven oven) { oven.heat(200); oven.$0 }")[0], "bake");
    assert_eq!(labels(&out, JDBC)[0], labels(&INDEX_FOLDER, JDBC)[0]);
    let stacked = contents(&out);
    assert!(contents(&INDEX_FOLDER).iter().all(|(name, bytes)| name == ROOT || stacked[name] == *bytes));
    let report = String::from_utf8(succeed(nextcall().arg("inspect").arg(&out)).stdout).unwrap();
    assert!(
        report.contains("Cake.java:1") && report.contains("acme.Oven#clean") && !report.contains("acme.Oven#bake"),
        "{report}"
    );
}

#[test]
fn a_higher_jar_decides_what_is_removed_and_what_is_deprecated() {
    let work = folder(&[("examples/Cake.java", CLIENT)]);
    let [old, new, examples, lower, upper] =
        ["old", "new", "examples", "lower", "upper"].map(|name| work.path().join(name));
    compile(LIBRARY, &old);
    compile(
        &LIBRARY.replace("public void bake() {}", "").replace("public void heat", "@Deprecated public void heat"),
        &new,
    );
    succeed(&mut index(&[&old, &examples], &INDEX_FOLDER, &lower));
    succeed(&mut index(&[&new], &lower, &upper));
    let code = "void f(Oven oven) { oven.heat(1);\n$0 }";
    assert!(
        labels(&lower, code).contains(&"oven.bake".to_owned())
            && !labels(&upper, code).contains(&"oven.bake".to_owned())
    );
    let mut engine = Engine::new(open(&upper));
    let request = request(&mut engine, "void f(Oven oven) { oven.hea$0 }");
    assert!(engine.calls(&request).unwrap().calls[0].deprecated);
}

#[test]
fn one_small_project_is_enough_for_an_index() {
    let methods: String = (0..15)
        .map(|number| format!("void f{number}(java.util.BitSet bits) {{ bits.clear(); bits.flip({number}); }}\n"))
        .collect();
    let work = folder(&[("src/A.java", &format!("class A {{ {methods} }}"))]);
    let out = work.path().join("out");
    succeed(nextcall().arg("index").arg(work.path().join("src")).arg("--out").arg(&out));
    assert_eq!(labels(&out, "BitSet set = new BitSet(); set.clear(); set.$0")[0], "flip");
    assert_eq!(labels(&out, "BitSet set = new BitSet(); set.clear();\n$0")[0], "set.flip");
}

#[test]
fn what_extract_writes_in_the_papers_formats_index_reads() {
    let work = folder(&[
        ("src/A.java", "class A { void f(java.util.BitSet bits) { bits.nextClearBit(1); } }"),
        ("focus/List.txt", "a.txt\r\n"),
    ]);
    for (format, file, input) in [("focus", "focus/a.txt", "focus"), ("arff", "a.arff", "a.arff")] {
        let output = succeed(
            nextcall()
                .arg("extract")
                .arg(work.path().join("src"))
                .args(["--format", format, "--index"])
                .arg(&*INDEX_FOLDER),
        );
        fs::write(work.path().join(file), output.stdout).unwrap();
        let out = work.path().join("out");
        succeed(&mut index(&[&work.path().join(input)], &INDEX_FOLDER, &out));
        assert_eq!(labels(&out, "BitSet set = null; set.next$0")[0], "nextClearBit", "{format}");
    }
}

#[test]
fn a_rebuild_removes_only_our_own_stale_files_and_a_failed_one_nothing() {
    let work = folder(&[
        ("a/A.java", CLIENT),
        ("b/acme/Oven.java", LIBRARY),
        ("out/notes.txt", "mine"),
        ("out/0123456789abcdef.bin", "mine"),
        ("empty/a.txt", ""),
    ]);
    let [first, second, empty, out] = ["a", "b", "empty", "out"].map(|name| work.path().join(name));
    succeed(&mut index(&[&first, &second], &INDEX_FOLDER, &out));
    let before = contents(&out);
    assert!(fail(&mut index(&[&empty], &INDEX_FOLDER, &out)).contains("no Java files"));
    assert!(contents(&out) == before);
    succeed(&mut index(&[&second], &INDEX_FOLDER, &out));
    let expected: HashSet<String> =
        open(&out).file_names().into_iter().chain(["notes.txt".into(), "0123456789abcdef.bin".into()]).collect();
    assert_eq!(contents(&out).into_keys().collect::<HashSet<_>>(), expected);

    fs::write(empty.join(ROOT), "someone else's").unwrap();
    assert!(fail(&mut index(&[&second], &INDEX_FOLDER, &empty)).contains("not ours to replace"));
}

#[test]
fn a_build_that_stops_while_writing_leaves_the_old_index_whole() {
    let work = folder(&[("a/acme/Oven.java", LIBRARY), ("b/Cake.java", CLIENT)]);
    let [first, second, probe, out] = ["a", "b", "probe", "out"].map(|name| work.path().join(name));
    succeed(&mut index(&[&first], &INDEX_FOLDER, &out));
    succeed(&mut index(&[&first, &second], &INDEX_FOLDER, &probe));
    let before = contents(&out);
    // A folder in the place of the last new shard makes writing fail there.
    let blocked = out.join(contents(&probe).into_keys().rfind(|name| !before.contains_key(name)).unwrap());
    fs::create_dir(&blocked).unwrap();
    assert!(fail(&mut index(&[&first, &second], &INDEX_FOLDER, &out)).contains("cannot write"));
    fs::remove_dir(&blocked).unwrap();
    let after = contents(&out);
    assert!(before.iter().all(|(name, bytes)| after[name] == *bytes));
    succeed(&mut index(&[&first, &second], &INDEX_FOLDER, &out));
    assert!(contents(&out) == contents(&probe));
}

type Spoil = fn(&mut Vec<u8>);

/// Serves only the files that were asked for and then released, and spoils one of them.
struct Network {
    arrived: Mutex<HashSet<String>>,
    spoil: Option<(String, Spoil)>,
}

impl Files for Network {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let mut bytes =
            Folder(INDEX_FOLDER.clone()).read(name)?.filter(|_| self.arrived.lock().unwrap().contains(name));
        if let (Some(bytes), Some((_, spoil))) =
            (&mut bytes, self.spoil.as_ref().filter(|(spoiled, _)| spoiled == name))
        {
            spoil(bytes);
        }
        Ok(bytes)
    }
}

impl Network {
    /// Asks until nothing is pending. Each round brings only one of the wanted files, chosen by `seed`.
    fn settle<T>(&self, seed: u64, mut ask: impl FnMut() -> Result<T, Error>) -> Result<T, Error> {
        let mut random = fastrand::Rng::with_seed(seed);
        loop {
            match ask() {
                Err(Error::Pending(files)) => {
                    assert!(self.arrived.lock().unwrap().insert(random.choice(files).unwrap()));
                }
                outcome => return outcome,
            }
        }
    }

    fn answer(self: &Arc<Self>, seed: u64) -> Result<String, Error> {
        let mut engine = Engine::new(Arc::new(self.settle(seed, || Index::open(self.clone()))?));
        engine.set_file(
            "Other.java",
            "class Other { void g(java.sql.PreparedStatement s) { s.getConnection().commit(); } }".to_owned(),
        )?;
        let request = request(&mut engine, JDBC);
        Ok(format!(
            "{:?} {:?}",
            self.settle(seed, || engine.calls(&request))?,
            self.settle(seed, || engine.examples(&request))?
        ))
    }
}

#[test]
fn answers_do_not_depend_on_which_shards_came_first() {
    let everything = Arc::new(Network { arrived: Mutex::new(INDEX.file_names().into_iter().collect()), spoil: None });
    let expected = everything.answer(0).unwrap();
    for seed in 0..4 {
        assert_eq!(Arc::new(Network { arrived: Mutex::default(), spoil: None }).answer(seed).unwrap(), expected);
    }
}

#[test]
fn a_damaged_or_newer_file_is_named_and_gives_no_answer() {
    let clean = Arc::new(Network { arrived: Mutex::default(), spoil: None });
    clean.answer(0).unwrap();
    let needed = clean.arrived.lock().unwrap().clone();
    let damages: [(Spoil, &str); 4] = [
        (|bytes| bytes.truncate(bytes.len() / 2), "corrupt"),
        (|bytes| *bytes.last_mut().unwrap() ^= 1, "corrupt"),
        (|bytes| *bytes = b"<html>Not found".to_vec(), "not a file of a nextcall index"),
        (|bytes| bytes[4] += 1, "update nextcall"),
    ];
    for (file, (spoil, cause)) in needed.iter().zip(damages.into_iter().cycle()) {
        let message = Arc::new(Network { arrived: Mutex::new(needed.clone()), spoil: Some((file.clone(), spoil)) })
            .answer(0)
            .unwrap_err()
            .to_string();
        assert!(message.contains(file) && message.contains(cause), "{message}");
    }
}
