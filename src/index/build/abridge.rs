//! Cuts an index down to what a classroom needs: the JDK, the smaller layers, and the libraries that those use.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{MAX_CHOSEN_PROJECTS, tokens};
use crate::calls::cues::Subject;
use crate::calls::ratings::ApiId;
use crate::catalog::{Flags, is_jdk, library_of};
use crate::index::model::{Core, Root, Rows, TraitColumns};
use crate::index::table::Table;
use crate::index::{ExampleId, Index, Layer, Listing, Output, ROOT, Reader, TEACHING, Traits, file};
use crate::java::qualify;
use crate::{Error, Name};

/// How many of a corpus's examples stay for each API, beside our teaching examples.
const EXAMPLES_OF_API: usize = 2;
/// Nothing is fetched, so shards can be larger and deflate better.
const SHARD_BYTES: usize = 96_000;

/// The files of the abridged index. Without `keeps_text` it has no example, method name or token count.
pub fn abridge(index: &Index, keeps_text: bool) -> Result<Output, Error> {
    let reader = index.reader();
    let small = index.layers.iter().filter(|layer| !is_corpus(layer));
    let used = small.flat_map(|layer| layer.core.users.all(&reader)).filter_map(|(&api, _)| index.api(api));
    let libraries = used.map(|api| library_of(&api.owner).into()).collect();
    let cut = Cut { reader: &reader, libraries, keeps_text };
    let mut output = Output::default();
    let mut seal = |layer| {
        let core = cut.core(layer, &mut output);
        output.add(file::seal(&core))
    };
    let root = Root { layers: index.layers.iter().map(&mut seal).collect() };
    output.0.insert(ROOT.to_owned(), file::seal(&root).1);
    reader.finish(output)
}

fn is_corpus(layer: &Layer) -> bool {
    layer.core.projects.len() > MAX_CHOSEN_PROJECTS
}

struct Cut<'a> {
    reader: &'a Reader<'a>,
    libraries: FxHashSet<Name>,
    keeps_text: bool,
}

impl<'a> Cut<'a> {
    fn core(&self, layer: &'a Layer, output: &mut Output) -> Core {
        let (reader, index, old) = (self.reader, self.reader.index(), &layer.core);
        let keeps_class = |class: &str| !is_corpus(layer) || self.is_needed(class);
        let keeps_api = |api: &ApiId| index.api(*api).is_some_and(|api| keeps_class(&api.owner));
        let classes = old.classes.keys(reader).filter(|class| keeps_class(class));
        let subjects = classes.flat_map(|class| [false, true].map(|is_static| Subject::members(class, is_static)));
        let subjects: FxHashSet<Subject> = subjects.chain([Subject::STATEMENT, Subject::VALUE]).collect();

        let examples = self.examples(layer, keeps_api);
        let ids: FxHashSet<ExampleId> = examples.iter().map(|listing| listing.id).collect();
        let quoted = examples.iter().filter_map(|&listing| Some((listing.clone(), reader.quotation(listing.id)?)));
        let quoted = quoted.collect_vec();
        let artifacts: FxHashSet<&Name> = quoted.iter().map(|(_, quotation)| &quotation.artifact).collect();
        let (advice_norms, advice_terms, advice_listings) =
            tokens::advice(quoted.into_iter().filter(|(listing, _)| self.is_chosen(layer, listing)).collect());

        let listings = old.listings.all(reader).map(|(&api, listings)| {
            (api, listings.iter().filter(|listing| ids.contains(&listing.id)).cloned().collect_vec())
        });
        let rows = old.rows.all(reader).map(|(&project, rows)| {
            let quoted = rows.quoted.iter().copied().filter(|&row| ids.contains(&(project, row))).collect();
            (project, Rows { slice: rows.slice.clone(), quoted })
        });
        let namesakes = old.namesakes.all(reader).map(|(name, containers)| {
            let kept = containers.iter().filter(|(container, _)| keeps_class(&qualify(container, name)));
            (name.clone(), kept.cloned().collect_vec())
        });
        let packages = old.packages.iter().filter(|package| keeps_class(&format!("{}.", package.name)));
        let size = SHARD_BYTES;
        Core {
            apis: old.apis.clone(),
            traits: self.traits(layer),
            projects: old.projects.clone(),
            norms: old.norms.clone(),
            packages: packages.cloned().collect(),
            classes: old.classes.part(reader, |class| keeps_class(class), size, output),
            namesakes: Table::write(namesakes.filter(|(_, kept)| !kept.is_empty()).collect(), size, output),
            counts: old.counts.part(reader, |key| !is_corpus(layer) || subjects.contains(&key.0), size, output),
            users: old.users.part(reader, keeps_api, size, output),
            rows: Table::write(rows.collect(), size, output),
            row_names: old.row_names.part(reader, |_| self.keeps_text && !is_corpus(layer), size, output),
            habits: old.habits.part(reader, keeps_api, size, output),
            listings: Table::write(listings.filter(|(_, kept)| !kept.is_empty()).collect(), size, output),
            examples: old.examples.part(reader, |id| ids.contains(id), size, output),
            token_counts: old.token_counts.part(reader, |()| self.keeps_text && !is_corpus(layer), size, output),
            advice_norms: Table::write(vec![((), advice_norms)], size, output),
            advice_listings: Table::write(advice_listings, size, output),
            advice_terms: Table::write(advice_terms, size, output),
            notices: old.notices.part(reader, |artifact| artifacts.contains(artifact), usize::MAX, output),
        }
    }

    fn is_needed(&self, class: &str) -> bool {
        is_jdk(class) || self.libraries.contains(library_of(class))
    }

    fn is_chosen(&self, layer: &Layer, listing: &Listing) -> bool {
        !is_corpus(layer) || self.reader.index().project_name(listing.id.0) == TEACHING
    }

    /// The examples that stay, by their id.
    fn examples(&self, layer: &'a Layer, keeps_api: impl Fn(&ApiId) -> bool) -> Vec<&'a Listing> {
        let of_api = |(_, listings): (_, &'a Vec<Listing>)| {
            let whole = listings.iter().filter(|listing| listing.apis.iter().all(&keeps_api)).enumerate();
            whole.filter(|(rank, listing)| *rank < EXAMPLES_OF_API || self.is_chosen(layer, listing))
        };
        let listed = layer.core.listings.all(self.reader).filter(|_| self.keeps_text).flat_map(of_api);
        listed.map(|(_, listing)| listing).sorted_by_key(|listing| listing.id).dedup_by(|a, b| a.id == b.id).collect()
    }

    /// An API with no flags is never offered.
    fn traits(&self, layer: &Layer) -> TraitColumns {
        let index = self.reader.index();
        let is_cut = index.layers.iter().any(is_corpus);
        let mut columns = TraitColumns::default();
        for (api, owner, _) in index.apis() {
            let Some(traits) = layer.core.traits.get(api) else { break };
            columns.push(Traits {
                flags: if is_cut && !self.is_needed(owner) { Flags::empty() } else { traits.flags },
                ..traits
            });
        }
        columns
    }
}
