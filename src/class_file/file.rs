//! An opened class file: its constants as text, and the names that source code gives to the classes it mentions.

use std::borrow::Cow;

use noak::AccessFlags;
use noak::reader::attributes::{FromAttribute, InnerClasses};
use noak::reader::cpool::{self, ConstantPool, Index};
use noak::reader::{Attribute, DecodeMany};
use rustc_hash::FxHashMap;

use super::Error;
use crate::Name;

/// How deeply classes, and the parts of a type, may nest. It also ends cycles.
pub const MAX_DEPTH: usize = 64;

pub type Attributes<'a> = DecodeMany<'a, Attribute<'a>, u16>;

pub struct ClassFile<'a> {
    pub raw: noak::reader::Class<'a>,
    /// The class's name as the file spells it: `java/util/Map$Entry`.
    pub binary_name: Cow<'a, str>,
    /// The `InnerClasses` attribute (4.7.6) by binary name. Only this tells whether a `$` is part of a name.
    nesting: FxHashMap<Cow<'a, str>, Nested<'a>>,
}

/// A class that is declared inside another.
struct Nested<'a> {
    /// The binary name of the class that it is a member of, and its simple name. A local class has neither.
    member: Option<(Cow<'a, str>, Cow<'a, str>)>,
    access: AccessFlags,
}

impl<'a> ClassFile<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut file =
            Self { raw: noak::reader::Class::new(bytes)?, binary_name: Cow::default(), nesting: FxHashMap::default() };
        file.binary_name = file.class_name(file.raw.this_class())?;
        let inner_classes = file.attribute::<InnerClasses>(&file.raw.attributes())?;
        for entry in inner_classes.iter().flat_map(InnerClasses::classes) {
            let entry = entry?;
            let member = match entry.outer_class().zip(entry.inner_name()) {
                Some((outer, simple)) => Some((file.class_name(outer)?, file.text(simple)?)),
                None => None,
            };
            let name = file.class_name(entry.inner_class())?;
            file.nesting.insert(name, Nested { member, access: entry.inner_access_flags() });
        }
        Ok(file)
    }

    pub fn pool(&self) -> &ConstantPool<'a> {
        self.raw.pool()
    }

    pub fn text(&self, index: Index<cpool::Utf8<'a>>) -> Result<Cow<'a, str>, Error> {
        let text = self.pool().get(index)?.content;
        // Modified UTF-8 is plain UTF-8 except for NUL and what lies outside the basic plane.
        Ok(text.to_str().map_or_else(|| text.chars_lossy().collect(), Cow::Borrowed))
    }

    pub fn class_name(&self, index: Index<cpool::Class<'a>>) -> Result<Cow<'a, str>, Error> {
        self.text(self.pool().get(index)?.name)
    }

    pub fn attribute<A: FromAttribute<'a>>(&self, attributes: &Attributes<'a>) -> Result<Option<A>, Error> {
        Ok(attributes.find_attribute(self.pool())?)
    }

    /// An attribute that is not decoded yet.
    pub fn raw_attribute(&self, attributes: &Attributes<'a>, name: &str) -> Result<Option<Attribute<'a>>, Error> {
        for attribute in attributes {
            let attribute = attribute?;
            if self.pool().get(attribute.name())?.content.as_bytes() == name.as_bytes() {
                return Ok(Some(attribute));
            }
        }
        Ok(None)
    }

    /// Whether the compiler made this class or member up. Compilers before Java 5 say so with an attribute.
    pub fn is_synthetic(&self, access: AccessFlags, attributes: &Attributes<'a>) -> Result<bool, Error> {
        Ok(access.contains(AccessFlags::SYNTHETIC) || self.raw_attribute(attributes, "Synthetic")?.is_some())
    }

    /// The class's modifiers as they were written. The header cannot say `private`, `protected` or `static`.
    pub fn access(&self) -> AccessFlags {
        self.nesting.get(&self.binary_name).map_or(self.raw.access_flags(), |nested| nested.access)
    }

    /// Whether the class's constructors take an instance of the enclosing class.
    pub fn is_inner(&self) -> bool {
        self.nesting.get(&self.binary_name).is_some_and(|nested| !nested.access.contains(AccessFlags::STATIC))
    }

    /// The simple names and modifiers of the class's member types, in no order.
    pub fn member_types(&self) -> impl Iterator<Item = (&str, AccessFlags)> {
        self.nesting.values().filter_map(|nested| {
            let (outer, simple) = nested.member.as_ref()?;
            (*outer == self.binary_name).then_some((simple.as_ref(), nested.access))
        })
    }

    /// The canonical name of a class. Local and anonymous classes, and their members, have none.
    pub fn canonical_name(&self, binary_name: &str) -> Option<Name> {
        let mut parts = Vec::new();
        let mut outermost = binary_name;
        while let Some(nested) = self.nesting.get(outermost) {
            let (outer, simple) = nested.member.as_ref().filter(|_| parts.len() < MAX_DEPTH)?;
            parts.extend([simple.as_ref(), "."]);
            outermost = outer;
        }
        let top_level = dotted(outermost);
        parts.push(&top_level);
        Some(parts.into_iter().rev().collect())
    }

    /// The canonical name of a class, or else its binary name with dots: `demo.Main$1`.
    pub fn type_name(&self, binary_name: &str) -> Name {
        self.canonical_name(binary_name).unwrap_or_else(|| dotted(binary_name))
    }
}

/// A name with dots where a class file has slashes.
pub fn dotted(binary_name: &str) -> Name {
    binary_name.replace('/', ".").into()
}
