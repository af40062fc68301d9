//! A real editor, with the set-up that the manual gives, driven by keystrokes.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::{INDEX, PROGRAM, in_method};

#[test]
fn neovim_completes_after_an_emoji_adds_the_import_and_shows_examples() {
    let (project, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_to_string(checkout.join("docs/editors.md")).unwrap();
    let set_up = manual.split("```").find_map(|block| block.strip_prefix("lua")).unwrap();
    fs::write(home.path().join("init.lua"), set_up).unwrap();
    fs::write(project.path().join("pom.xml"), "<project/>").unwrap();
    fs::write(project.path().join("Shelf.java"), "package app;\nclass Shelf { static void lend() {} }").unwrap();
    fs::write(project.path().join("Main.java"), in_method("// The end.")).unwrap();

    let paths = env::var_os("PATH").unwrap_or_default();
    let paths = Path::new(PROGRAM).parent().map(Path::to_owned).into_iter().chain(env::split_paths(&paths));
    let output = Command::new("nvim")
        .args(["--clean", "-l"])
        .args([checkout.join("tests/lsp/neovim.lua"), home.path().join("init.lua")])
        .current_dir(project.path())
        .env("PATH", env::join_paths(paths).unwrap())
        .env("NEXTCALL_INDEX", &*INDEX)
        .envs(["CONFIG", "DATA", "STATE", "CACHE"].map(|kind| (format!("XDG_{kind}_HOME"), home.path())))
        .output()
        .expect("this test needs Neovim 0.11 or later on PATH, as `nvim`; `./dev test` installs it");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let saved = fs::read_to_string(project.path().join("Main.java")).unwrap();
    let expected =
        in_method("/* 🙂 */ var text = Files.readString(there);\n        Shelf.lend();\n        // The end.");
    assert_eq!(saved, expected.replace("package app;\n", "package app;\n\nimport java.nio.file.Files;\n"));
}
