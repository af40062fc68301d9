//! `nextcall site`: the playground, the embedding script and an index, as a static folder or as one file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::classroom::CourseOptions;
use super::files::{cannot_read, create_folder, read, read_if_present, read_text, remove, replace};
use super::folder::IndexOption;

/// Lists the files that were written. Only those are ever replaced or removed, and the page keeps them for offline use.
const MANIFEST: &str = "nextcall-files.json";
const NOTICES: &str = "NOTICES.txt";
const LOADER: &str = "nextcall.js";
const TEMPLATE: &str = "classroom-template.html";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nextcall site --index my-index --out docs/playground
  nextcall site --single-file week-1.html --starter exercises --release 17 --hints-only")]
#[command(group = clap::ArgGroup::new("target").required(true).args(["out", "single_file"]))]
pub struct Arguments {
    #[command(flatten)]
    index: IndexOption,
    /// The folder to write. Files there that this command did not write are left alone.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write one HTML file for a classroom, which works with no server and no network.
    #[arg(long, value_name = "FILE")]
    single_file: Option<PathBuf>,
    #[command(flatten)]
    course: CourseOptions,
    /// The built page [default: the checkout's, or that of the npm package in node_modules]
    #[arg(long, value_name = "DIR", env = "NEXTCALL_PAGE")]
    page: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (folder, page) = (arguments.index.folder()?, find_page(arguments.page.as_deref())?);
    let index = super::open_index(&folder)?;
    if let Some(file) = &arguments.single_file {
        return arguments.course.write(&read_text(&page.join(TEMPLATE))?, &index, file);
    }
    let out = arguments.out.as_ref().context("name a folder with --out")?;
    index.verify()?;
    let mut files = page_files(&page)?;
    for name in index.file_names() {
        files.insert(format!("index/{name}"), read(&folder.join(&name))?);
    }
    files.insert(NOTICES.to_owned(), index.notices()?.into_bytes());
    write_site(out, &files)?;

    let megabytes = files.values().map(Vec::len).sum::<usize>() as f64 / 1e6;
    eprintln!("Wrote the site to {}: {} files, {megabytes:.1} MB", out.display(), files.len());
    Ok(())
}

/// Contents by path within the site.
type SiteFiles = BTreeMap<String, Vec<u8>>;

/// The page is not compiled in: building it takes Node and clang, which `cargo install` cannot count on.
fn find_page(given: Option<&Path>) -> Result<PathBuf> {
    if let Some(page) = given {
        ensure!(page.join(LOADER).is_file(), "{} is not a built page: it has no {LOADER}", page.display());
        return Ok(page.to_owned());
    }
    let (program, here) = (std::env::current_exe()?, std::env::current_dir()?);
    let in_target = program.ancestors().nth(2).map(|target| target.join("page"));
    let in_checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/page");
    let in_packages = here.ancestors().map(|folder| folder.join("node_modules/nextcall/site"));
    in_target.into_iter().chain(in_packages).chain([in_checkout]).find(|page| page.join(LOADER).is_file()).context(
        "the playground's page was not found: install the npm package in this folder (npm install nextcall-*.tgz), \
         run ./dev build in a checkout, or name a built page with --page",
    )
}

/// The page may be part of a whole site, whose index is left behind.
fn page_files(page: &Path) -> Result<SiteFiles> {
    let mut files = SiteFiles::new();
    for folder in ["", "assets/"] {
        let path = page.join(folder);
        for entry in fs::read_dir(&path).with_context(|| cannot_read(&path))? {
            let entry = entry?;
            if entry.path().is_file() && entry.file_name() != MANIFEST {
                files.insert(format!("{folder}{}", entry.file_name().display()), read(&entry.path())?);
            }
        }
    }
    Ok(files)
}

