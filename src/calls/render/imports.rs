//! Spells classes as the file can name them, and gathers the imports that this needs.

use std::collections::BTreeSet;
use std::iter;

use itertools::Itertools;

use crate::Name;
use crate::answer::Edit;
use crate::calls::context::Context;
use crate::catalog::{Type, simple_name};
use crate::java::lexer::tokens;
use crate::text::Utf16;

/// The edit that imports the classes which a line of `code` at the cursor names, if the file lacks any.
pub fn imports_of(context: &Context, code: &str) -> Option<Edit> {
    let words = tokens(code).map(|token| token.text(code));
    let unqualified = iter::once("").chain(words).tuple_windows().filter(|&(before, _)| before != ".");
    let names = unqualified.map(|(_, word)| Name::new(word));
    let mut imports = Imports::new(context);
    for name in names.filter(|name| context.variables.iter().all(|variable| variable.name != *name)) {
        if let Some(class) = context.world.simple_type(&name, &context.site.scope) {
            imports.spell(&class);
        }
    }
    imports.finish().0
}

pub struct Imports<'a> {
    context: &'a Context<'a>,
    needed: BTreeSet<Name>,
}

impl<'a> Imports<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self { context, needed: BTreeSet::new() }
    }

    /// The shortest name that means `class` here, once its top-level class is imported.
    pub fn spell(&mut self, class: &Name) -> String {
        let (world, scope) = (self.context.world, &self.context.site.scope);
        if world.declared_type(&simple_name(class).into(), scope).is_some_and(|found| found == *class) {
            return simple_name(class).to_owned();
        }
        let package = class
            .split('.')
            .take_while(|part| !part.starts_with(char::is_uppercase))
            .map(|part| part.len() + 1)
            .sum::<usize>();
        let Some(nested_name) = class.get(package..) else { return class.to_string() };
        let outer = Name::new(nested_name.split('.').next().unwrap_or_default());
        let top_level = Name::new(&class[..package + outer.len()]);
        let is_free = match world.declared_type(&outer, scope) {
            Some(found) => return if found == top_level { nested_name.to_owned() } else { class.to_string() },
            None => {
                !self.is_written(&outer) || world.simple_type(&outer, scope).is_some_and(|guess| guess == top_level)
            }
        };
        if !is_free || self.needed.iter().any(|other| simple_name(other) == outer && *other != top_level) {
            return class.to_string();
        }
        self.needed.extend((package > 0).then_some(top_level));
        nested_name.to_owned()
    }

    /// How a type is written here.
    pub fn write(&mut self, ty: &Type) -> String {
        ty.written(&mut |class| self.spell(class))
    }

    /// Imports the class of `ty` if the file names it already, and has yet to import it.
    pub fn adopt(&mut self, ty: &Type) {
        let (world, scope) = (self.context.world, &self.context.site.scope);
        let Some(class) = ty.name().filter(|class| class.contains('.')) else { return };
        let name = Name::new(simple_name(class));
        if world.declared_type(&name, scope).is_none() && self.is_written(&name) && world.exists(class) {
            self.needed.insert(class.clone());
        }
    }

    /// The edit that adds the imports, in order among those that are there, and their names.
    pub fn finish(self) -> (Option<Edit>, Vec<String>) {
        let Some(first) = self.needed.first() else { return (None, Vec::new()) };
        let (source, parsed) = (self.context.source(), self.context.parsed);
        let text = source.text();
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let lines = self.needed.iter().map(|class| format!("import {class};")).join(newline);
        let present = parsed.imports().filter(|(_, bytes)| bytes.end <= self.context.cursor.typed.start).collect_vec();
        let package_end = (source.word(0) == "package")
            .then(|| (1..source.token_count()).find(|&at| source.word(at) == ";"))
            .flatten();
        let (at, text) = match (present.iter().rfind(|(name, _)| *name < first), present.first(), package_end) {
            (Some((_, before)), ..) => (before.end, format!("{newline}{lines}")),
            (_, Some((_, after)), _) => (after.start, format!("{lines}{newline}")),
            (.., Some(end)) => (source.bytes(0..end + 1).end, format!("{newline}{newline}{lines}")),
            _ => (text.len() - text.trim_start_matches('\u{FEFF}').len(), format!("{lines}{newline}{newline}")),
        };
        let edit = Edit { at: Utf16::from_byte(source.text(), at.min(self.context.cursor.typed.start)), text };
        (Some(edit), self.needed.iter().map(Name::to_string).collect())
    }

    /// Whether the file uses a simple name as such.
    fn is_written(&self, name: &str) -> bool {
        let source = self.context.source();
        source.text().contains(name)
            && (0..source.token_count()).any(|at| source.word(at) == name && source.word_before(at, 1) != ".")
    }
}
