//! Works out since which release each class and member can be used.

use std::collections::HashMap;

use itertools::Itertools;
use nextcall::catalog::{CONSTRUCTOR, Class, Method, OBJECT, Type};
use nextcall::class_file::PREVIEW;
use rayon::prelude::*;

use super::supertype_names;
use super::symbols::Version;

/// Sets `since` throughout `classes`, which are those of the release `newest`.
///
/// A member counts from when code could first use it through its class, so an override is as old as what it
/// overrides. Its time as a preview does not count.
pub fn date(classes: &mut [Class], versions: &[Version], newest: u8) {
    let oldest = versions.iter().map(|version| version.releases.oldest()).min().unwrap_or(newest);
    let history = History(versions.iter().into_group_map_by(|version| version.class.name.as_str()));
    classes.par_iter_mut().for_each(|class| {
        // The class with all its supertypes in each release that has it, newest first.
        let lineages = (oldest..=newest).rev().map_while(|release| history.lineage(&class.name, release)).collect_vec();
        let first_of = |releases: usize| newest + 1 - releases as u8;
        let member_since = |has_member: &dyn Fn(&[&Class]) -> bool| {
            let releases = lineages.iter().take_while(|lineage| has_member(lineage)).count();
            if releases == lineages.len() { 0 } else { first_of(releases) }
        };
        class.since = Some(first_of(lineages.len())).filter(|&first| first > oldest).unwrap_or(0);
        for field in &mut class.fields {
            field.since = member_since(&|lineage| {
                let mut fields = lineage.iter().flat_map(|class| &class.fields);
                fields.any(|old| old.since != PREVIEW && old.name == field.name)
            });
        }
        for method in &mut class.methods {
            method.since = member_since(&|lineage| {
                let owners = if method.name == CONSTRUCTOR { &lineage[..1] } else { lineage };
                owners.iter().flat_map(|class| &class.methods).any(|old| old.since != PREVIEW && same_call(old, method))
            });
        }
    });
}

/// The versions of each class, by its name.
struct History<'a>(HashMap<&'a str, Vec<&'a Version>>);

impl<'a> History<'a> {
    /// The class and then all its supertypes, if `release` has it as more than a preview.
    fn lineage(&self, name: &str, release: u8) -> Option<Vec<&'a Class>> {
        let mut lineage = vec![self.class(name, release).filter(|class| class.since != PREVIEW)?];
        let mut next = 0;
        while let Some(&class) = lineage.get(next) {
            for name in supertype_names(class).chain([OBJECT]) {
                if lineage.iter().all(|known| known.name != name) {
                    lineage.extend(self.class(name, release));
                }
            }
            next += 1;
        }
        Some(lineage)
    }

    fn class(&self, name: &str, release: u8) -> Option<&'a Class> {
        self.0.get(name)?.iter().find(|version| version.releases.contains(release)).map(|version| &version.class)
    }
}

fn same_call(old: &Method, new: &Method) -> bool {
    old.name == new.name
        && old.parameters.len() == new.parameters.len()
        && old.parameters.iter().zip(&new.parameters).all(|(old, new)| same_erasure(&old.ty, &new.ty))
}

/// Type arguments come and go between releases, and a type variable may be renamed or replace `Object`.
fn same_erasure(old: &Type, new: &Type) -> bool {
    match (old, new) {
        (Type::Class(old, _), Type::Class(new, _)) => old == new,
        (Type::Array(old), Type::Array(new)) => same_erasure(old, new),
        (Type::Variable(_), Type::Variable(_)) => true,
        (Type::Variable(_), Type::Class(name, _)) | (Type::Class(name, _), Type::Variable(_)) => name == OBJECT,
        _ => old == new,
    }
}
