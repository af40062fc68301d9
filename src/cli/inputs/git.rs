//! Fetches one commit of a git repository into the cache, as a zip.
//!
//! There is no work tree, so a repository's links, filters and attributes have no effect on this machine.

use std::fmt;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};

use super::artifact::Artifact;
use super::list::Labels;
use super::store::Store;
use super::{lock_folder, progress};

const SCHEMES: [&str; 5] = ["https", "http", "ssh", "git", "file"];
const FETCHED: &str = "refs/nextcall/fetched";

/// `URL` or `URL#revision`, where the revision is a branch, a tag or a whole commit id.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Remote {
    url: String,
    revision: String,
}

pub fn artifact(remote: &Remote, labels: &Labels, cache: &Path) -> Result<Artifact> {
    let key = hex::encode(&Sha256::digest(format!("{}#{}", remote.url, remote.revision))[..12]);
    let folder = std::path::absolute(cache.join("git").join(key))?;
    let _lock = lock_folder(&folder)?;
    let bar = progress("Fetching", 1);
    bar.enable_steady_tick(Duration::from_secs(1));
    let commit = fetch(remote, &folder)?;
    let zip = folder.join(format!("{commit}.zip"));
    if !zip.exists() {
        fs::create_dir_all(folder.join("info"))?;
        fs::write(folder.join("info/attributes"), "* -export-ignore -export-subst -filter -text -ident\n")?;
        git(&folder, &["archive", "--format=zip", "-1", "--output=partial.zip", &commit])?;
        fs::rename(folder.join("partial.zip"), &zip)?;
    }
    Ok(Artifact::inspect(remote.name().to_owned(), vec![Store::Archive(zip)], labels)?.downloaded(commit))
}

/// Brings the revision up to date, and gives its commit.
fn fetch(remote: &Remote, folder: &Path) -> Result<String> {
    git(folder, &["init", "--quiet", "--bare", "--template="])?;
    let fetched = || git(folder, &["rev-parse", "--verify", "--quiet", &format!("{FETCHED}^{{commit}}")]);
    let before = fetched().ok();
    if before.as_ref() == Some(&remote.revision) {
        return Ok(remote.revision.clone());
    }
    // A killed fetch leaves this behind, and no other run can be at work here.
    fs::remove_file(folder.join("shallow.lock")).ok();
    let mapping = format!("+{}:{FETCHED}", remote.revision);
    match (git(folder, &["fetch", "--quiet", "--depth=1", "--no-tags", "--", &remote.url, &mapping]), before) {
        (Ok(_), _) => fetched(),
        (Err(error), Some(commit)) => {
            writeln!(io::stderr(), "warning: {remote}: {error}; using commit {commit} from the cache")?;
            Ok(commit)
        }
        (Err(error), None) => Err(error),
    }
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let mut command = Command::new("git");
    command.current_dir(folder).env("GIT_DIR", folder).env_remove("GIT_WORK_TREE").env("GIT_TERMINAL_PROMPT", "0");
    let output = command.args(arguments).stdin(Stdio::null()).output().context("cannot run git; is it installed?")?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        bail!("git {} failed: {}", arguments[0], complaint.lines().next().unwrap_or_default());
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

impl Remote {
    /// Gives nothing for a text that does not look like an address.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let (url, revision) = text.split_once('#').unwrap_or((text, "HEAD"));
        let is_like_scp = url.split_once(':').is_some_and(|(host, _)| host.contains('@') && !host.contains('/'));
        match url.split_once("://") {
            Some((scheme, _)) => ensure!(SCHEMES.contains(&scheme), "a git URL starts with {}", SCHEMES.join(", ")),
            None if is_like_scp && !url.starts_with('-') => {}
            None => return Ok(None),
        }
        let is_plain = revision.chars().all(|character| character.is_alphanumeric() || "._-+/@".contains(character));
        ensure!(is_plain && revision.starts_with(char::is_alphanumeric), "`{revision}` is no branch, tag or commit");
        Ok(Some(Self { url: url.to_owned(), revision: revision.to_owned() }))
    }

    fn name(&self) -> &str {
        let path = self.url.split('?').next().unwrap_or_default();
        let path = path.trim_end_matches('/').trim_end_matches(".git").trim_end_matches('/');
        path.rsplit(['/', ':', '@']).next().unwrap_or(path)
    }
}

/// Leaves out a user's name and password.
impl fmt::Display for Remote {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.url.split_once("://") {
            Some((scheme, rest)) => {
                let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
                write!(formatter, "{scheme}://{}{path}", authority.rsplit('@').next().unwrap_or_default())?;
            }
            None => formatter.write_str(&self.url)?,
        }
        if self.revision == "HEAD" { Ok(()) } else { write!(formatter, "#{}", self.revision) }
    }
}
