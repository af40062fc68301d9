//! What an index holds. Changing any of it changes the format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::advice::Postings;
use super::counts::Block;
use super::differences;
use super::file::Checksum;
use super::table::Table;
use crate::Name;
use crate::advisor::{Norms, Term};
use crate::calls::cues::{Cue, Subject};
use crate::calls::ratings::{ApiId, ProjectId, Slice};
use crate::catalog::{Api, Class, Flags};
use crate::tokens::Counts;

/// The one file with a fixed name: the cores of the layers, the lowest first.
#[derive(Serialize, Deserialize)]
pub struct Root {
    pub layers: Vec<Checksum>,
}

/// What every request needs of a layer, and the directories of its tables.
///
/// APIs and projects are numbered across the stack: a layer's own start where those below it end.
#[derive(Serialize, Deserialize)]
pub struct Core {
    /// The APIs that no lower layer uses.
    pub apis: ApiNames,
    /// For every API up to this layer's, with the lower layers counted in.
    pub traits: TraitColumns,
    /// The names of its projects.
    pub projects: Vec<Name>,
    /// For every project up to this layer's, as a new layer changes every term's weight.
    pub norms: Vec<f64>,
    /// The packages of its classes, sorted.
    pub packages: Vec<Package>,
    pub classes: Table<Name, Arc<Class>>,
    /// For a simple name, the package or class around each public class of that name, and how many projects use it.
    pub namesakes: Table<Name, Vec<(Name, u32)>>,
    pub counts: Table<(Subject, Cue), Block>,
    /// The projects that use an API, each with how many of its declarations do.
    pub users: Table<ApiId, Vec<(ProjectId, u32)>>,
    pub rows: Table<ProjectId, Rows>,
    /// The names of those rows' methods.
    pub row_names: Table<ProjectId, Vec<Name>>,
    pub habits: Table<ApiId, Habits>,
    pub listings: Table<ApiId, Vec<Listing>>,
    pub examples: Table<ExampleId, Quotation>,
    pub token_counts: Table<(), Counts>,
    /// For each example that can be searched by its tokens.
    pub advice_norms: Table<(), Vec<Norms>>,
    pub advice_listings: Table<u32, Listing>,
    pub advice_terms: Table<Term, Postings>,
    /// By artifact, the texts that its licence asks to be carried.
    pub notices: Table<Name, String>,
}

impl Core {
    /// The shards of each table.
    pub fn tables(&self) -> [(&'static str, Vec<Checksum>); 12] {
        [
            ("classes", self.classes.checksums()),
            ("namesakes", self.namesakes.checksums()),
            ("counts", self.counts.checksums()),
            ("users", self.users.checksums()),
            ("rows", self.rows.checksums()),
            ("row names", self.row_names.checksums()),
            ("habits", self.habits.checksums()),
            ("listings", self.listings.checksums()),
            ("examples", self.examples.checksums()),
            ("tokens", self.token_counts.checksums()),
            (
                "advice",
                [self.advice_norms.checksums(), self.advice_listings.checksums(), self.advice_terms.checksums()]
                    .concat(),
            ),
            ("notices", self.notices.checksums()),
        ]
    }
}

/// A sorted list of APIs, with each owner stored once.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ApiNames {
    owners: Vec<Name>,
    /// Where each owner's members end.
    #[serde(with = "differences")]
    ends: Vec<u32>,
    members: Vec<(Name, bool)>,
}

impl ApiNames {
    /// Appends an API that is greater than those before.
    pub fn push(&mut self, api: &Api) {
        if self.owners.last() == Some(&api.owner) {
            self.ends.pop();
        } else {
            self.owners.push(api.owner.clone());
        }
        self.members.push((api.member.clone(), api.is_field));
        self.ends.push(self.members.len() as u32);
    }

    pub fn count(&self) -> u32 {
        self.members.len() as u32
    }

