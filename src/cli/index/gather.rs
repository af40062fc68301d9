//! Reads every input twice: first for its classes, and then, against the classes of all, for its facts.

use std::mem;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ParallelProgressIterator;
use itertools::Itertools;
use nextcall::catalog::{Catalog, Class};
use nextcall::class_file;
use nextcall::index::Reader;
use nextcall::index::build::{Artifact, Library};
use nextcall::index::facts::{self, Facts, ParameterNames};
use nextcall::java::{Project, World};
use rayon::prelude::*;

use super::cache::Cache;
use super::datasets;
use crate::cli::inputs::{self, Entry, Located, Skipped, Source, progress};
use crate::cli::jdk::Jdk;

/// Why a method is left out of everything.
pub const HOLDS_SECRET: &str = "the method holds what looks like a key or a password";

/// What to read.
#[derive(clap::Args)]
pub struct Inputs {
    /// Folders, Java files, zips, jars, git URLs, Maven coordinates, lists of those, FOCUS data or ARFF files.
    #[arg(value_name = "INPUT")]
    inputs: Vec<String>,
    /// Leave out the paths that this line of a .gitignore would.
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// Show the methods of the paths that this line of a .gitignore matches before other examples.
    #[arg(long, value_name = "PATTERN")]
    pin: Vec<String>,
    /// Only fill the cache, with the facts of every N-th input from the I-th on. Caches can be copied together.
    #[arg(long, value_name = "I/N", value_parser = part_of_parts)]
    pub part: Option<(usize, usize)>,
    /// The JDK whose API is indexed [default: JAVA_HOME, else that of javac]
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
    /// The address of the Javadoc of the inputs' own classes: the folder that holds their package folders.
    #[arg(long, value_name = "URL")]
    javadoc: Option<String>,
}

pub struct Gathered<'a> {
    pub library: Library<'a>,
    /// Those of `inputs` first, in the same order.
    pub artifacts: Vec<Artifact>,
    pub inputs: Vec<inputs::Artifact>,
    pub skipped: Vec<Skipped>,
}

/// What was read of an input, and what was left out of it, as file and reason.
type Reading<T> = (T, Vec<(String, String)>);

pub fn gather<'a>(arguments: &Inputs, base: &'a Reader<'a>) -> Result<Gathered<'a>> {
    let javadoc =
        arguments.javadoc.as_ref().map(|address| format!("{}/", address.trim_end_matches('/'))).unwrap_or_default();
    ensure!(
        javadoc.is_empty() || javadoc.starts_with("https://") || javadoc.starts_with("http://"),
        "--javadoc takes an http or https address"
    );
    let cache_folder = inputs::cache_folder()?;
    let cache = Cache::open(&cache_folder)?;
    let (data, code): (Vec<_>, Vec<_>) =
        arguments.inputs.iter().cloned().partition(|input| datasets::is_dataset(Path::new(input)));
    let located = if code.is_empty() && !data.is_empty() {
        Located::default()
    } else {
        inputs::locate(&code, &cache_folder, &arguments.exclude)?
    };
    let (mut library, mut skipped) = (Library::new(base), located.skipped);
    if base.index().layers().next().is_none() || arguments.jdk.is_some() {
        add_jdk(&mut library, &Jdk::find(arguments.jdk.as_deref())?, &cache)?;
    }

    let bar = |task| progress(task, located.artifacts.len());
    let read = |input: inputs::Artifact| Ok((input.fingerprint()?, compiled_classes(&input)?, input));
    let (mut readable, mut from_source) = (Vec::new(), Vec::new());
    for (input, outcome) in located.artifacts.iter().zip(
        located
            .artifacts
            .par_iter()
            .progress_with(bar("Reading classes"))
            .cloned()
            .map(read)
            .collect::<Vec<Result<_>>>(),
    ) {
        match outcome {
            Ok((fingerprint, (classes, left_out), input)) => {
                skipped.extend(within(&input, left_out));
                from_source.extend(classes.is_empty().then(|| (input.clone(), fingerprint.clone())));
                classes.into_iter().for_each(|class| library.add_input(class, true, &javadoc));
                readable.push((input, fingerprint));
            }
            Err(error) => skipped.push(Skipped { what: input.name.clone(), why: format!("{error:#}") }),
        }
    }
    let outline = |(input, fingerprint): &(inputs::Artifact, String)| {
        cache.get(&format!("classes of {}", input.name), fingerprint, &library, |catalog| {
            Ok(facts::source_classes(catalog, &project(input.sources()?.files)))
        })
    };
    for classes in from_source.par_iter().map(outline).collect::<Result<Vec<_>>>()? {
        library.add_sources(classes, &javadoc);
    }
    if let Some((part, parts)) = arguments.part {
        readable = readable.into_iter().skip(part - 1).step_by(parts).collect();
    }

    let resolve = |(input, fingerprint): &(inputs::Artifact, String)| {
        cache
            .get(&format!("facts of {}", input.name), fingerprint, &library, |catalog| facts_of(input, catalog))
            .with_context(|| format!("cannot index {}", input.name))
    };
    let resolved: Vec<_> =
        readable.par_iter().progress_with(bar("Resolving calls")).map(resolve).collect::<Result<_>>()?;
    let (pins, mut pinned, mut artifacts) = (inputs::Patterns::new(&arguments.pin)?, 0, Vec::new());
    for ((input, _), ((mut facts, notices), left_out)) in readable.iter().zip(resolved) {
        let withheld = facts.withheld.iter().map(|(path, line)| (format!("{path}:{line}"), HOLDS_SECRET.to_owned()));
        skipped.extend(within(input, left_out.into_iter().chain(withheld)));
        library.name_parameters(&mem::take(&mut facts.parameter_names));
        pinned += facts.pin(|path| pins.matches(path, false));
        let [name, project, license] = [&input.name, &input.project, &input.license].map(Into::into);
        artifacts.push(Artifact { name, project, license, notices, is_favoured: input.is_local(), facts });
    }
    ensure!(
        pinned > 0 || arguments.pin.is_empty() || arguments.part.is_some(),
        "--pin matches no example: paths start inside each input, and an example has at most 25 lines"
    );
    for path in data.iter().sorted() {
        artifacts.extend(datasets::read(Path::new(path), &library)?);
    }
    Ok(base.finish(Gathered {
        library,
        artifacts,
        inputs: readable.into_iter().map(|(input, _)| input).collect(),
        skipped,
    })?)
}

