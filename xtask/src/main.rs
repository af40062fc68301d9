//! The chores behind `./dev`, which has made sure that their tools are there.

mod build;
mod check;
mod stamp;
mod web;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::build::Corpus;
use crate::web::Profile;

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<()> {
    let sh = &Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask lies in the checkout")?);

    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (chore, profile) = match arguments.as_slice() {
        [chore] => (chore, Profile::Shipped),
        [chore, flag] if flag == "--quick" => (chore, Profile::Quick),
        _ => bail!("expected one command, and perhaps --quick; see ./dev --help"),
    };
    match chore.as_str() {
        "web" => web::build(sh, profile),
        "build" => build::package(sh, Corpus::Default, profile),
        "serve" => build::site(sh, Corpus::Default, profile).and_then(|()| serve(sh)),
        "test" => check::test(sh, profile),
        "bench" => check::bench(sh, profile),
        "installs" => check::installs(sh, profile),
        _ => bail!("there is no command `{chore}`; see ./dev --help"),
    }
}

fn serve(sh: &Shell) -> Result<()> {
    let mut server = std::process::Command::from(cmd!(sh, "node www/scripts/serve.ts"));
    // The server takes this process's place, so that whatever stops `./dev serve` stops the server.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut server)).context("cannot start node");
    #[cfg(not(unix))]
    server.status().map(drop).context("cannot start node")
}
