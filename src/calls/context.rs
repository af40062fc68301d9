//! What the engine understands at a cursor: the one thing that ranking and rendering both start from.

use std::cell::OnceCell;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::Name;
use crate::answer::{Options, Place};
use crate::catalog::{Class, Flags, Method, Type};
use crate::index::{Index, Reader};
use crate::java::facts::{Declaration, Position, Receiver, Site, Usage, Variable};
use crate::java::lexer::Kind;
use crate::java::{At, Cursor, Member, Parsed, SCRIPT, Source, World};
use crate::text::humps;

/// The most fields that are weighed as receivers and arguments.
const MAX_FIELDS: usize = 96;

/// A cursor in resolved code.
pub struct Context<'a> {
    /// The classes that the code can name.
    pub world: &'a World<'a>,
    /// The index.
    pub reader: &'a Reader<'a>,
    /// The file.
    pub parsed: &'a Parsed,
    /// The cursor in it.
    pub cursor: &'a Cursor,
    /// What surrounds the cursor.
    pub site: &'a Site,
    /// The method around the cursor.
    pub declaration: &'a Declaration,
    /// What was asked for.
    pub options: &'a Options,
    /// The locals that have a value, newest first, and then the fields that the project declares.
    pub variables: Vec<Variable>,
    /// Where each name stands shortly before the cursor, the last place first. It starts empty.
    pub recent_names: OnceCell<FxHashMap<Name, Vec<At>>>,
}

impl<'a> Context<'a> {
    /// Adds the fields in scope to the locals of `site`.
    pub fn variables(world: &World, site: &Site) -> Vec<Variable> {
        let mut variables = site.locals.clone();
        for (depth, class) in site.scope.classes.iter().rev().enumerate() {
            // A script's own statements have its variables as locals, each from where it is declared.
            if class.ends_with(SCRIPT) && site.position.method == "main" {
                continue;
            }
            let own_type = world.class(class).map(|class| class.own_type()).unwrap_or_default();
            let fields = world.fields(&own_type, |field| depth < site.instances || field.flags.contains(Flags::STATIC));
            for member in fields.iter().filter(|member| world.is_own(&member.class.name)).take(MAX_FIELDS) {
                let name = &member.field().name;
                if !site.taken.contains(name) && variables.iter().all(|variable| variable.name != *name) {
                    variables.push(Variable { name: name.clone(), ty: member.field_type(), visible: 0..0 });
                }
            }
        }
        variables
    }

