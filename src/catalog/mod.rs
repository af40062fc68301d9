//! The APIs that are known: types, their supertypes and their members, with generic signatures.

mod model;
mod types;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::model::{CONSTRUCTOR, Class, ClassKind, Field, Flags, Method, Parameter, TypeParameter};
pub use self::types::{OBJECT, Primitive, STRING, Type, simple_name};
use crate::Name;

/// Where the resolver finds the classes that a project does not declare.
pub trait Catalog: Sync {
    /// The class with a canonical name.
    fn class(&self, name: &str) -> Option<Arc<Class>>;

    /// The public classes with a simple name, each with how many projects use it.
    fn namesakes(&self, simple_name: &str) -> Vec<(Name, u32)>;
}

/// A method, constructor or field, with all its overloads. It is written `java.util.Map#put`.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Api {
    /// The class that declares it.
    pub owner: Name,
    /// Its name, or [`CONSTRUCTOR`].
    pub member: Name,
    /// A field may have the name of a method.
    pub is_field: bool,
}

impl Api {
    /// The method or constructor that `name` spells.
    pub fn parse(name: &str) -> Option<Self> {
        let (owner, member) = name.split_once('#')?;
        Some(Self { owner: owner.into(), member: member.into(), is_field: false })
    }

    /// The name that is typed to use it: a constructor's is its class's.
    pub fn typed_name(&self) -> &str {
        if self.is_constructor() { simple_name(&self.owner) } else { &self.member }
    }

    /// Whether it is a constructor.
    pub fn is_constructor(&self) -> bool {
        self.member == CONSTRUCTOR
    }
}

impl fmt::Display for Api {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}#{}", self.owner, self.member)
    }
}

/// Whether a class or package belongs to Java's core library.
pub fn is_core(name: &str) -> bool {
    name.starts_with("java.")
}

/// Whether an API or a class belongs to the JDK.
pub fn is_jdk(api: &str) -> bool {
    let enterprise = [
        "servlet",
        "persistence",
        "ws",
        "inject",
        "validation",
        "mail",
        "json",
        "xml.bind",
        "enterprise",
        "jms",
        "websocket",
    ];
    match api.strip_prefix("javax.") {
        Some(rest) => !enterprise.iter().any(|package| rest.starts_with(package)),
        None => ["java.", "org.w3c.dom.", "org.xml.sax.", "org.ietf.", "com.sun.net.", "com.sun.source.", "jdk."]
            .iter()
            .any(|prefix| api.starts_with(prefix)),
    }
}

/// What the classes of one library share: a package of the core library, else the first parts of the package.
pub fn library_of(class: &str) -> &str {
    let package = class.split('.').take_while(|part| part.starts_with(char::is_lowercase));
    let is_umbrella =
        ["org.apache.", "com.google.", "com.fasterxml.", "org.eclipse."].iter().any(|prefix| class.starts_with(prefix));
    let parts = if is_core(class) { usize::MAX } else { 2 + usize::from(is_umbrella) };
    &class[..package.take(parts).map(|part| part.len() + 1).sum::<usize>().saturating_sub(1)]
}
