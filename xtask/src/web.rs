//! Builds the wasm module, its JavaScript binding and the page.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Cmd, Shell, cmd};

use crate::stamp::when_changed;

const TARGET: &str = "wasm32-unknown-unknown";
const GENERATED: &str = "www/generated";

/// How hard the wasm module is optimised.
#[derive(Clone, Copy)]
pub enum Profile {
    Shipped,
    Quick,
}

/// Leaves the page, without an index, in `target/page`.
pub fn build(sh: &Shell, profile: Profile) -> Result<()> {
    install_packages(sh)?;
    let profile = match profile {
        Profile::Shipped => "wasm",
        Profile::Quick => "release",
    };
    cargo_for_wasm(sh, "rustc")?.args(["--crate-type", "cdylib", "--profile", profile]).run()?;

    let module = format!("target/{TARGET}/{profile}/nextcall.wasm");
    when_changed(sh, "binding", &[&module], &[&format!("{GENERATED}/nextcall_bg.wasm")], || {
        Bindgen::new()
            .input_path(sh.current_dir().join(&module))
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(sh.current_dir().join(GENERATED))?;
        Ok(sh.write_file(format!("{GENERATED}/crates.txt"), crate_licences(sh)?)?)
    })?;
    Ok(cmd!(sh, "node www/scripts/build.ts page").run()?)
}

pub fn install_packages(sh: &Shell) -> Result<()> {
    when_changed(sh, "npm", &["package-lock.json"], &["node_modules/.package-lock.json"], || {
        Ok(cmd!(sh, "npm ci --no-audit --ignore-scripts --loglevel error").run()?)
    })
}

/// A cargo command on the library, for wasm.
pub fn cargo_for_wasm<'a>(sh: &'a Shell, command: &str) -> Result<Cmd<'a>> {
    // The target has no C library. The Java grammar includes its headers all the same, and this crate has stand-ins.
    let headers = crate_folders(sh)?
        .into_iter()
        .find_map(|(name, folder)| name.starts_with("tree-sitter-language ").then(|| folder.join("wasm/include")))
        .context("tree-sitter-language is not among the dependencies")?;
    Ok(cmd!(sh, "cargo {command} --package nextcall --lib --target {TARGET} --target-dir target")
        .env("CC_wasm32_unknown_unknown", "clang")
        .env("AR_wasm32_unknown_unknown", "llvm-ar")
        .env("CC_SHELL_ESCAPED_FLAGS", "1")
        .env("CFLAGS_wasm32_unknown_unknown", format!("-I\"{}\"", headers.display())))
}

/// The folder of each dependency, by `name vVERSION`.
fn crate_folders(sh: &Shell) -> Result<BTreeMap<String, PathBuf>> {
    let metadata = cmd!(sh, "cargo metadata --format-version 1 --filter-platform {TARGET}").read()?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let folder = |package: &serde_json::Value| {
        let name = format!("{} v{}", package["name"].as_str()?, package["version"].as_str()?);
        Some((name, Path::new(package["manifest_path"].as_str()?).parent()?.to_owned()))
    };
    Ok(metadata["packages"].as_array().into_iter().flatten().filter_map(folder).collect())
}

/// The licences of the crates that are linked into the module, which the site must carry.
fn crate_licences(sh: &Shell) -> Result<String> {
    let linked = cmd!(sh, "cargo tree --package nextcall --target {TARGET} --edges normal,no-proc-macro")
        .args(["--prefix", "none", "--format", "{p} ({l})"])
        .read()?;
    let mut text = String::new();
    let mut first_use = BTreeMap::new();
    for (name, folder) in crate_folders(sh)? {
        let Some(heading) = linked.lines().find(|line| line.starts_with(&format!("{name} ("))) else { continue };
        if folder == sh.current_dir() {
            continue;
        }
        writeln!(text, "## {}\n", heading.trim_end_matches(" (*)"))?;
        for file in sh.read_dir(folder)? {
            if file.is_file() && file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("LICENSE")) {
                let licence = sh.read_file(file)?;
                let earlier = first_use.entry(licence.clone()).or_insert_with(|| name.clone());
                writeln!(
                    text,
                    "{}",
                    if *earlier == name { licence } else { format!("The same text as for {earlier}.\n") }
                )?;
            }
        }
    }
    Ok(text)
}