    /// The index.
    pub fn index(&self) -> &'a Index {
        self.reader.index()
    }

    /// The file's tokens.
    pub fn source(&self) -> &'a Source {
        &self.parsed.source
    }

    /// Where the cursor stands.
    pub fn position(&self) -> &'a Position {
        &self.site.position
    }

    /// What kind of place that is.
    pub fn place(&self) -> Place {
        let position = self.position();
        match position.receiver {
            Receiver::New => Place::Construction,
            Receiver::None if position.chain == position.statement => Place::Statement,
            Receiver::None
                if self.site.expected == Type::VOID
                    && matches!(self.source().word_before(position.at, 1), ")" | "else") =>
            {
                Place::Statement
            }
            Receiver::None => Place::Expression,
            _ => Place::Member,
        }
    }

    /// The part of a name that is typed.
    pub fn typed(&self) -> &'a str {
        &self.source().text()[self.cursor.typed.clone()]
    }

    /// The usages of this method before the cursor, the last first.
    pub fn history(&self) -> impl Iterator<Item = &'a Usage> + Clone + use<'a> {
        let (usages, at) = (&self.declaration.usages, self.position().at);
        usages[..usages.partition_point(|usage| usage.position.at < at)].iter().rev()
    }

    /// How many tokens before the cursor's statement a variable was last named, and how often it was, lately.
    pub fn mentions(&self, variable: &Variable) -> (Option<At>, usize) {
        const HORIZON: At = 400;
        let end = self.position().chain;
        let places = self.recent_names.get_or_init(|| {
            let recent = (end.saturating_sub(HORIZON).max(self.declaration.tokens.start)..end).rev();
            let names = recent.filter(|&at| self.source().kind(at) == Kind::Name);
            names.map(|at| (self.source().word(at).into(), at)).into_group_map_with_hasher(FxBuildHasher)
        });
        let places = places.get(&variable.name).map_or_default(Vec::as_slice);
        let visible = &places[..places.partition_point(|&at| at >= variable.visible.start)];
        (visible.first().map(|at| end - at), visible.len())
    }

    /// The enclosing class, from the innermost, that has the members of `owner`, with whether it has a `this`.
    pub fn inheriting_class(&self, owner: &str) -> Option<(Type, bool)> {
        let classes = self.site.scope.classes.iter().rev().filter_map(|class| self.world.class(class));
        let types = classes.map(|class| class.own_type()).enumerate();
        types
            .into_iter()
            .find(|(_, ty)| self.world.as_supertype(ty, owner).is_some())
            .map(|(depth, ty)| (ty, depth < self.site.instances))
    }

    /// Whether the code here may use a member of `class` on a receiver of type `receiver` (JLS 6.6).
    pub fn may_use(&self, class: &Class, flags: Flags, since: u8, receiver: Option<&Type>) -> bool {
        let outermost = self.site.scope.classes.first();
        let is_beside = || class.name.contains('-') || outermost.is_some_and(|outer| is_within(&class.name, outer));
        let is_inherited = || {
            self.inheriting_class(&class.name).is_some_and(|(heir, _)| {
                let on_heir =
                    |receiver| heir.name().is_some_and(|heir| self.world.as_supertype(receiver, heir).is_some());
                flags.contains(Flags::STATIC)
                    || receiver.is_none_or(on_heir)
                    || self.source().word_before(self.position().at, 2) == "super"
            })
        };
        self.is_released(since.max(class.since))
            && match flags {
                _ if flags.contains(Flags::PUBLIC) => true,
                _ if flags.contains(Flags::PRIVATE) => is_beside(),
                _ => class.package == *self.parsed.package() || flags.contains(Flags::PROTECTED) && is_inherited(),
            }
    }

    /// Whether the Java release that was asked for has what came with release `since`.
    pub fn is_released(&self, since: u8) -> bool {
        self.options.release.is_none_or(|release| since <= release)
    }

    /// The overloads of a method of `receiver` that the code here may call, less those that are overridden.
    pub fn callable(&self, receiver: &Type, is_qualified: bool, test: impl Fn(&Method) -> bool) -> Vec<Member> {
        let mut methods = self.world.methods(receiver, test);
        let mut seen = FxHashSet::default();
        methods.retain(|member| {
            let method = member.method();
            let erased = method.parameters.iter().map(|parameter| erasure(&member.bindings.apply(&parameter.ty)));
            seen.insert((method.name.clone(), erased.collect::<Vec<_>>()))
                && self.may_use(&member.class, method.flags, method.since, is_qualified.then_some(receiver))
        });
        methods
    }

    /// The class of an API, if it is known.
    pub fn class(&self, name: &Name) -> Option<Arc<Class>> {
        self.world.class(name)
    }
}

/// Whether `name` goes on from `typed`, in any case, or by the starts of its words, as `getOrDefault` does from `gOD`.
pub fn matches_typed(name: &str, typed: &str) -> bool {
    fn by_words<'a>(mut words: impl Iterator<Item = &'a str> + Clone, typed: &str) -> bool {
        let Some(word) = words.next() else { return typed.is_empty() };
        let shared =
            word.chars().zip(typed.char_indices()).take_while(|(a, (_, b))| a.to_lowercase().eq(b.to_lowercase()));
        let ends: Vec<usize> = shared.map(|(_, (at, character))| at + character.len_utf8()).collect();
        typed.is_empty() || ends.into_iter().rev().take(4).any(|end| by_words(words.clone(), &typed[end..]))
    }
    let first = |text: &str| text.chars().next().map(|character| character.to_ascii_lowercase());
    typed.is_empty()
        || first(name) == first(typed) && (starts_alike(name, typed) || by_words(humps(name).take(8), typed))
}

/// Whether `name` starts with `typed`, in any case.
pub fn starts_alike(name: &str, typed: &str) -> bool {
    name.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed))
}

fn is_within(class: &str, outer: &str) -> bool {
    class.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Overriding methods may name their own type variables differently.
fn erasure(ty: &Type) -> Type {
    match ty {
        Type::Class(name, _) => Type::class(name.clone()),
        Type::Variable(_) => Type::Unknown,
        _ => ty.map(erasure),
    }
}
