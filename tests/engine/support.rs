//! The shared index, and short ways to run the engine and the program.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, LazyLock};

use nextcall::Engine;
use nextcall::answer::{CallList, Options, Request};
use nextcall::index::{Files, Index};
use nextcall::text::Utf16;
use serde_json::Value;
use tempfile::TempDir;

pub static INDEX_FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("engine-index");
    succeed(nextcall().args(["index", "corpus/small.txt", "corpus/nextcall-teaching", "--out"]).arg(&folder));
    folder
});

pub static INDEX: LazyLock<Arc<Index>> = LazyLock::new(|| open(&INDEX_FOLDER));

pub struct Folder(pub PathBuf);

impl Files for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        fs::read(self.0.join(name)).map(Some)
    }
}

pub fn open(folder: &Path) -> Arc<Index> {
    Arc::new(Index::open(Arc::new(Folder(folder.to_owned()))).unwrap())
}

/// Gives `code` to the engine as `Main.java`, and asks at its `$0`.
pub fn request(engine: &mut Engine, code: &str) -> Request {
    let cursor = Utf16::from_byte(code, code.find("$0").expect("the code marks its cursor"));
    engine.set_file("Main.java", code.replacen("$0", "", 1)).unwrap();
    Request { path: "Main.java".to_owned(), cursor, options: Options::default() }
}

pub fn calls_with(code: &str, options: Options) -> CallList {
    let mut engine = Engine::new(INDEX.clone());
    let request = Request { options, ..request(&mut engine, code) };
    engine.calls(&request).unwrap()
}

pub fn calls(code: &str) -> CallList {
    calls_with(code, Options::default())
}

/// The texts of our teaching examples, which stand in for real files.
pub fn teaching_files() -> Vec<String> {
    let mut paths: Vec<_> =
        fs::read_dir("corpus/nextcall-teaching/jdk").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// How many random inputs a test tries. `NEXTCALL_FUZZ_ROUNDS` asks for a longer search.
pub fn fuzz_rounds() -> u64 {
    std::env::var("NEXTCALL_FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap())
}

pub fn nextcall() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nextcall"));
    command.env_remove("NEXTCALL_INDEX");
    command
}

#[track_caller]
pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output
}

/// The message of a command that must fail, and print no result.
#[track_caller]
pub fn fail(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

/// The JSON lines that a command prints when it is fed `input`.
pub fn pipe(command: &mut Command, input: &[u8]) -> Vec<Value> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

/// A temporary folder with these files.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}
