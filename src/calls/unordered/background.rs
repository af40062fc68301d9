//! The training projects, indexed by the keys of their declarations.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lexicon::{ANY, Key, Lexicon, Numbering};
use super::{Declaration, Project};
use crate::calls::ratings::{ApiId, Matrix, ProjectId};

/// A key's counts come from an even sample of about this many declarations, at most.
const TABLE_SAMPLE: usize = 1000;
/// How many of the calls that go with a key are put forward as candidates.
const FAVOURITES: usize = 40;

/// The projects that recommendations are drawn from.
pub struct Background<'a> {
    pub(super) lexicon: &'a Lexicon,
    pub(super) matrix: Matrix<'a>,
    /// The distinct declarations. A library that many projects bundle stands here once.
    pub(super) declarations: Vec<Declaration<'a>>,
    /// The projects that have each of them.
    pub(super) owners: Vec<Vec<ProjectId>>,
    holders: Vec<Vec<u32>>,
    tables: Vec<OnceLock<Box<Table>>>,
}

/// What the declarations with one key invoke.
#[derive(Default)]
pub struct Table {
    /// The weight of all those declarations.
    pub total: f32,
    /// The weight of those that have each target.
    tallies: FxHashMap<Key, Tally>,
    /// The calls with the most weight.
    pub favourites: Vec<(ApiId, f32)>,
}

struct Tally {
    weight: f32,
    /// Keeps a declaration from counting twice.
    last_holder: u32,
}

impl<'a> Background<'a> {
    /// Indexes `projects`, whose ids are those of `lexicon`.
    pub fn new(lexicon: &'a Lexicon, projects: &[&'a Project]) -> Self {
        let mut distinct = Numbering::default();
        let mut owners: Vec<Vec<ProjectId>> = Vec::new();
        for (id, project) in (0..).zip(projects) {
            for declaration in project.declarations() {
                match owners.get_mut(distinct.number(declaration) as usize) {
                    Some(owners) => owners.push(id),
                    None => owners.push(vec![id]),
                }
            }
        }
        let mut holders = vec![Vec::new(); lexicon.key_count()];
        for (id, declaration) in (0..).zip(&distinct.items) {
            lexicon.keys(declaration.name, declaration.calls).chain([ANY]).for_each(|key| {
                let holders = &mut holders[key as usize];
                if holders.last() != Some(&id) {
                    holders.push(id);
                }
            });
        }
        let matrix = Matrix::new(lexicon.names(), projects.iter().map(|project| &project.slice).collect());
        let tables = holders.iter().map(|_| OnceLock::new()).collect();
        let background = Self { lexicon, matrix, declarations: distinct.items, owners, holders, tables };
        // Every query needs this table, and it alone reads every declaration.
        background.table(ANY);
        background
    }

    /// The declarations that have `key`, ascending.
    pub(super) fn holders(&self, key: Key) -> &[u32] {
        &self.holders[key as usize]
    }

    /// The inverse frequency of `key` among declarations: 1 if none has it, and next to 0 if all do.
    pub(super) fn rarity(&self, key: Key) -> f32 {
        let all = self.declarations.len() as f32 + 2.0;
        1.0 - (self.holders(key).len() as f32).ln_1p() / all.ln()
    }

    /// Counted when first asked for, because few of the keys ever are.
    pub(super) fn table(&self, key: Key) -> &Table {
        self.tables[key as usize].get_or_init(|| Box::new(self.count(key)))
    }

    fn count(&self, key: Key) -> Table {
        let step = if key == ANY { 1 } else { self.holders(key).len() / TABLE_SAMPLE + 1 };
        let sample = self.holders(key).iter().step_by(step).copied();
        // These are far apart in memory, and are fetched several at once only in a loop that does nothing else.
        let sample =
            sample.map(|id| (id, self.owners[id as usize][0], self.declarations[id as usize].calls)).collect_vec();
        let targets =
            sample.iter().flat_map(|&(.., calls)| calls).map(|&call| self.lexicon.targets(call)).collect_vec();
        let mut targets = targets.into_iter();
        let mut table = Table::default();
        let mut calls = Vec::new();
        // A project that repeats itself counts as the square root of its repeats.
        for of_one_project in sample.chunk_by(|a, b| a.1 == b.1) {
            let discount = of_one_project.iter().map(|&(.., calls)| substance(calls)).sum::<f32>().max(1.0).sqrt();
            for &(id, _, made) in of_one_project {
                let weight = substance(made) / discount;
                table.total += weight;
                for (&call, targets) in made.iter().zip(&mut targets) {
                    for (level, target) in targets.into_iter().enumerate() {
                        let tally = table.tallies.entry(target).or_insert_with(|| {
                            calls.extend((level == 0).then_some((call, target)));
                            Tally { weight: 0.0, last_holder: u32::MAX }
                        });
                        if std::mem::replace(&mut tally.last_holder, id) != id {
                            tally.weight += weight;
                        }
                    }
                }
            }
        }
        let weighed = calls.iter().map(|&(call, target)| (call, table.weight(target)));
        table.favourites = weighed.k_smallest_by(FAVOURITES, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0))).collect();
        table
    }
}

impl Table {
    /// The weight of the declarations that have both this table's key and `target`.
    pub fn weight(&self, target: Key) -> f32 {
        self.tallies.get(&target).map_or_default(|tally| tally.weight)
    }
}

/// A getter or a one-line delegate says little about a method that needs help.
fn substance(calls: &[ApiId]) -> f32 {
    (calls.len() as f32 / 5.0).min(1.0).powi(2)
}