    /// Each owner and member, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let ranges = [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| start as usize..end as usize);
        self.owners.iter().zip(ranges).flat_map(|(owner, range)| {
            self.members.get(range).into_iter().flatten().map(move |(member, _)| (owner.as_str(), member.as_str()))
        })
    }

    pub fn get(&self, index: u32) -> Option<Api> {
        let (member, is_field) = self.members.get(index as usize)?.clone();
        Some(Api { owner: self.owners.get(self.ends.partition_point(|&end| end <= index))?.clone(), member, is_field })
    }

    /// The first place of an owner's members, and those members.
    pub fn of(&self, owner: &str) -> Option<(u32, &[(Name, bool)])> {
        let index = self.owners.binary_search_by(|other| other.as_str().cmp(owner)).ok()?;
        let start = self.ends.get(index.wrapping_sub(1)).copied().unwrap_or(0);
        Some((start, self.members.get(start as usize..*self.ends.get(index)? as usize)?))
    }
}

/// What ranking needs to know of an API without fetching its class.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Traits {
    /// How many projects use it.
    pub users: u32,
    /// [`Flags::STATIC`], [`Flags::PUBLIC`] and [`Flags::DEPRECATED`]. It has none if it is no longer in the catalog.
    pub flags: Flags,
    /// The first Java release that has it.
    pub since: u8,
}

#[derive(Default, Serialize, Deserialize)]
pub struct TraitColumns(Vec<u32>, Vec<Flags>, Vec<u8>);

impl TraitColumns {
    pub fn push(&mut self, traits: Traits) {
        self.0.push(traits.users);
        self.1.push(traits.flags);
        self.2.push(traits.since);
    }

    pub fn get(&self, api: ApiId) -> Option<Traits> {
        let index = api as usize;
        Some(Traits { users: *self.0.get(index)?, flags: *self.1.get(index)?, since: *self.2.get(index)? })
    }
}

/// A package of a layer's catalog.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Package {
    /// Its name.
    pub name: Name,
    /// Whether it came from a jar, which has all of it, so that lower layers add no class to it.
    pub is_whole: bool,
    /// The address under which its Javadoc lies by package folder, or nothing.
    pub javadoc: Name,
}

/// A project's slice of the rating matrix.
#[derive(Default, Serialize, Deserialize)]
pub struct Rows {
    pub slice: Slice,
    /// The rows whose text is an example, ascending.
    #[serde(with = "differences")]
    pub quoted: Vec<u32>,
}

/// How an API is usually written.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Habits {
    /// The statement that it usually starts.
    pub form: Form,
    /// The commonest overloads, by their place among the methods of the class.
    pub overloads: Vec<u16>,
    /// The usual name of a variable that holds its result.
    pub variable: Name,
    /// The static field that it is usually called on, as `System.out` is for `println`.
    pub holder: Option<ApiId>,
    /// The constants that most calls of the commonest overload pass, by parameter.
    pub constants: Vec<(u8, Constant<ApiId>)>,
    /// The calls that most often come directly before it, each with how many projects make the two in a row.
    pub after: Vec<(ApiId, u32)>,
}

/// What a statement does with its first call.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Form {
    /// Makes it, and ignores any result.
    #[default]
    Bare,
    /// Keeps or passes on its result.
    Value,
    /// Tests it with `if`.
    If,
    /// Tests it with `while`.
    While,
    /// Loops over it.
    For,
}

/// An argument that needs no variable.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Constant<A> {
    /// A short number or a truth value.
    Literal(Name),
    /// A static field.
    Field(A),
}

/// An example, by its project and its row there.
pub type ExampleId = (ProjectId, u32);

/// The quality of an example that the index's builder wants shown first.
pub const PINNED: u8 = u8::MAX;

/// What is needed to choose an example without fetching its text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// Which example.
    pub id: ExampleId,
    /// How well it reads on its own, from 0 to 100, or else [`PINNED`].
    pub quality: u8,
    /// Whether it disables TLS checks, uses a broken cipher or concatenates SQL.
    pub is_insecure: bool,
    /// The APIs that it uses, ascending.
    #[serde(with = "differences")]
    pub apis: Vec<ApiId>,
}

/// The text of an example, and where it is from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Quotation {
    /// The method, without its common indentation.
    pub code: String,
    /// Its artifact.
    pub artifact: Name,
    /// That artifact's licence.
    pub license: Name,
    /// Its file.
    pub path: String,
    /// Its first line there.
    pub line: u32,
    /// As in its [`Listing`].
    pub is_insecure: bool,
    /// Each API usage, with the number of its token among those that are no comment.
    pub usages: Vec<(u32, ApiId)>,
}
