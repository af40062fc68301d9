//! A class and its members, the same whether they were read from source or from a class file.

use serde::{Deserialize, Serialize};

use super::{OBJECT, Type};
use crate::Name;

/// The member name of every constructor.
pub const CONSTRUCTOR: &str = "<init>";

/// A class, interface, enum, record or annotation.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Class {
    /// Its canonical name: `java.util.Map.Entry`.
    pub name: Name,
    /// Its package: `java.util`.
    pub package: Name,
    /// What kind of type it is.
    pub kind: ClassKind,
    /// Its modifiers.
    pub flags: Flags,
    /// The first Java release that has it, or 0 if every release does.
    pub since: u8,
    /// Its type parameters.
    pub type_parameters: Vec<TypeParameter>,
    /// Its superclass, unless that is `Object`, and then its interfaces.
    pub supertypes: Vec<Type>,
    /// The simple names of its member types.
    pub nested: Vec<Name>,
    /// The fields that it declares.
    pub fields: Vec<Field>,
    /// The methods and constructors that it declares, in the order of their declaration.
    pub methods: Vec<Method>,
}

/// The kinds of [`Class`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is Java's keyword")]
pub enum ClassKind {
    #[default]
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

/// A method or a constructor.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Method {
    /// Its name, or [`CONSTRUCTOR`].
    pub name: Name,
    /// Its modifiers, the implicit ones included.
    pub flags: Flags,
    /// The first Java release that has it, or 0 if every release that has its class does.
    pub since: u8,
    /// Its own type parameters.
    pub type_parameters: Vec<TypeParameter>,
    /// Its parameters as source code sees them. With [`Flags::VARARGS`] the last is an array.
    pub parameters: Vec<Parameter>,
    /// What it returns: `void` for a constructor.
    pub returns: Type,
}

/// A parameter of a [`Method`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// Its name, or nothing where that is not known.
    pub name: Name,
    /// Its type.
    pub ty: Type,
}

/// A field or an enum constant.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// Its name.
    pub name: Name,
    /// Its modifiers, the implicit ones included.
    pub flags: Flags,
    /// The first Java release that has it, or 0 if every release that has its class does.
    pub since: u8,
    /// Its type.
    pub ty: Type,
}

/// A type parameter of a class or a method.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TypeParameter {
    /// Its name.
    pub name: Name,
    /// Its bounds other than `Object`.
    pub bounds: Vec<Type>,
}

bitflags::bitflags! {
    /// The modifiers of a class or a member.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Flags: u8 {
        /// `public`.
        const PUBLIC = 1;
        /// `protected`.
        const PROTECTED = 1 << 1;
        /// `private`.
        const PRIVATE = 1 << 2;
        /// `static`.
        const STATIC = 1 << 3;
        /// `abstract`, or an interface's method with no body.
        const ABSTRACT = 1 << 4;
        /// The last parameter takes any number of arguments.
        const VARARGS = 1 << 5;
        /// `@Deprecated`, or `@deprecated` in its Javadoc.
        const DEPRECATED = 1 << 6;
    }
}

impl Class {
    /// The last part of its name.
    pub fn simple_name(&self) -> &str {
        super::types::simple_name(&self.name)
    }

    /// Whether it is an interface or an annotation.
    pub fn is_interface(&self) -> bool {
        matches!(self.kind, ClassKind::Interface | ClassKind::Annotation)
    }

    /// The erased parameter types of one of its methods.
    pub fn erased_parameters(&self, method: &Method) -> Vec<String> {
        let variables: Vec<_> = method.type_parameters.iter().chain(&self.type_parameters).collect();
        method.parameters.iter().map(|parameter| parameter.ty.erased(&variables)).collect()
    }

    /// Its type as its own code sees it: `List<E>`.
    pub fn own_type(&self) -> Type {
        let variables = self.type_parameters.iter().map(|parameter| Type::Variable(parameter.name.clone()));
        Type::Class(self.name.clone(), variables.collect())
    }
}

impl Method {
    /// Whether it is a constructor.
    pub fn is_constructor(&self) -> bool {
        self.name == CONSTRUCTOR
    }
}

impl TypeParameter {
    /// The class that it erases to.
    pub fn erasure(&self) -> Type {
        Type::class(self.bounds.first().and_then(Type::name).cloned().unwrap_or(Name::new_static(OBJECT)))
    }
}