fn add_jdk(library: &mut Library, jdk: &Jdk, cache: &Cache) -> Result<()> {
    let classes = cache.get(
        &format!("JDK {}", jdk.release()),
        &jdk.fingerprint()?,
        &Library::new(&nextcall::index::Index::empty().reader()),
        |catalog| {
            let mut classes = jdk.classes()?;
            let names =
                ParameterNames::of(&facts::source_classes(catalog, &jdk.sources(&classes)?.into_iter().collect()));
            classes.iter_mut().for_each(|class| names.apply(class));
            Ok(classes)
        },
    )?;
    let modules = jdk.modules()?;
    for class in classes {
        let address = |module| format!("https://docs.oracle.com/en/java/javase/{}/docs/api/{module}/", jdk.release());
        let javadoc = modules.get(&class.package).map(address).unwrap_or_default();
        library.add(class, true, &javadoc);
    }
    Ok(())
}

fn compiled_classes(input: &inputs::Artifact) -> Result<Reading<Vec<Class>>> {
    let contents = input.classes()?;
    let (classes, mut left_out) = read_each(&contents.files, class_file::read_class);
    left_out.extend(contents.skipped.into_iter().map(|left| (left.what, left.why)));
    Ok((classes.into_iter().flatten().collect(), left_out))
}

/// The facts and notices of an input: from its sources or, if it has none, from its class files.
fn facts_of(input: &inputs::Artifact, catalog: &dyn Catalog) -> Result<Reading<(Facts, String)>> {
    let sources = input.sources()?;
    let left_out = sources.skipped.into_iter().map(|left| (left.what, left.why)).collect();
    if sources.files.is_empty() {
        let mut facts = Facts::default();
        for (method, usages) in compiled_methods(&input.classes()?.files, catalog) {
            facts.add_usages(method.name, usages);
        }
        return Ok(((facts, String::new()), left_out));
    }
    let notices = input
        .notices(&sources.files)?
        .into_iter()
        .map(|notice| format!("--- {} ---\n\n{}", notice.title, notice.text))
        .join("\n\n");
    let quotable = sources.files.iter().map(|source| source.quotable).collect_vec();
    Ok(((Facts::of_sources(catalog, &project(sources.files), &|file| quotable[file]), notices), left_out))
}

/// The methods of class files, each with the APIs that it uses. A faulty class file gives none.
pub fn compiled_methods(
    files: &[Entry],
    catalog: &dyn Catalog,
) -> Vec<(class_file::Declaration, facts::CompiledUsages)> {
    let classes = read_each(files, class_file::read_class).0.into_iter().flatten();
    let own = facts::OwnClasses::new(classes, catalog);
    let no_sources = Project::default();
    let world = World::new(&own, &no_sources, None);
    let methods = read_each(files, class_file::read_declarations).0.into_iter().flatten();
    methods.map(|method| (own.usages(&world, &method), method)).map(|(usages, method)| (method, usages)).collect()
}

pub fn project(sources: Vec<Source>) -> Project {
    sources.into_iter().map(|source| (source.path, source.text)).collect()
}

fn read_each<T>(files: &[Entry], read: fn(&[u8]) -> Result<T, class_file::Error>) -> Reading<Vec<T>> {
    files
        .iter()
        .map(|file| read(&file.bytes).map_err(|error| (file.path.clone(), error.to_string())))
        .partition_result()
}

fn within(
    input: &inputs::Artifact,
    left_out: impl IntoIterator<Item = (String, String)>,
) -> impl Iterator<Item = Skipped> {
    left_out.into_iter().map(|(what, why)| Skipped { what: format!("{}: {what}", input.name), why })
}

fn part_of_parts(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
    numbers.filter(|(part, parts)| (1..=*parts).contains(part)).ok_or("expected I/N with I from 1 to N, such as 2/8")
}
