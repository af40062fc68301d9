//! Real code that nothing was tuned to, and the places in it where names are typed again.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result};
use itertools::Itertools;
use nextcall::index::{Files, Index};
use nextcall::java::Project;
use nextcall::java::lexer::tokens;
use nextcall::text::{Utf16, decode};
use serde::Serialize;

use crate::{INDEX, PROGRAM, report};

pub const FOLDER: &str = "target/bench";
/// How many calls of a file are typed, and how many keys of each.
const CALLS: usize = 60;
const KEYS: usize = 4;

pub struct Inputs {
    pub index: Arc<Index>,
    /// The folder of each held-out project.
    pub projects: Vec<PathBuf>,
    pub scenes: Vec<Scene>,
}

/// A file in a project. `benches/web` reads these too.
#[derive(Serialize)]
pub struct Scene {
    pub name: &'static str,
    pub text: String,
    pub others: Vec<(String, String)>,
    /// Where the name of a call after a dot starts, and that name.
    pub calls: Vec<(Utf16, String)>,
}

impl Inputs {
    pub fn prepare() -> Result<Self> {
        let index = Arc::new(Index::open(Arc::new(Folder))?);
        let listing = report::run(Command::new(PROGRAM).args(["corpus", "corpus/held-out.txt"]))?.output;
        let projects: Vec<PathBuf> = listing.lines().map(unpack).try_collect()?;
        let mut sources: Vec<_> = projects.iter().map(|project| read_sources(project)).try_collect()?;

        // Of the files of about a length, the one with most calls is code and not comments. Long lines are tables.
        let calls = |(_, text): &(String, String), lines: usize| {
            let is_near = text.lines().count().abs_diff(lines) <= lines / 10 && text.len() < lines * 60;
            let words = tokens(text).map(|token| token.text(text)).filter(|_| is_near);
            words.tuple_windows().filter(|&(dot, _, bracket)| (dot, bracket) == (".", "(")).count()
        };
        let most = |files: &Vec<_>| files.iter().map(|file| calls(file, 1000)).max();
        let home = sources.iter().map(most).position_max().context("there is no held-out project")?;
        let mut home = sources.remove(home);
        let medium = home.remove(home.iter().position_max_by_key(|file| calls(file, 1000)).unwrap_or(0)).1;
        let small = sources.iter().flatten().k_largest_by_key(20, |file| calls(file, 100));
        let small = small.map(|file| Scene::new("100 lines, alone", file.1.clone(), Vec::new(), &index));
        let small = small.max_by_key(|scene| scene.calls.len()).context("there is no small file")?;
        let others = |count| home.iter().chain(sources.iter().flatten()).take(count).cloned().collect();
        let scenes = vec![
            small,
            Scene::new("1,000 lines, 200 files", medium.clone(), others(199), &index),
            Scene::new("10,000 lines, 200 files", lengthen(&medium)?, others(199), &index),
            Scene::new("1,000 lines, 2,000 files", medium, others(1999), &index),
        ];
        fs::write(format!("{FOLDER}/scenes.json"), serde_json::to_vec(&scenes)?)?;
        Ok(Self { index, projects, scenes })
    }
}

impl Scene {
    fn new(name: &'static str, text: String, others: Vec<(String, String)>, index: &Index) -> Self {
        let near = others.iter().take(199).map(|(path, text)| (path.as_str(), text.clone()));
        let project: Project = near.chain([("Open.java", text.clone())]).collect();
        let methods = nextcall::extract::methods(&index.reader(), &project, true).into_iter();
        let calls = methods.filter(|method| method.file == "Open.java").flat_map(|method| method.calls);
        let named = calls.filter_map(|call| Some((call.at, call.api.split_once('#')?.1.to_owned())));
        let calls =
            named.filter(|(at, name)| text[..at.to_byte(&text)].ends_with('.') && name.is_ascii()).collect_vec();
        let calls = calls.iter().step_by(calls.len().div_ceil(CALLS).max(1)).cloned().collect();
        Self { name, text, others, calls }
    }

    /// The text and the cursor's byte after the dot and each first letter of every call, and whether it is the dot.
    pub fn keys(&self) -> impl Iterator<Item = (String, usize, bool)> {
        self.calls.iter().flat_map(move |(at, name)| {
            let start = at.to_byte(&self.text);
            (0..KEYS.min(name.len())).map(move |typed| {
                ([&self.text[..start + typed], &self.text[start + name.len()..]].concat(), start + typed, typed == 0)
            })
        })
    }
}

/// A class with its members repeated, to at least 10,000 lines.
fn lengthen(text: &str) -> Result<String> {
    let open = ["\npublic ", "\nfinal ", "\nclass "].iter().filter_map(|start| text.find(start)).min().unwrap_or(0);
    let (open, close) = (open + text[open..].find('{').context("no class")? + 1, text.rfind('}').context("no class")?);
    let members = &text[open..close];
    Ok([&text[..open], &members.repeat(10_000_usize.div_ceil(members.lines().count())), &text[close..]].concat())
}

fn unpack(row: &str) -> Result<PathBuf> {
    let (coordinate, _, _, jar, _) = row.split('\t').collect_tuple().context("a row has five cells")?;
    let folder = Path::new(FOLDER).join("projects").join(coordinate.replace(':', "_"));
    if !folder.exists() {
        zip::ZipArchive::new(File::open(jar)?)?.extract(&folder)?;
    }
    Ok(folder)
}

/// The Java files of a folder, each with its path from the folder's own name on.
pub fn read_sources(folder: &Path) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in ignore::WalkBuilder::new(folder).standard_filters(false).sort_by_file_name(Ord::cmp).build() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "java") {
            let name = path.strip_prefix(folder.parent().unwrap_or(folder))?.display().to_string();
            files.push((name, decode(&fs::read(&path)?).into_owned()));
        }
    }
    Ok(files)
}

/// A folder outside the checkout, whose `.gitignore` would hide the files.
pub fn write_sources<'a>(files: impl IntoIterator<Item = &'a (String, String)>) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        fs::write(path, text)?;
    }
    Ok(folder)
}

struct Folder;

impl Files for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        fs::read(Path::new(INDEX).join(name)).map(Some)
    }
}
