//! Lowers types, type parameters and modifiers.

use super::{Depth, path};
use crate::Name;
use crate::catalog::{Flags, OBJECT, Primitive, Type, TypeParameter};
use crate::java::parser::Node;

const MAX_DIMENSIONS: usize = 16;

pub fn ty(node: Node, depth: Depth) -> Type {
    let Some(depth) = depth.deeper() else { return Type::Unknown };
    let last = || node.children().last().map_or(Type::Unknown, |child| ty(child, depth));
    match node.kind() {
        "type_identifier" if node.text() == "var" => Type::Unknown,
        "type_identifier" | "identifier" => Type::class(path(node)),
        "scoped_type_identifier" => match (node.first().map(|outer| ty(outer, depth)), last()) {
            (Some(Type::Class(outer, _)), Type::Class(name, _)) => {
                Type::class(smol_str::format_smolstr!("{outer}.{name}"))
            }
            _ => Type::Unknown,
        },
        "generic_type" => {
            match (node.first().map(|raw| ty(raw, depth)), arguments(node.child("type_arguments"), depth)) {
                (Some(Type::Class(name, _)), diamond) if diamond.is_empty() => {
                    Type::Class(name, [Type::Unknown].into())
                }
                (Some(Type::Class(name, _)), arguments) => Type::Class(name, arguments.into()),
                _ => Type::Unknown,
            }
        }
        "array_type" => with_dimensions(field(node, "element", depth), node),
        "annotated_type" => last(),
        "wildcard" if node.child("super").is_some() => Type::Super(last().into()),
        "wildcard" if node.words().any(|word| word == "extends") => Type::Extends(last().into()),
        "wildcard" => Type::Extends(Type::class(OBJECT).into()),
        _ => Primitive::parse(node.text()).map_or(Type::Unknown, Type::Primitive),
    }
}

pub fn field(node: Node, role: &'static str, depth: Depth) -> Type {
    node.field(role).map_or(Type::Unknown, |child| ty(child, depth))
}

/// The children of `list` as types.
pub fn arguments(list: Option<Node>, depth: Depth) -> Vec<Type> {
    list.iter().flat_map(|list| list.children()).map(|child| ty(child, depth)).collect()
}

/// `element` with the `[]` that follow it in `node`.
pub fn with_dimensions(element: Type, node: Node) -> Type {
    let count = |part: Node| match part.kind() {
        "dimensions" => part.words().filter(|&word| word == "[").count(),
        _ => 1,
    };
    let dimensions: usize = node.fields("dimensions").map(count).sum();
    (0..dimensions.min(MAX_DIMENSIONS)).fold(element, |ty, _| ty.array())
}

pub fn parameters(node: Node, depth: Depth) -> Vec<TypeParameter> {
    let parameter = |node: Node| TypeParameter {
        name: node.child("type_identifier").map(path).unwrap_or_default(),
        bounds: arguments(node.child("type_bound"), depth),
    };
    node.field("type_parameters").iter().flat_map(|list| list.children()).map(parameter).collect()
}

pub fn modifiers(node: Node) -> Flags {
    let flag = |word| match word {
        "public" => Flags::PUBLIC,
        "protected" => Flags::PROTECTED,
        "private" => Flags::PRIVATE,
        "static" => Flags::STATIC,
        "abstract" => Flags::ABSTRACT,
        "Deprecated" => Flags::DEPRECATED,
        _ => Flags::empty(),
    };
    let mut flags: Flags = node.child("modifiers").iter().flat_map(|list| list.words()).map(flag).collect();
    if node.comments().any(|comment| comment.starts_with("/**") && comment.contains("@deprecated")) {
        flags |= Flags::DEPRECATED;
    }
    flags
}

/// The simple names of a declaration's annotations.
pub fn annotations(node: Node) -> Vec<Name> {
    let names = node.child("modifiers").into_iter().flat_map(Node::children).filter_map(|child| child.field("name"));
    names.filter_map(|name| name.words().last()).map(Name::new).collect()
}
