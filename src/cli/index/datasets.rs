//! Reads the papers' data as inputs: a folder in FOCUS's format, or an ARFF file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use nextcall::calls::cues::Subject;
use nextcall::catalog::{Api, Catalog, Flags};
use nextcall::dataset::{self, Declaration, FormatError, LIST_FILE};
use nextcall::index::build::Artifact;
use nextcall::index::facts::Facts;
use nextcall::text::decode;

pub fn is_dataset(path: &Path) -> bool {
    path.join(LIST_FILE).is_file()
        || path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("arff"))
}

/// One artifact for each project of a dataset.
pub fn read(path: &Path, catalog: &dyn Catalog) -> Result<Vec<Artifact>> {
    if path.is_file() {
        return Ok(vec![project(path, dataset::read_arff, catalog)?]);
    }
    let list = read_text(&path.join(LIST_FILE))?;
    dataset::read_list(&list).into_iter().map(|name| project(&path.join(name), dataset::read_focus, catalog)).collect()
}

fn project(
    path: &Path,
    parse: fn(&str) -> Result<Vec<Declaration>, FormatError>,
    catalog: &dyn Catalog,
) -> Result<Artifact> {
    let text = read_text(path)?;
    let mut facts = Facts::default();
    // These formats do not say what a call is made on, so it counts for the class that declares it.
    let usage = |invocation: &str| {
        let api = Api::parse(&dataset::api_name(invocation)?)?;
        let is_static = |class: std::sync::Arc<nextcall::catalog::Class>| {
            class.methods.iter().any(|method| method.name == api.member && method.flags.contains(Flags::STATIC))
        };
        let subject = Subject::members(&api.owner, catalog.class(&api.owner).is_some_and(is_static));
        Some((api.clone(), (!api.is_constructor()).then_some(subject)))
    };
    for declaration in parse(&text).with_context(|| format!("cannot read {}", path.display()))? {
        let name = dataset::api_name(&declaration.name).and_then(|name| Api::parse(&name)).unwrap_or_default().member;
        facts.add_usages(name, declaration.invocations.iter().filter_map(|invocation| usage(invocation)));
    }
    let name = nextcall::Name::new(path.file_stem().unwrap_or_default().to_string_lossy());
    Ok(Artifact {
        project: name.clone(),
        name,
        license: "unknown".into(),
        notices: String::new(),
        is_favoured: false,
        facts,
    })
}

fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&fs::read(path).with_context(|| format!("cannot read {}", path.display()))?).into_owned())
}
