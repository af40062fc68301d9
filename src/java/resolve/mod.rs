//! Walks a file's code, works out each expression's type, and records the members that it uses.

mod calls;
mod chains;
mod classes;
mod expressions;
mod functions;
mod inference;
mod overloads;
mod statements;

use std::ops::Range;

use rayon::prelude::*;

pub use self::inference::Inference;
use super::facts::{Declaration, Position, Receiver, Site, Usage, Variable};
use super::project::{FileId, Parsed, Project};
use super::source::At;
use super::world::{Member, Scope, World, qualify};
use crate::Name;
use crate::catalog::{Api, Catalog, Type};

/// Files that are resolved together share what is worked out about the project's classes.
const FILES_IN_A_BATCH: usize = 16;
/// Only the newest locals are offered at a cursor, which keeps a method with thousands of them linear.
const MAX_OFFERED_LOCALS: usize = 64;

/// What a file holds.
#[derive(Debug, Default)]
pub struct Resolved {
    /// Its declarations, in source order.
    pub declarations: Vec<Declaration>,
    /// What surrounds its cursor.
    pub site: Option<Site>,
    /// The variables, fields and methods that it names and that could not be found.
    pub unresolved: Vec<At>,
}

/// Runs `work` for some files of a project, on all cores, and gives the results in the same order.
pub fn in_batches<T: Send>(
    catalog: &dyn Catalog,
    project: &Project,
    files: &[FileId],
    work: impl Fn(&World, FileId) -> T + Sync,
) -> Vec<T> {
    let batch = |files: &[FileId]| {
        let world = World::new(catalog, project, None);
        files.iter().map(|&file| work(&world, file)).collect::<Vec<_>>()
    };
    match files.len() {
        0..=FILES_IN_A_BATCH => batch(files),
        _ => files.par_chunks(FILES_IN_A_BATCH).flat_map_iter(batch).collect(),
    }
}

/// Resolves a whole file.
pub fn file(world: &World, file: FileId) -> Resolved {
    declarations(world, file, &mut |_| true)
}

/// Resolves those declarations of a file whose tokens are `wanted`.
pub fn declarations(world: &World, file: FileId, wanted: &mut dyn FnMut(Range<At>) -> bool) -> Resolved {
    world.visit(file);
    let parsed = world.parsed(file);
    let mut resolver = Resolver {
        world,
        parsed,
        wanted,
        body: None,
        scope: Scope::of(file),
        enclosing: Vec::new(),
        locals: Vec::new(),
        level: 0,
        captured: 0,
        results: Vec::new(),
        position: Position::default(),
        furthest: 0,
        declaration: None,
        resolved: Resolved::default(),
    };
    for declaration in &parsed.outline.classes {
        resolver.class(declaration, &qualify(parsed.package(), &declaration.class.name));
    }
    resolver.resolved.declarations.sort_by_key(|declaration| declaration.tokens.start);
    resolver.resolved
}

struct Resolver<'w, 'a> {
    world: &'w World<'a>,
    parsed: &'a Parsed,
    wanted: &'w mut dyn FnMut(Range<At>) -> bool,
    /// Where the body that is being walked opens, unless the syntax is the outline's.
    body: Option<At>,
    scope: Scope,
    /// One entry for each class of the scope.
    enclosing: Vec<Enclosing>,
    locals: Vec<Local>,
    /// How many scopes are open.
    level: u32,
    /// How many of the locals lie outside the innermost lambda or class.
    captured: usize,
    /// The method, lambdas and `switch` expressions around the walk.
    results: Vec<Outcome>,
    /// The statement and method around the walk.
    position: Position,
    /// The last position of this declaration so far: where the variables of a closing scope stop mattering.
    furthest: At,
    declaration: Option<Declaration>,
    resolved: Resolved,
}

struct Enclosing {
    ty: Type,
    /// How many locals were declared outside it.
    first_local: usize,
    /// Whether the member that is being walked is static.
    in_static_member: bool,
    is_static: bool,
}

struct Local {
    variable: Variable,
    /// The level of the scope in which it got its value, until that scope closes.
    assigned_in: Option<u32>,
    is_reassigned: bool,
}

/// What a `return` or a `yield` gives its value to.
struct Outcome {
    is_yield: bool,
    expected: Type,
    found: Type,
}

impl Resolver<'_, '_> {
    /// Runs `walk`, and gives the type of what it returns or yields.
    fn with_outcome(&mut self, is_yield: bool, expected: Type, walk: impl FnOnce(&mut Self)) -> Type {
        self.results.push(Outcome { is_yield, expected, found: Type::Unknown });
        walk(self);
        self.results.pop().map(|outcome| outcome.found).unwrap_or_default()
    }

    /// Runs `walk`, and then forgets the variables and classes that it declared.
    fn scoped<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        let (locals, classes) = (self.locals.len(), self.scope.local_classes.len());
        self.level += 1;
        let result = walk(self);
        self.level -= 1;
        self.scope.local_classes.truncate(classes);
        self.forget_locals(locals);
        for local in self.locals.iter_mut().rev().take(MAX_OFFERED_LOCALS) {
            local.assigned_in.take_if(|level| *level > self.level);
        }
        result
    }

    fn forget_locals(&mut self, kept: usize) {
        for Local { mut variable, .. } in self.locals.drain(kept..) {
            variable.visible.end = self.furthest + 1;
            if let Some(declaration) = &mut self.declaration {
                declaration.variables.push(variable);
            }
        }
    }

    fn declare(&mut self, name: &Name, at: At, ty: Type, has_value: bool) {
        let variable = Variable { name: name.clone(), ty, visible: self.at(at)..At::MAX };
        self.locals.push(Local { variable, assigned_in: has_value.then_some(0), is_reassigned: false });
    }

    /// The position in the source of a position in the syntax.
    fn at(&self, at: At) -> At {
        match self.body {
            Some(open) => open + at,
            None => self.parsed.skeleton.get(at as usize).or(self.parsed.skeleton.last()).copied().unwrap_or_default(),
        }
    }

    fn position(&mut self, chain: At, at: At, receiver: Receiver) -> Position {
        self.furthest = self.furthest.max(self.at(at));
        Position { at: self.at(at), chain: self.at(chain), receiver, ..self.position.clone() }
    }

    fn record(&mut self, member: &Member, is_field: bool, position: Position) {
        let name = if is_field { &member.field().name } else { &member.method().name };
        let api = Api { owner: member.class.name.clone(), member: name.clone(), is_field };
        if let Some(declaration) = &mut self.declaration {
            declaration.usages.push(Usage {
                is_own: self.world.is_own(&api.owner),
                api,
                overload: member.index as u16,
                position,
            });
        }
    }

    fn record_cursor(&mut self, position: Position) {
        let is_readable = |(index, local): &(usize, &Local)| {
            local.assigned_in.is_some() && !(local.is_reassigned && *index < self.captured)
        };
        let locals = self.locals.iter().enumerate().rev().take(MAX_OFFERED_LOCALS).filter(is_readable);
        let mut has_outer = true;
        let has_instance =
            |class: &&Enclosing| std::mem::replace(&mut has_outer, !class.is_static) && !class.in_static_member;
        self.resolved.site = Some(Site {
            position,
            expected: Type::Unknown,
            locals: locals.map(|(_, local)| local.variable.clone()).collect(),
            taken: self.locals.iter().map(|local| local.variable.name.clone()).collect(),
            scope: self.scope.clone(),
            instances: self.enclosing.iter().rev().take_while(has_instance).count(),
        });
    }
}
