//! `nextcall extract`: prints the API usages of a project.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use nextcall::dataset::{self, Declaration, rascal_name};
use nextcall::extract::{self, Method, Use};

use super::folder::IndexOption;
use super::index::{compiled_methods, project};
use super::read_sources;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  nextcall extract src\n  nextcall extract library.jar --format focus")]
pub struct Arguments {
    /// A folder, a Java or class file, or an archive.
    path: PathBuf,
    #[command(flatten)]
    index: IndexOption,
    /// How to print them.
    #[arg(long, value_enum, default_value = "jsonl")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One JSON object for each method.
    Jsonl,
    /// FOCUS's lines of declaration#invocation.
    Focus,
    /// One row of an ARFF file for each method.
    Arff,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let index = arguments.index.open()?;
    let (reader, code) = (index.reader(), read_sources(&arguments.path)?);
    ensure!(
        !(code.sources.is_empty() && code.classes.is_empty()),
        "{} holds no Java file that can be read",
        arguments.path.display()
    );
    let methods = if code.sources.is_empty() {
        compiled_methods(&code.classes, &reader)
            .into_iter()
            .filter(|(_, usages)| !usages.is_empty())
            .map(|(method, usages)| {
                let uses = |is_field| {
                    usages
                        .iter()
                        .filter(|(api, _)| api.is_field == is_field)
                        .map(|(api, _)| Use { api: api.to_string(), ..Use::default() })
                        .collect()
                };
                Method {
                    file: format!("{}.class", method.class.replace('.', "/")),
                    class: method.class,
                    name: method.name,
                    calls: uses(false),
                    fields: uses(true),
                    ..Method::default()
                }
            })
            .collect()
    } else {
        extract::methods(&reader, &project(code.sources), false)
    };
    let methods = reader.finish(methods)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let declarations = || methods.iter().map(declaration).collect::<Vec<_>>();
    match arguments.format {
        Format::Jsonl => {
            methods.iter().try_for_each(|method| anyhow::Ok(writeln!(out, "{}", serde_json::to_string(method)?)?))?;
        }
        Format::Focus => write!(out, "{}", dataset::write_focus(&declarations()))?,
        Format::Arff => write!(
            out,
            "{}",
            dataset::write_arff(&arguments.path.file_stem().unwrap_or_default().to_string_lossy(), &declarations())
        )?,
    }
    Ok(out.flush()?)
}

fn declaration(method: &Method) -> Declaration<'static> {
    Declaration {
        name: rascal_name(&format!("{}#{}", method.class, method.name), &method.parameters).into(),
        invocations: method.calls.iter().map(|call| rascal_name(&call.api, &call.parameters).into()).collect(),
    }
}
