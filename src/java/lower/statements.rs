//! Lowers statements.

use super::{Depth, declarations, expressions, types};
use crate::catalog::Type;
use crate::java::parser::Node;
use crate::java::syntax::{Construct, Expression, Statement, StatementKind, Variable};

const MAX_ALTERNATIVES: usize = 8;

/// The children of `node` as statements.
pub fn all(node: Node, depth: Depth) -> Vec<Statement> {
    node.children().map(|child| statement(child, depth)).collect()
}

pub fn statement(node: Node, depth: Depth) -> Statement {
    Statement {
        at: node.start(),
        kind: depth.deeper().map_or(StatementKind::Evaluate(vec![]), |depth| kind(node, depth)),
    }
}

/// The body of a construct.
pub fn branch(node: Node, construct: Construct, depth: Depth) -> Statement {
    match node.kind() {
        "block" => Statement { at: node.start(), kind: StatementKind::Block(construct, all(node, depth)) },
        _ => statement(node, depth),
    }
}

fn kind(node: Node, depth: Depth) -> StatementKind {
    let value = || node.first().map_or(Expression::Unknown, |child| expressions::expression(child, depth));
    match node.kind() {
        "local_variable_declaration" => StatementKind::Variables(variables(node, depth)),
        "expression_statement" | "assert_statement" => StatementKind::Evaluate(expressions::list(Some(node), depth)),
        "return_statement" => StatementKind::Return(value()),
        "throw_statement" => StatementKind::Throw(value()),
        "yield_statement" => StatementKind::Yield(value()),
        "break_statement" | "continue_statement" => StatementKind::Evaluate(vec![]),
        "block" | "ERROR" => StatementKind::Block(Construct::Method, all(node, depth)),
        "labeled_statement" => {
            StatementKind::Compound(node.children().skip(1).map(|child| statement(child, depth)).collect())
        }
        "synchronized_statement" => StatementKind::Compound(all(node, depth)),
        "if_statement" => branches(node, depth),
        "for_statement" | "while_statement" | "do_statement" => {
            StatementKind::Compound(node.children().map(|part| loop_part(part, depth)).collect())
        }
        "enhanced_for_statement" => {
            let variable = variable(node, types::field(node, "type", depth), depth);
            let header = Statement { at: node.start(), kind: StatementKind::ForEach(variable) };
            let body = node.field("body").map(|body| branch(body, Construct::Loop, depth));
            StatementKind::Compound([header].into_iter().chain(body).collect())
        }
        "try_statement" | "try_with_resources_statement" => attempt(node, depth),
        "resource" if node.field("type").is_some() => {
            StatementKind::Variables(vec![variable(node, types::field(node, "type", depth), depth)])
        }
        "resource" => StatementKind::Evaluate(vec![value()]),
        "catch_formal_parameter" => {
            let alternatives = types::arguments(node.child("catch_type"), depth);
            // The type of a multi-catch is that of a choice among its alternatives.
            let caught = alternatives.into_iter().take(MAX_ALTERNATIVES).map(|ty| Expression::Cast(ty, Box::default()));
            let value = caught.reduce(|a, b| Expression::Conditional(Box::new([Expression::Unknown, a, b])));
            StatementKind::Variables(vec![Variable { value, ..variable(node, Type::Unknown, depth) }])
        }
        _ if declarations::is_class(node) => StatementKind::Class(Box::new(declarations::class(node, depth))),
        _ => StatementKind::Evaluate(vec![expressions::expression(node, depth)]),
    }
}

fn branches(mut node: Node, depth: Depth) -> StatementKind {
    let mut branches = Vec::new();
    loop {
        let condition = expressions::field(node, "condition", depth);
        let body = node.field("consequence").map(|body| branch(body, Construct::If, depth));
        branches
            .push((condition, body.unwrap_or(Statement { at: node.start(), kind: StatementKind::Evaluate(vec![]) })));
        match node.field("alternative") {
            Some(next) if next.kind() == "if_statement" => node = next,
            last => {
                branches.extend(last.map(|body| (Expression::Unknown, branch(body, Construct::Else, depth))));
                return StatementKind::If(branches);
            }
        }
    }
}

fn loop_part(part: Node, depth: Depth) -> Statement {
    match part.role() {
        "condition" => {
            Statement { at: part.start(), kind: StatementKind::Condition(expressions::expression(part, depth)) }
        }
        _ => branch(part, Construct::Loop, depth),
    }
}

/// A `try`: the resources and the block share a scope, and each clause has its own.
fn attempt(node: Node, depth: Depth) -> StatementKind {
    let compound = |node: Node, parts| Statement { at: node.start(), kind: StatementKind::Compound(parts) };
    let clause =
        |node: Node, construct| compound(node, node.children().map(|part| branch(part, construct, depth)).collect());
    let mut guarded = node.field("resources").map(|resources| all(resources, depth)).unwrap_or_default();
    guarded.extend(node.field("body").map(|body| branch(body, Construct::Try, depth)));
    let clauses = node.children().filter_map(|child| match child.kind() {
        "catch_clause" => Some(clause(child, Construct::Catch)),
        "finally_clause" => Some(clause(child, Construct::Finally)),
        _ => None,
    });
    StatementKind::Compound([compound(node, guarded)].into_iter().chain(clauses).collect())
}

/// The variables of a local or field declaration.
pub fn variables(node: Node, depth: Depth) -> Vec<Variable> {
    let ty = types::field(node, "type", depth);
    node.fields("declarator").map(|declarator| variable(declarator, ty.clone(), depth)).collect()
}

fn variable(node: Node, ty: Type, depth: Depth) -> Variable {
    Variable {
        name: declarations::name(node),
        at: node.field("name").unwrap_or(node).start(),
        ty: types::with_dimensions(ty, node),
        value: node.field("value").map(|value| expressions::expression(value, depth)),
    }
}
