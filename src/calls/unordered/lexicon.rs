//! What a name says by itself: its type, member, parameters and words.
//!
//! A symbol depends on its own name alone, and nothing lists the symbols. So a lexicon may hold the names of hidden
//! answers: a ranker cannot tell that they are there.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::guess::{Guess, guesses};
use crate::Name;
use crate::calls::ratings::ApiId;
use crate::text::words;

/// A piece of a name. Equal pieces have equal numbers.
pub type Text = u32;
/// Something that a declaration can have in common with another: a [`Text`] in a [`Role`].
pub type Key = u32;

/// The keys of a declaration that come from one of its calls, filled up with [`ANY`].
type CallKeys = [Key; 12];

/// The key that every declaration has.
pub const ANY: Key = 0;

/// Where in a declaration a text stands. Those from `Call` on come from its invocations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Name,
    Signature,
    Member,
    MemberWord,
    Parameter,
    Class,
    ClassWord,
    Package,
    Call,
    CallClass,
    CallMember,
    CallWord,
    CallPackage,
}

/// How many roles there are.
pub const ROLES: usize = Role::CallPackage as usize + 1;

/// The names of declarations and invocations, taken apart.
pub struct Lexicon {
    names: Vec<Name>,
    symbols: Vec<Symbol>,
    as_call: Vec<CallKeys>,
    guesses: Vec<Box<[(Guess, ApiId)]>>,
    roles: Vec<Role>,
}

/// The parts of `package/Class/member(parameters)`.
pub struct Symbol {
    pub class: Text,
    pub package: Text,
    pub member: Text,
    pub signature: Text,
    pub parameters: Box<[Text]>,
    pub member_words: Box<[Text]>,
    pub class_words: Box<[Text]>,
    pub parameter_words: Box<[Text]>,
    pub is_constructor: bool,
    /// The keys of a declaration with this name.
    pub as_declaration: Box<[Key]>,
}

impl Lexicon {
    /// Takes apart `names`, whose places are their ids.
    pub fn new(names: &[Name]) -> Self {
        let mut all = Numbering::default();
        names.iter().for_each(|name| _ = all.number(name.clone()));
        let mut number = |(why, name): (Guess, String)| (why, all.number(name.into()));
        let guesses = names.iter().map(|name| guesses(name).into_iter().map(&mut number).collect()).collect();
        let mut parser = Parser::default();
        parser.key(Role::Name, Text::MAX);
        let (symbols, as_call) = all.items.iter().map(|name| parser.symbol(name)).collect();
        Self {
            names: all.items,
            symbols,
            as_call,
            guesses,
            roles: parser.keys.items.iter().map(|&(role, _)| role).collect(),
        }
    }

    pub(super) fn names(&self) -> &[Name] {
        &self.names
    }

    pub(super) fn name(&self, id: ApiId) -> &Name {
        &self.names[id as usize]
    }

    pub(super) fn symbol(&self, id: ApiId) -> &Symbol {
        &self.symbols[id as usize]
    }

    /// Invocations that are likely to exist if `id` does, though no project may have shown them.
    pub(super) fn guesses(&self, id: ApiId) -> &[(Guess, ApiId)] {
        &self.guesses[id as usize]
    }

    pub(super) fn role(&self, key: Key) -> Role {
        self.roles[key as usize]
    }

    pub(super) fn key_count(&self) -> usize {
        self.roles.len()
    }

    /// The keys of a declaration that invokes anything, with repeats.
    pub(super) fn keys(&self, name: ApiId, calls: &[ApiId]) -> impl Iterator<Item = Key> {
        self.symbol(name)
            .as_declaration
            .iter()
            .copied()
            .chain(calls.iter().flat_map(|&call| self.as_call[call as usize]))
    }

    /// What is predicted of a candidate: that it is invoked, that its class is used, and that its member's name is.
    pub(super) fn targets(&self, call: ApiId) -> [Key; 3] {
        let [call, class, member, ..] = self.as_call[call as usize];
        [call, class, member]
    }
}

/// The class, the member and the parameter list. A name of another form is all member.
pub fn split(name: &str) -> (&str, &str, &str) {
    let (path, parameters) = name.rsplit_once('(').unwrap_or((name, ""));
    let (class, member) = path.rsplit_once('/').unwrap_or(("", path));
    (class, member, parameters.trim_end_matches(')'))
}

pub fn simple_name(class: &str) -> &str {
    class.rsplit(['/', '.']).next().unwrap_or(class)
}

#[derive(Default)]
struct Parser {
    texts: Numbering<Name>,
    keys: Numbering<(Role, Text)>,
}

impl Parser {
    fn symbol(&mut self, name: &str) -> (Symbol, CallKeys) {
        let (class_path, member_name, parameter_list) = split(name);
        let is_constructor = member_name.is_empty() || member_name == simple_name(class_path);
        let parameter_names = parameter_list.split(',').filter(|parameter| !parameter.is_empty());
        let whole = self.texts.number(name.into());
        let class = self.type_name(class_path);
        let package = self.type_name(class_path.rsplit_once('/').map_or_default(|(package, _)| package));
        let member = self.texts.number(if is_constructor { "new" } else { member_name }.into());
        let signature = self.texts.number(format!("{member_name}({parameter_list})").into());
        let parameters: Box<[Text]> = parameter_names.clone().map(|parameter| self.type_name(parameter)).collect();
        let member_words = self.words([member_name]);
        let class_words = self.words([simple_name(class_path)]);
        let parameter_words = self.words(parameter_names.map(simple_name));
        let as_declaration = self.keys(&[
            (Role::Name, &[whole]),
            (Role::Signature, &[signature]),
            (Role::Member, &[member]),
            (Role::MemberWord, &member_words),
            (Role::Parameter, &parameters),
            (Role::Class, &[class]),
            (Role::ClassWord, &class_words),
            (Role::Package, &[package]),
        ]);
        let as_call = self.keys(&[
            (Role::Call, &[whole]),
            (Role::CallClass, &[class]),
            (Role::CallMember, &[member]),
            (Role::CallPackage, &[package]),
            (Role::CallWord, &member_words),
            (Role::CallWord, &class_words),
        ]);
        let symbol = Symbol {
            class,
            package,
            member,
            signature,
            parameters,
            member_words,
            class_words,
            parameter_words,
            is_constructor,
            as_declaration,
        };
        (symbol, std::array::from_fn(|place| as_call.get(place).copied().unwrap_or(ANY)))
    }

    /// A type is spelled with slashes before a member, and with dots as a parameter.
    fn type_name(&mut self, name: &str) -> Text {
        self.texts.number(name.replace('/', ".").into())
    }

    /// A plural counts as its singular.
    fn words<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) -> Box<[Text]> {
        let mut numbers = Vec::new();
        for word in names.into_iter().flat_map(words) {
            let number = self.texts.number(word.trim_suffix('s').into());
            if !numbers.contains(&number) {
                numbers.push(number);
            }
        }
        numbers.into()
    }

    fn keys(&mut self, parts: &[(Role, &[Text])]) -> Box<[Key]> {
        let pairs = parts.iter().flat_map(|&(role, texts)| texts.iter().map(move |&text| (role, text)));
        pairs.map(|(role, text)| self.key(role, text)).collect_vec().into()
    }

    fn key(&mut self, role: Role, text: Text) -> Key {
        self.keys.number((role, text))
    }
}

/// Numbers distinct items from 0 in the order in which they come.
pub struct Numbering<T> {
    pub items: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + std::hash::Hash> Numbering<T> {
    pub fn number(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() as u32 - 1
        })
    }
}
