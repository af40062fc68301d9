//! Turns the facts of many artifacts into the files of one layer. The same input gives the same bytes.

mod abridge;
mod classes;
mod counts;
mod examples;
mod habits;
mod library;
mod matrix;
mod sources;
mod tokens;

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub use self::abridge::abridge;
pub use self::library::Library;
pub use self::sources::layer_of_sources;
use super::facts::Facts;
use super::model::{ApiNames, Core, Root};
use super::table::Table;
use super::{Index, Output, ROOT, file};
use crate::calls::ratings::{ApiId, ProjectId};
use crate::catalog::Api;
use crate::{Error, Name};

/// A layer of more projects than this is a corpus. In a smaller one, each was chosen for those who will use it.
const MAX_CHOSEN_PROJECTS: usize = 50;

/// One input of a layer.
pub struct Artifact {
    /// `group:artifact:version`, or the name of a folder.
    pub name: Name,
    /// Artifacts of one project count once.
    pub project: Name,
    /// The licence of its examples.
    pub license: Name,
    /// The texts that must go with its examples.
    pub notices: String,
    /// Whether it is the builder's own. What only such an artifact shows is the last to be pruned.
    pub is_favoured: bool,
    /// What it holds.
    pub facts: Facts,
}

/// The files of a new layer over the base of `library`, with a root that names the base's layers too.
pub fn layer(library: &Library, artifacts: &[&Artifact]) -> Result<Output, Error> {
    let reader = library.base;
    let base = reader.index();
    let corpus = Corpus::new(base, artifacts);
    let mut output = Output::default();
    let examples = examples::choose(&corpus);
    let matrix = matrix::encode(&corpus, &examples);
    let norms = matrix.norms(&corpus, reader);
    let listings = examples.listings(&corpus, &matrix.row_of);
    let quotations = examples.quotations(&corpus, &matrix.row_of);
    let advised = quotations.iter().take(tokens::MAX_ADVISED).map(|(listing, quotation)| (listing.clone(), quotation));
    let ((advice_norms, advice_terms, advice_listings), token_counts) = rayon::join(
        || tokens::advice(advised.sorted_by_key(|(listing, _)| listing.id).collect()),
        || tokens::counts(&corpus),
    );
    let traits = classes::traits(library, &corpus, &matrix.users);
    let namesakes = classes::namesakes(library, &corpus);
    let quoted = quotations.iter().map(|(_, quotation)| &quotation.artifact).collect::<rustc_hash::FxHashSet<_>>();
    let notices = artifacts.iter().filter(|artifact| quoted.contains(&artifact.name) && !artifact.notices.is_empty());
    let notices = notices.map(|artifact| (artifact.name.clone(), artifact.notices.clone())).collect();
    let mut apis = ApiNames::default();
    corpus.new_apis.iter().for_each(|api| apis.push(api));
    // Shards are sized to deflate to about 10 KB where a first answer needs many, and to more elsewhere.
    let core = Core {
        apis,
        traits,
        projects: corpus.projects.iter().map(|project| project.name.clone()).collect(),
        norms,
        packages: library.packages.values().cloned().collect(),
        namesakes: Table::write(namesakes, 32_000, &mut output),
        classes: Table::write(classes::published(library, artifacts), 64_000, &mut output),
        counts: Table::write(counts::blocks(&corpus), 14_000, &mut output),
        users: Table::write(matrix.users.into_iter().collect(), 16_000, &mut output),
        rows: Table::write(matrix.rows, 16_000, &mut output),
        row_names: Table::write(matrix.names, 32_000, &mut output),
        habits: Table::write(habits::learn(&corpus), 12_000, &mut output),
        listings: Table::write(listings, 24_000, &mut output),
        examples: Table::write(
            quotations.into_iter().map(|(listing, text)| (listing.id, text)).collect(),
            96_000,
            &mut output,
        ),
        token_counts: Table::write(vec![((), token_counts)], 0, &mut output),
        advice_norms: Table::write(vec![((), advice_norms)], 0, &mut output),
        advice_listings: Table::write(advice_listings, 8_000, &mut output),
        advice_terms: Table::write(advice_terms, 16_000, &mut output),
        notices: Table::write(notices, 1_000_000, &mut output),
    };
    let top = output.add(file::seal(&core));
    let root = Root { layers: base.layers.iter().map(|layer| layer.checksum).chain([top]).collect() };
    output.0.insert(ROOT.to_owned(), file::seal(&root).1);
    reader.finish(output)
}

/// The artifacts by project, with their APIs numbered across the stack.
struct Corpus<'a> {
    base: &'a Index,
    projects: Vec<CorpusProject<'a>>,
    /// The APIs that the base does not use, sorted.
    new_apis: Vec<&'a Api>,
}

struct CorpusProject<'a> {
    id: ProjectId,
    name: &'a Name,
    is_favoured: bool,
    /// Each artifact, with the id of each of its APIs.
    artifacts: Vec<(&'a Artifact, Vec<ApiId>)>,
}

impl<'a> Corpus<'a> {
    fn new(base: &'a Index, artifacts: &'a [&'a Artifact]) -> Self {
        let used = artifacts.iter().flat_map(|artifact| &artifact.facts.apis).unique();
        let new_apis: Vec<&Api> = used.filter(|api| base.api_id(api).is_none()).sorted_unstable().collect();
        let new_ids: FxHashMap<&Api, ApiId> = new_apis.iter().copied().zip(base.api_count()..).collect();
        let id = |api| base.api_id(api).unwrap_or_else(|| new_ids[api]);
        let users = || artifacts.iter().copied().filter(|artifact| !artifact.facts.rows.is_empty());
        let mut by_project = users().into_group_map_by(|artifact| &artifact.project);
        let names = users().map(|artifact| &artifact.project).unique();
        let projects = names.zip(base.project_count()..).map(|(name, project)| {
            let artifacts = by_project.remove(name).unwrap_or_default();
            let is_favoured = artifacts.iter().any(|artifact| artifact.is_favoured);
            let artifacts =
                artifacts.into_iter().map(|artifact| (artifact, artifact.facts.apis.iter().map(id).collect()));
            CorpusProject { id: project, name, is_favoured, artifacts: artifacts.collect() }
        });
        Self { base, projects: projects.collect(), new_apis }
    }

    /// Every API of the stack, by id.
    fn apis(&self) -> impl Iterator<Item = Api> {
        let old = (0..self.base.api_count()).map(|id| self.base.api(id).unwrap_or_default());
        old.chain(self.new_apis.iter().map(|&api| api.clone()))
    }
}

/// The weight of `count` sightings in one project: the n-th counts 1/n, so no project outvotes the others.
fn harmonic(count: usize) -> f32 {
    match count {
        0..=3 => [0.0, 1.0, 1.5, 1.833][count],
        _ => libm::logf(count as f32 + 0.5) + 0.577,
    }
}
