//! Lowers expressions.

use super::{Depth, declarations, path, statements, types};
use crate::catalog::{Class, Primitive, STRING, Type};
use crate::java::parser::Node;
use crate::java::syntax::{
    Case, Construct, Expression, Lambda, Link, Operator, Pattern, Statement, StatementKind, Variable,
};

pub fn expression(node: Node, depth: Depth) -> Expression {
    let Some(depth) = depth.deeper() else { return Expression::Unknown };
    let part = |role| field(node, role, depth);
    let first = || node.first().map_or(Expression::Unknown, |child| expression(child, depth));
    match node.kind() {
        "identifier"
        | "this"
        | "super"
        | "field_access"
        | "method_invocation"
        | "array_access"
        | "object_creation_expression" => chain(node, depth),
        "string_literal" if node.text().starts_with(['\'', '‘', '’']) => {
            Expression::Literal(Type::Primitive(Primitive::Char))
        }
        "string_literal" => Expression::Literal(Type::class(STRING)),
        "decimal_integer_literal" => Expression::Literal(Type::Primitive(number(node.text()))),
        "true" | "false" => Expression::Literal(Type::BOOLEAN),
        "null_literal" => Expression::Literal(Type::Null),
        "class_literal" => Expression::ClassLiteral(node.first().map_or(Type::Unknown, |ty| types::ty(ty, depth))),
        "parenthesized_expression" => first(),
        "binary_expression" => binary(node, depth),
        "unary_expression" if node.text() == "!" => Expression::Not(Box::new(first())),
        "unary_expression" | "update_expression" => Expression::Unary(Box::new(first())),
        "assignment_expression" => Expression::Assign(Box::new(["left", "right"].map(part))),
        "ternary_expression" => {
            Expression::Conditional(Box::new(["condition", "consequence", "alternative"].map(part)))
        }
        "cast_expression" => Expression::Cast(types::field(node, "type", depth), Box::new(part("value"))),
        "instanceof_expression" => Expression::InstanceOf(Box::new(part("left")), instance_pattern(node, depth)),
        "lambda_expression" => lambda(node, depth),
        "method_reference" => {
            let at = node.tokens().end.saturating_sub(1);
            Expression::Reference { target: Box::new(first()), name: node.word(at).into(), at }
        }
        "generic_type" | "array_type" | "scoped_type_identifier" | "type_identifier" => {
            Expression::Type(types::ty(node, depth))
        }
        "array_creation_expression" => {
            let sizes = node.fields("dimensions").filter_map(Node::first).map(|size| expression(size, depth));
            let parts = sizes.chain(list(node.field("value"), depth)).collect();
            Expression::Array(types::with_dimensions(types::field(node, "type", depth), node), parts)
        }
        "array_initializer" | "ERROR" | "argument_list" => Expression::Array(Type::Unknown, list(Some(node), depth)),
        "switch_expression" => {
            let cases = node.field("body").into_iter().flat_map(Node::children).map(|node| case(node, depth));
            Expression::Switch(Box::new(part("condition")), cases.collect())
        }
        _ => Expression::Unknown,
    }
}

pub fn field(node: Node, role: &'static str, depth: Depth) -> Expression {
    node.field(role).map_or(Expression::Unknown, |child| expression(child, depth))
}

/// The children of `node` as expressions.
pub fn list(node: Option<Node>, depth: Depth) -> Vec<Expression> {
    node.into_iter().flat_map(Node::children).map(|child| expression(child, depth)).collect()
}

fn chain(outermost: Node, depth: Depth) -> Expression {
    let mut links = Vec::new();
    let mut next = Some(outermost);
    let name = |node: Node| Link::Name(path(node), node.start());
    while let Some(node) = next {
        next = match node.kind() {
            "identifier" | "this" | "super" => {
                links.push(name(node));
                None
            }
            "field_access" | "method_invocation" => {
                links.extend(node.field("field").map(name));
                links.extend(node.field("name").map(|name| Link::Call {
                    name: path(name),
                    at: name.start(),
                    type_arguments: types::arguments(node.field("type_arguments"), depth),
                    arguments: list(node.field("arguments"), depth),
                }));
                links.extend(node.fields("").find(|child| child.kind() == "super").map(name));
                node.field("object")
            }
            "array_access" => {
                links.push(Link::Index(field(node, "index", depth)));
                node.field("array")
            }
            "object_creation_expression" => {
                let body = node.child("class_body").map(|body| declarations::with_body(Class::default(), body, depth));
                let (ty, arguments) = (types::field(node, "type", depth), list(node.field("arguments"), depth));
                links.push(Link::New { ty, at: node.start(), arguments, body: body.map(Box::new) });
                node.first().filter(|outer| outer.start() == node.start())
            }
            _ => {
                links.push(Link::Value(expression(node, depth)));
                None
            }
        };
    }
    links.reverse();
    Expression::Chain(outermost.start(), links)
}

