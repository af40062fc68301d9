//! Runs the linters, the tests and the benchmarks.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::build::{self, Corpus};
use crate::web::{self, Profile};

/// Everything, the quickest checks first.
pub fn test(sh: &Shell, profile: Profile) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    lint_python(sh)?;
    web::install_packages(sh)?;
    cmd!(sh, "node_modules/.bin/prettier --check www tests/browser benches/web eslint.config.js").run()?;
    cmd!(sh, "cargo clippy --release --workspace --all-targets -- -D warnings").run()?;
    web::cargo_for_wasm(sh, "clippy")?.args(["--release", "--", "-D", "warnings"]).run()?;

    // The TypeScript is checked against the types that the wasm build generates.
    build::package(sh, Corpus::Small, profile)?;
    cmd!(sh, "node_modules/.bin/tsc").run()?;
    cmd!(sh, "node_modules/.bin/eslint --max-warnings 0").run()?;

    cmd!(sh, "cargo test --release --no-fail-fast").run()?;
    let mut tests = sh.read_dir("tests/browser")?;
    tests.retain(|path| path.to_string_lossy().ends_with(".test.ts"));
    node(sh, Corpus::Small).args(["--test", "--test-concurrency=1", "--test-reporter=spec"]).args(tests).run()?;
    Ok(())
}

pub fn bench(sh: &Shell, profile: Profile) -> Result<()> {
    build::package(sh, Corpus::Default, profile)?;
    // The first also writes the inputs of the second.
    cmd!(sh, "cargo bench --bench speed").run()?;
    Ok(node(sh, Corpus::Default).arg("benches/web/main.ts").run()?)
}

/// The tests install the crate and the npm package. This adds `cargo install --git`, which compiles it all once more.
pub fn installs(sh: &Shell, profile: Profile) -> Result<()> {
    build::package(sh, Corpus::Small, profile)?;
    let tests = ["tests/browser/npm.test.ts", "tests/browser/cargo.test.ts"];
    Ok(node(sh, Corpus::Small).env("NEXTCALL_INSTALL_FROM_GIT", "1").arg("--test").args(tests).run()?)
}

fn lint_python(sh: &Shell) -> Result<()> {
    let _training = sh.push_dir("training");
    cmd!(sh, "ruff format --no-cache --check").run()?;
    cmd!(sh, "ruff check --no-cache").run()?;
    Ok(cmd!(sh, "mypy --ignore-missing-imports --cache-dir ../target/mypy .").run()?)
}

fn node(sh: &Shell, corpus: Corpus) -> xshell::Cmd<'_> {
    cmd!(sh, "node").env("NEXTCALL_SITE", corpus.site())
}
