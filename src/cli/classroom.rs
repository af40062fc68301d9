//! `nextcall site --single-file`: a course and an index as one HTML file.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use nextcall::classroom::{self, Course, CourseFile};
use nextcall::index::Index;
use nextcall::tokens::{GATE, WEIGHTS};

use super::files::replace;
use super::index::HOLDS_SECRET;

#[derive(clap::Args)]
#[command(next_help_heading = "For --single-file")]
pub struct CourseOptions {
    /// The name of the course [default: that of the file]
    #[arg(long, value_name = "TEXT", conflicts_with = "out")]
    title: Option<String>,
    /// A Java file, a folder or a zip that students start with.
    #[arg(long, value_name = "PATH", conflicts_with = "out")]
    starter: Option<PathBuf>,
    /// A Java file, a folder or a zip that students get suggestions and examples from.
    #[arg(long, value_name = "PATH", conflicts_with = "out")]
    material: Option<PathBuf>,
    /// Offer nothing that is newer than this Java release.
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u8).range(8..), conflicts_with = "out")]
    release: Option<u8>,
    /// Leave out all examples and everything that predicts tokens.
    #[arg(long, conflicts_with = "out")]
    hints_only: bool,
}

impl CourseOptions {
    pub fn write(&self, template: &str, index: &Index, file: &Path) -> Result<()> {
        let course = Course {
            title: self.title.clone().unwrap_or_else(|| file.file_stem().unwrap_or_default().display().to_string()),
            material: self.material.as_deref().map_or(Ok(Vec::new()), read)?,
            starters: self.starter.as_deref().map_or(Ok(Vec::new()), read)?,
            release: self.release,
            hints_only: self.hints_only,
        };
        let written = classroom::write(template, index, &course, [WEIGHTS, GATE])?;
        for (path, line) in &written.withheld {
            eprintln!("skipped {path}:{line}: {HOLDS_SECRET}");
        }
        replace(file, written.html.as_bytes())?;
        eprintln!("Wrote {}: {:.1} MB", file.display(), written.html.len() as f64 / 1e6);
        Ok(())
    }
}

fn read(path: &Path) -> Result<Vec<CourseFile>> {
    let sources = super::read_sources(path)?.sources;
    ensure!(!sources.is_empty(), "{} has no Java files", path.display());
    Ok(sources.into_iter().map(|source| CourseFile { path: source.path, text: source.text }).collect())
}