fn binary(mut node: Node, depth: Depth) -> Expression {
    let mut operands = Vec::new();
    while let ("binary_expression", Some(left)) = (node.kind(), node.field("left")) {
        let at = left.tokens().end;
        let operator = match node.word(at) {
            "+" => Operator::Plus,
            "&&" | "||" => Operator::Logical,
            ">" if node.word(at + 1) == ">" => Operator::Arithmetic,
            "<" | ">" | "<=" | ">=" | "==" | "!=" => Operator::Comparison,
            _ => Operator::Arithmetic,
        };
        operands.push((operator, field(node, "right", depth)));
        node = left;
    }
    operands.reverse();
    Expression::Binary(Box::new(expression(node, depth)), operands)
}

fn number(literal: &str) -> Primitive {
    let is_hexadecimal = literal.starts_with("0x") || literal.starts_with("0X");
    let is_fraction =
        literal.contains(if is_hexadecimal { &['p', 'P'][..] } else { &['.', 'e', 'E', 'f', 'F', 'd', 'D'] });
    match (is_fraction, literal.ends_with(['f', 'F']), literal.ends_with(['l', 'L'])) {
        (true, true, _) => Primitive::Float,
        (true, false, _) => Primitive::Double,
        (false, _, true) => Primitive::Long,
        (false, _, false) => Primitive::Int,
    }
}

fn lambda(node: Node, depth: Depth) -> Expression {
    let variable = |name, ty| Variable { name, at: node.start(), ty, value: Some(Expression::Unknown) };
    let parameters = match node.field("parameters") {
        Some(only) if only.kind() == "identifier" => vec![variable(path(only), Type::Unknown)],
        _ => declarations::parameters(node, depth).0.into_iter().map(|each| variable(each.name, each.ty)).collect(),
    };
    let body = match node.field("body") {
        Some(block) if block.kind() == "block" => statements::branch(block, Construct::Lambda, depth),
        _ => Statement { at: node.start(), kind: StatementKind::Return(field(node, "body", depth)) },
    };
    Expression::Lambda(Box::new(Lambda { parameters, body }))
}

fn case(node: Node, depth: Depth) -> Case {
    let mut case = Case { patterns: Vec::new(), guard: None, body: Vec::new() };
    for child in node.children() {
        match child.kind() {
            "switch_label" => {
                let patterns = child.children().filter(|label| label.kind() == "pattern").filter_map(Node::first);
                case.patterns.extend(patterns.map(|node| pattern(node, depth)));
                case.guard = child.child("guard").and_then(Node::first).map(|guard| expression(guard, depth));
            }
            "expression_statement" if node.kind() == "switch_rule" => {
                let value = child.first().map_or(Expression::Unknown, |value| expression(value, depth));
                case.body.push(Statement { at: child.start(), kind: StatementKind::Yield(value) });
            }
            _ => case.body.push(statements::branch(child, Construct::Case, depth)),
        }
    }
    case
}

fn instance_pattern(node: Node, depth: Depth) -> Pattern {
    match node.field("pattern") {
        Some(record) => pattern(record, depth),
        None => Pattern {
            ty: types::field(node, "right", depth),
            binding: node.field("name").map(|name| (path(name), name.start())),
            components: Vec::new(),
        },
    }
}

fn pattern(node: Node, depth: Depth) -> Pattern {
    let components = node.child("record_pattern_body").zip(depth.deeper());
    Pattern {
        ty: node.first().map_or(Type::Unknown, |ty| types::ty(ty, depth)),
        binding: node
            .children()
            .nth(1)
            .filter(|name| name.kind() == "identifier")
            .map(|name| (path(name), name.start())),
        components: components
            .iter()
            .flat_map(|&(body, depth)| body.children().map(move |node| pattern(node, depth)))
            .collect(),
    }
}
