//! Lowers classes and their members.

use super::{Depth, expressions, implicit, path, recovered, statements, types};
use crate::Name;
use crate::catalog::{CONSTRUCTOR, Class, ClassKind, Field, Flags, Method, Parameter, Type};
use crate::java::parser::Node;
use crate::java::syntax::{Body, ClassDeclaration, Code, Expression, Link};

pub fn is_class(node: Node) -> bool {
    kind(node).is_some()
}

fn kind(node: Node) -> Option<ClassKind> {
    Some(match node.kind() {
        "class_declaration" => ClassKind::Class,
        "interface_declaration" => ClassKind::Interface,
        "enum_declaration" => ClassKind::Enum,
        "record_declaration" => ClassKind::Record,
        "annotation_type_declaration" => ClassKind::Annotation,
        _ => return None,
    })
}

pub fn class(node: Node, depth: Depth) -> ClassDeclaration {
    let kind = kind(node).unwrap_or_default();
    let mut supertypes = types::arguments(node.field("superclass"), depth);
    let interfaces = node.field("interfaces").or_else(|| node.child("extends_interfaces"));
    supertypes.extend(types::arguments(interfaces.and_then(Node::first), depth));
    let mut class = Class {
        name: name(node),
        kind,
        flags: types::modifiers(node) | if kind == ClassKind::Class { Flags::empty() } else { Flags::STATIC },
        type_parameters: types::parameters(node, depth),
        supertypes,
        ..Class::default()
    };
    let (components, varargs) = parameters(node, depth);
    let component = |Parameter { name, ty }| Field { name, flags: Flags::PRIVATE, since: 0, ty };
    class.fields.extend(components.iter().cloned().map(component));
    let mut declaration = with_body(class, node.field("body").unwrap_or(node), depth);
    implicit::members(&mut declaration.class, components, varargs);
    implicit::lombok(&mut declaration.class, node);
    declaration
}

/// A class with the members that `body` declares.
pub fn with_body(class: Class, body: Node, depth: Depth) -> ClassDeclaration {
    let mut declaration = ClassDeclaration { class, at: body.start(), ..ClassDeclaration::default() };
    if let Some(depth) = depth.deeper() {
        recovered(body).for_each(|node| member(&mut declaration, node, depth));
    }
    declaration
}

pub fn member(owner: &mut ClassDeclaration, node: Node, depth: Depth) {
    let in_interface = owner.class.is_interface();
    let mut flags = types::modifiers(node);
    if in_interface && !flags.contains(Flags::PRIVATE) {
        flags |= Flags::PUBLIC;
    }
    match node.kind() {
        "method_declaration"
        | "constructor_declaration"
        | "compact_constructor_declaration"
        | "annotation_type_element_declaration" => method(owner, node, flags, depth),
        "field_declaration" | "constant_declaration" => {
            flags.set(Flags::STATIC, in_interface || flags.contains(Flags::STATIC));
            for variable in statements::variables(node, depth) {
                field(owner, node, Field { name: variable.name, flags, since: 0, ty: variable.ty }, variable.value);
            }
        }
        "enum_constant" => {
            let ty = Type::class(owner.class.name.clone());
            let arguments = expressions::list(node.field("arguments"), depth);
            let body = node.field("body").map(|body| Box::new(with_body(Class::default(), body, depth)));
            let value =
                Expression::Chain(node.start(), vec![Link::New { ty: ty.clone(), at: node.start(), arguments, body }]);
            field(
                owner,
                node,
                Field { name: name(node), flags: flags | Flags::PUBLIC | Flags::STATIC, since: 0, ty },
                Some(value),
            );
        }
        "enum_body_declarations" => recovered(node).for_each(|node| member(owner, node, depth)),
        "block" | "static_initializer" => {
            let body = body(node.child("block").filter(|_| node.kind() != "block").unwrap_or(node), depth);
            owner.code.push(Code::Body {
                method: None,
                is_static: node.kind() != "block",
                tokens: node.tokens(),
                body,
            });
        }
        _ if is_class(node) => {
            let mut nested = class(node, depth);
            nested.class.flags |= if in_interface { flags | Flags::STATIC } else { flags };
            owner.class.nested.push(nested.class.name.clone());
            owner.nested.push(nested);
        }
        _ => {}
    }
}

fn field(owner: &mut ClassDeclaration, node: Node, field: Field, value: Option<Expression>) {
    owner.code.extend(value.map(|value| Code::Field { index: owner.class.fields.len(), at: node.start(), value }));
    owner.class.fields.push(field);
}

fn method(owner: &mut ClassDeclaration, node: Node, mut flags: Flags, depth: Depth) {
    let (mut parameters, varargs) = parameters(node, depth);
    if node.kind() == "compact_constructor_declaration" {
        let components = owner.class.fields.iter().filter(|field| !field.flags.contains(Flags::STATIC));
        parameters.extend(components.map(|field| Parameter { name: field.name.clone(), ty: field.ty.clone() }));
    }
    let (name, returns) = match node.field("type") {
        Some(returns) => (name(node), types::with_dimensions(types::ty(returns, depth), node)),
        None => (Name::new_static(CONSTRUCTOR), Type::VOID),
    };
    match node.field("body") {
        Some(block) => owner.code.push(Code::Body {
            method: Some(owner.class.methods.len()),
            is_static: flags.contains(Flags::STATIC),
            tokens: node.tokens(),
            body: body(block, depth),
        }),
        None if owner.class.is_interface() => flags |= Flags::ABSTRACT,
        None => {}
    }
    let type_parameters = types::parameters(node, depth);
    owner.class.methods.push(Method { name, flags: flags | varargs, since: 0, type_parameters, parameters, returns });
}

fn body(block: Node, depth: Depth) -> Body {
    if block.is_elided() { Body::Elided(block.start()) } else { Body::Inline(statements::all(block, depth)) }
}

/// The parameters of a method, record or lambda, and [`Flags::VARARGS`] if it has them.
pub fn parameters(node: Node, depth: Depth) -> (Vec<Parameter>, Flags) {
    let mut flags = Flags::empty();
    let parameter = |node: Node| match node.kind() {
        "formal_parameter" => {
            Some(Parameter { name: name(node), ty: types::with_dimensions(types::field(node, "type", depth), node) })
        }
        "spread_parameter" => {
            flags = Flags::VARARGS;
            let element = node.children().find(|child| child.kind() != "modifiers")?;
            Some(Parameter { name: name(node.child("variable_declarator")?), ty: types::ty(element, depth).array() })
        }
        "identifier" => Some(Parameter { name: path(node), ty: Type::Unknown }),
        _ => None,
    };
    let parameters = node.field("parameters").into_iter().flat_map(Node::children).filter_map(parameter).collect();
    (parameters, flags)
}

pub fn name(node: Node) -> Name {
    node.field("name").map(path).unwrap_or_default()
}
