//! Reads the papers' data as inputs: a folder in FOCUS's format, or an ARFF file.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use nextcall::Name;
use nextcall::calls::cues::Subject;
use nextcall::catalog::{Api, Catalog, Class, Flags};
use nextcall::dataset::{self, Declaration, LIST_FILE};
use nextcall::index::build::Artifact;
use nextcall::index::facts::Facts;

use crate::cli::files::{cannot_read, read_text};

pub fn is_dataset(path: &Path) -> bool {
    path.join(LIST_FILE).is_file() || path.is_file() && is_arff(path)
}

/// The declarations in `text`, which is that of the project file at `path`.
pub fn parse<'a>(path: &Path, text: &'a str) -> Result<Vec<Declaration<'a>>> {
    if is_arff(path) { dataset::read_arff(text) } else { dataset::read_focus(text) }.with_context(|| cannot_read(path))
}

fn is_arff(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("arff"))
}

/// One artifact for each project of a dataset.
pub fn read(path: &Path, catalog: &dyn Catalog) -> Result<Vec<Artifact>> {
    if path.is_file() {
        return Ok(vec![project(path, catalog)?]);
    }
    let list = read_text(&path.join(LIST_FILE))?;
    dataset::read_list(&list).into_iter().map(|name| project(&path.join(name), catalog)).collect()
}

fn project(path: &Path, catalog: &dyn Catalog) -> Result<Artifact> {
    let text = read_text(path)?;
    let mut facts = Facts::default();
    // These formats do not say what a call is made on, so it counts for the class that declares it.
    let usage = |invocation: &str| {
        let api = Api::parse(&dataset::api_name(invocation)?)?;
        let is_static = |class: Arc<Class>| {
            class.methods.iter().any(|method| method.name == api.member && method.flags.contains(Flags::STATIC))
        };
        let subject = Subject::members(&api.owner, catalog.class(&api.owner).is_some_and(is_static));
        Some((api.clone(), (!api.is_constructor()).then_some(subject)))
    };
    for declaration in parse(path, &text)? {
        let name = dataset::api_name(&declaration.name).and_then(|name| Api::parse(&name)).unwrap_or_default().member;
        facts.add_usages(name, declaration.invocations.iter().filter_map(|invocation| usage(invocation)));
    }
    let name = Name::new(path.file_stem().unwrap_or_default().to_string_lossy());
    Ok(Artifact {
        project: name.clone(),
        name,
        license: "unknown".into(),
        notices: String::new(),
        is_favoured: false,
        facts,
    })
}
