//! The language server as editors meet it: the real program, over pipes and under Neovim.

mod answers;
mod editor;
mod neovim;
mod protocol;
mod workspace;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const PROGRAM: &str = env!("CARGO_BIN_EXE_nextcall");

/// An index of the JDK and our teaching examples for it.
static INDEX: LazyLock<PathBuf> = LazyLock::new(|| {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lsp");
    let mut index = Command::new(PROGRAM);
    index.arg("index").arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/nextcall-teaching/jdk"));
    let output = index.arg("--out").arg(scratch.join("index")).env("NEXTCALL_CACHE", &scratch).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    scratch.join("index")
});

fn in_method(statements: &str) -> String {
    format!(
        "package app;\n\nclass Main {{\n    void run(String name) throws Exception {{\n        {statements}\n    }}\n}}\n"
    )
}
