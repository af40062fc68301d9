//! The syntax that the resolver walks: only what bears on names and types.
//!
//! Types are [`Type`]s whose names are still as written; `var` is [`Type::Unknown`]. Positions count within the run
//! of tokens that was parsed. Whatever real code nests without bound (chains, operators, `else if`) is a list.

use std::ops::Range;

use super::source::At;
use crate::Name;
use crate::catalog::{Class, Type};

/// A file without the bodies of its methods.
#[derive(Debug, Default)]
pub struct Outline {
    pub package: Name,
    pub imports: Vec<Import>,
    /// Its top-level classes. Methods and statements that stand outside any form a class named [`SCRIPT`].
    pub classes: Vec<ClassDeclaration>,
}

/// The name of the class around code that is written with none.
pub const SCRIPT: &str = "Script";

#[derive(Debug)]
pub struct Import {
    /// The imported name, without any `.*`.
    pub path: Name,
    pub is_static: bool,
    pub on_demand: bool,
    pub tokens: Range<At>,
}

#[derive(Debug, Default)]
pub struct ClassDeclaration {
    /// Its header and members, implicit ones included, under its simple name.
    pub class: Class,
    pub at: At,
    pub code: Vec<Code>,
    pub nested: Vec<ClassDeclaration>,
}

/// A member that holds code.
#[derive(Debug)]
pub enum Code {
    /// The method at this index of the class, or an initializer if there is none.
    Body { method: Option<usize>, is_static: bool, tokens: Range<At>, body: Body },
    /// The initial value of the field at this index of the class.
    Field { index: usize, at: At, value: Expression },
    /// The statements that stand outside any method.
    Script(Range<At>, Vec<Statement>),
}

#[derive(Debug)]
pub enum Body {
    Inline(Vec<Statement>),
    /// To be parsed on its own, from this opening brace.
    Elided(At),
}

#[derive(Debug)]
pub struct Statement {
    pub at: At,
    pub kind: StatementKind,
}

#[derive(Debug)]
pub enum StatementKind {
    Variables(Vec<Variable>),
    Class(Box<ClassDeclaration>),
    /// Values that are only evaluated.
    Evaluate(Vec<Expression>),
    Return(Expression),
    Throw(Expression),
    Yield(Expression),
    Block(Construct, Vec<Statement>),
    /// Each condition with its branch. A final `else` has [`Expression::Unknown`] as its condition.
    If(Vec<(Expression, Statement)>),
    /// A loop, `try` or `catch`: parts that share a scope and count as one statement.
    Compound(Vec<Statement>),
    Condition(Expression),
    /// The header of an enhanced `for`: the variable's value is what is iterated over.
    ForEach(Variable),
}

/// What a block belongs to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is Java's own word")]
pub enum Construct {
    #[default]
    Method,
    If,
    Else,
    Loop,
    Try,
    Catch,
    Finally,
    Case,
    Lambda,
}

#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    pub at: At,
    pub ty: Type,
    /// [`Expression::Unknown`] for one that gets its value from elsewhere, as a caught exception does.
    pub value: Option<Expression>,
}

#[derive(Debug, Default)]
pub enum Expression {
    Literal(Type),
    /// A name, `this`, `super`, a creation or a value, and then selections from it.
    Chain(At, Vec<Link>),
    /// Operands from left to right, each with the operator before it.
    Binary(Box<Expression>, Vec<(Operator, Expression)>),
    Not(Box<Expression>),
    /// An arithmetic prefix or postfix operator.
    Unary(Box<Expression>),
    Assign(Box<[Expression; 2]>),
    Conditional(Box<[Expression; 3]>),
    Cast(Type, Box<Expression>),
    InstanceOf(Box<Expression>, Pattern),
    Lambda(Box<Lambda>),
    /// A method reference. The name is `new` for a constructor.
    Reference {
        target: Box<Expression>,
        name: Name,
        at: At,
    },
    /// A type where a value could stand: before `::`.
    Type(Type),
    ClassLiteral(Type),
    /// An array with these sizes or elements. A bare initializer has no type of its own.
    Array(Type, Vec<Expression>),
    Switch(Box<Expression>, Vec<Case>),
    #[default]
    Unknown,
}

#[derive(Debug)]
pub enum Link {
    /// The bracketed or literal value that a chain starts with.
    Value(Expression),
    /// A variable, field, type or package, or `this` or `super`.
    Name(Name, At),
    Call {
        name: Name,
        at: At,
        type_arguments: Vec<Type>,
        arguments: Vec<Expression>,
    },
    New {
        ty: Type,
        at: At,
        arguments: Vec<Expression>,
        body: Option<Box<ClassDeclaration>>,
    },
    Index(Expression),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Arithmetic,
    Comparison,
    Logical,
}

#[derive(Debug)]
pub struct Lambda {
    pub parameters: Vec<Variable>,
    /// A lambda whose body is a value has one [`StatementKind::Return`].
    pub body: Statement,
}

#[derive(Debug)]
pub struct Case {
    pub patterns: Vec<Pattern>,
    pub guard: Option<Expression>,
    /// A rule whose body is a value has one [`StatementKind::Yield`].
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct Pattern {
    pub ty: Type,
    pub binding: Option<(Name, At)>,
    pub components: Vec<Pattern>,
}
