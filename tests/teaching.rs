//! The teaching examples compile without a warning, and each says what it does.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use itertools::Itertools;

#[test]
fn jdk_examples_compile_with_the_jdk_alone() {
    compile("jdk", &[], "-Xlint:all");
}

#[test]
fn library_examples_compile_against_their_libraries() {
    let rows = run(Command::new(env!("CARGO_BIN_EXE_nextcall")).arg("corpus").arg(teaching("libraries.txt")));
    let jars = rows.lines().filter_map(|row| row.rsplit('\t').next()).collect_vec();
    // The `classfile` and `path` warnings are about the libraries' jars, not about the examples.
    compile("libraries", &jars, "-Xlint:all,-classfile,-path");
}

#[test]
fn libraries_have_the_versions_of_the_default_corpus() {
    let coordinates = |list| {
        let text = fs::read_to_string(teaching(list)).unwrap();
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        lines.filter_map(|line| line.split_whitespace().next()).map(String::from).collect_vec()
    };
    let default = coordinates("../default.txt");
    for library in coordinates("libraries.txt") {
        let artifact = library.trim_end_matches(|character| character != ':');
        let versions = default.iter().filter(|coordinate| coordinate.starts_with(artifact)).collect_vec();
        assert!(versions.is_empty() || versions.contains(&&library), "{library} is not one of {versions:?}");
    }
}

#[test]
fn each_example_is_short_and_has_a_one_line_description() {
    for (folder, at_least) in [("jdk", 200), ("libraries", 80)] {
        let mut examples = 0;
        for path in java_files(folder) {
            let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            // Blank lines part the members of a class, and only a member starts with exactly one indent.
            let members = text.split_once("Examples {\n    ").unwrap().1.split("\n\n    ");
            let is_method = |member: &&str| !member.starts_with([' ', '@']) && member.contains(" {\n        ");
            for method in members.filter(is_method) {
                let (comment, code) = method.split_once('\n').unwrap();
                assert!(comment.starts_with("/** ") && comment.ends_with(". */"), "{}: {comment}", path.display());
                assert!(code.lines().take_while(|line| *line != "    }").count() < 22, "too long: {comment}");
                examples += 1;
            }
        }
        assert!(examples >= at_least, "only {examples} examples in {folder}");
    }
}

fn compile(folder: &str, jars: &[&str], lints: &str) {
    let classes = tempfile::tempdir().unwrap();
    let class_path = env::join_paths(jars.iter().map(OsStr::new).chain([classes.path().as_os_str()])).unwrap();
    let mut javac = Command::new("javac");
    javac.args(["-J-XX:TieredStopAtLevel=1", lints, "-Werror", "--release", "17", "-proc:none"]);
    run(javac.arg("--class-path").arg(class_path).arg("-d").arg(classes.path()).args(java_files(folder)));
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn java_files(folder: &str) -> Vec<PathBuf> {
    let paths = teaching(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension() == Some("java".as_ref())).sorted().collect()
}

fn teaching(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/nextcall-teaching").join(name)
}
