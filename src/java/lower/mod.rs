//! Lowers tree-sitter's nodes to our [`syntax`](super::syntax), keeping whatever a faulty parse still holds.

mod declarations;
mod expressions;
mod implicit;
mod statements;
mod types;

use super::parser::{Node, Parse};
use super::source::{At, Source};
use super::syntax::{ClassDeclaration, Code, Import, Outline, SCRIPT, Statement};
use crate::Name;
use crate::catalog::Flags;

/// How much deeper lowering may go. What lies below is dropped, which bounds every later recursion too.
#[derive(Clone, Copy)]
struct Depth(u8);

impl Depth {
    const TOP: Self = Self(96);

    fn deeper(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }
}

/// The outline of a file, whose positions index `skeleton`.
pub fn outline(source: &Source, skeleton: &[At]) -> Outline {
    let parse = Parse::new(source, skeleton);
    let mut outline = Outline::default();
    let mut script = ClassDeclaration::default();
    let mut statements = Vec::new();
    for node in recovered(parse.root()) {
        match node.kind() {
            "package_declaration" => outline.package = node.children().last().map(path).unwrap_or_default(),
            "import_declaration" => outline.imports.extend(import(node)),
            "method_declaration" => declarations::member(&mut script, node, Depth::TOP),
            _ if declarations::is_class(node) => outline.classes.push(declarations::class(node, Depth::TOP)),
            _ => statements.push(statements::statement(node, Depth::TOP)),
        }
    }
    if let Some(first) = statements.first().map(|statement| statement.at) {
        implicit::fields_of_script(&mut script.class, &statements);
        script.code.push(Code::Script(first..skeleton.len() as At, statements));
    }
    if !script.code.is_empty() {
        script.class.name = Name::new_static(SCRIPT);
        script.class.flags = Flags::PRIVATE;
        outline.classes.push(script);
    }
    outline
}

/// The statements of the body that opens at `open`. Their positions count from there.
pub fn body(source: &Source, open: At) -> Vec<Statement> {
    let run: Vec<At> = source.body(open).unwrap_or_default().collect();
    let parse = Parse::new(source, &run);
    let is_whole = |node: Node| node.kind() == "block" && node.start() == 0;
    let nodes =
        parse.root().children().flat_map(|node| if is_whole(node) { node.children().collect() } else { vec![node] });
    nodes.map(|node| statements::statement(node, Depth::TOP)).collect()
}

/// The children of a node, with those of each error among them in its place.
fn recovered(node: Node) -> impl Iterator<Item = Node> {
    node.children().flat_map(|child| {
        let is_error = child.kind() == "ERROR";
        (!is_error).then_some(child).into_iter().chain(child.children().take_while(move |_| is_error))
    })
}

fn import(node: Node) -> Option<Import> {
    Some(Import {
        path: path(node.first()?),
        is_static: node.word(node.start() + 1) == "static",
        on_demand: node.child("asterisk").is_some(),
        tokens: node.tokens(),
    })
}

/// A dotted name.
fn path(node: Node) -> Name {
    node.words().collect()
}
