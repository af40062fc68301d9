//! Builds the program, an index, the site and the npm package.

use anyhow::{Result, anyhow};
use xshell::{Shell, cmd};

use crate::stamp::when_changed;
use crate::web::{self, Profile};

const PROGRAM: &str = "target/release/nextcall";

/// A pinned list of artifacts.
#[derive(Clone, Copy)]
pub enum Corpus {
    Default,
    /// The subset that tests use.
    Small,
}

impl Corpus {
    fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Small => "small",
        }
    }

    /// Where its site is written. Its index is the folder `index` there.
    pub fn site(self) -> &'static str {
        match self {
            Self::Default => "dist",
            Self::Small => "target/test-site",
        }
    }

    /// Where its npm package is put together. Tests leave the real one alone.
    fn package(self) -> &'static str {
        match self {
            Self::Default => "pkg",
            Self::Small => "target/test-package",
        }
    }
}

/// Builds the site, and the npm package with the same index.
pub fn package(sh: &Shell, corpus: Corpus, profile: Profile) -> Result<()> {
    site(sh, corpus, profile)?;
    let (site, package) = (corpus.site(), corpus.package());
    cmd!(sh, "{PROGRAM} site --index {site}/index --out {package}/site").run()?;
    cmd!(sh, "node www/scripts/build.ts library {package}/lib").run()?;
    cmd!(sh, "node_modules/.bin/tsc --project www/library --outDir {package}/lib/types").run()?;
    // wasm-bindgen's types use `Symbol.dispose`, which a user's TypeScript may not know unless it is told.
    let types =
        format!("/// <reference lib=\"esnext.disposable\" />\n{}", sh.read_file("www/generated/nextcall.d.ts")?);
    sh.write_file(format!("{package}/lib/types/generated/nextcall.d.ts"), types)?;
    for file in ["pkg/package.json", "pkg/README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
        sh.write_file(format!("{package}/{}", file.trim_start_matches("pkg/")), sh.read_file(file)?)?;
    }
    Ok(())
}

/// Builds the program, the index, the page, and from them the site.
pub fn site(sh: &Shell, corpus: Corpus, profile: Profile) -> Result<()> {
    // The tests' dependencies switch on features of shared crates, so building without them would compile all twice.
    let tests = matches!(corpus, Corpus::Small).then_some("--all-targets");
    cmd!(sh, "cargo build --release --target-dir target {tests...}").run()?;
    // Indexing starts by waiting for downloads, and the wasm build ends on one core, so they overlap well.
    std::thread::scope(|scope| {
        let indexer = sh.clone();
        let indexing = scope.spawn(move || index(&indexer, corpus));
        web::build(sh, profile)?;
        indexing.join().map_err(|_| anyhow!("indexing panicked"))?
    })?;
    let site = corpus.site();
    Ok(cmd!(sh, "{PROGRAM} site --index {site}/index --out {site}").run()?)
}

fn index(sh: &Shell, corpus: Corpus) -> Result<()> {
    let list = format!("corpus/{}.txt", corpus.name());
    let out = format!("{}/index", corpus.site());
    when_changed(
        sh,
        &format!("index-{}", corpus.name()),
        &[PROGRAM, &list, "corpus/nextcall-teaching"],
        &[&out],
        || Ok(cmd!(sh, "{PROGRAM} index {list} corpus/nextcall-teaching --out {out}").run()?),
    )
}