fn write_site(out: &Path, files: &SiteFiles) -> Result<()> {
    let ours = read_manifest(out)?;
    let mut changed = Vec::new();
    for (name, contents) in files {
        let path = out.join(name);
        match read_if_present(&path)? {
            Some(present) if present == *contents => {}
            Some(_) if !ours.contains(name) => {
                bail!("{} is there already, and nextcall did not write it; choose another folder", path.display())
            }
            present => changed.push((present.is_some(), path, contents)),
        }
    }
    // A file is claimed before it is written, so that a run which is cut short can be repeated.
    write_manifest(out, ours.iter().chain(files.keys()))?;
    // A file that is replaced names files that are new, so a reader of a live site must find those first.
    changed.sort_by_key(|&(replaced, ..)| replaced);
    for (_, path, contents) in changed {
        write(&path, contents)?;
    }
    for stale in ours.iter().filter(|name| !files.contains_key(*name)).map(|name| out.join(name)) {
        if stale.is_file() {
            remove(&stale)?;
        }
    }
    write_manifest(out, files.keys())
}

fn read_manifest(out: &Path) -> Result<BTreeSet<String>> {
    let path = out.join(MANIFEST);
    let Some(json) = read_if_present(&path)? else { return Ok(BTreeSet::new()) };
    let names: BTreeSet<String> = serde_json::from_str(&nextcall::text::decode(&json))
        .with_context(|| format!("{} is not a list of files", path.display()))?;
    for name in &names {
        let inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(inside, "{} names {name}, which is outside the site", path.display());
    }
    Ok(names)
}

fn write_manifest<'a>(out: &Path, names: impl Iterator<Item = &'a String>) -> Result<()> {
    write(&out.join(MANIFEST), &serde_json::to_vec(&names.collect::<BTreeSet<_>>())?)
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), create_folder)?;
    replace(path, contents)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(files: &[(&str, &str)]) -> SiteFiles {
        files.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect()
    }

    #[test]
    fn a_second_run_removes_only_its_own_stale_files() -> Result<()> {
        let out = tempfile::tempdir()?;
        write(&out.path().join("assets/logo.png"), b"theirs")?;
        write_site(out.path(), &site(&[("index.html", "one"), ("assets/one.js", "one")]))?;
        write_site(out.path(), &site(&[("index.html", "two"), ("assets/two.js", "two")]))?;
        assert_eq!(read(&out.path().join("index.html"))?, b"two");
        assert_eq!(read(&out.path().join("assets/logo.png"))?, b"theirs");
        assert!(!out.path().join("assets/one.js").exists());
        Ok(())
    }

    #[test]
    fn a_file_of_someone_elses_is_not_replaced() -> Result<()> {
        let out = tempfile::tempdir()?;
        write(&out.path().join("index.html"), b"theirs")?;
        let error = write_site(out.path(), &site(&[("a.js", "a"), ("index.html", "ours")])).unwrap_err();
        assert!(error.to_string().contains("nextcall did not write it"));
        assert_eq!(read(&out.path().join("index.html"))?, b"theirs");
        assert!(!out.path().join("a.js").exists());
        Ok(())
    }

    #[test]
    #[cfg(unix)]
    fn a_run_that_failed_halfway_can_be_followed_by_another() -> Result<()> {
        let out = tempfile::tempdir()?;
        let obstacle = out.path().join("index");
        std::os::unix::fs::symlink("nowhere", &obstacle)?;
        assert!(write_site(out.path(), &site(&[("a.html", "one"), ("b.js", "one"), ("index/c", "one")])).is_err());
        assert_eq!(read(&out.path().join("a.html"))?, b"one");
        remove(&obstacle)?;
        write_site(out.path(), &site(&[("a.html", "two"), ("index/c", "two")]))?;
        assert_eq!(read(&out.path().join("a.html"))?, b"two");
        assert!(!out.path().join("b.js").exists());
        Ok(())
    }

    #[test]
    fn a_manifest_cannot_reach_outside_the_site() -> Result<()> {
        let folder = tempfile::tempdir()?;
        write(&folder.path().join("notes.txt"), b"theirs")?;
        write(&folder.path().join("out").join(MANIFEST), br#"["../notes.txt"]"#)?;
        assert!(write_site(&folder.path().join("out"), &site(&[])).is_err());
        assert!(folder.path().join("notes.txt").exists());
        Ok(())
    }
}
