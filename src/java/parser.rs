//! Runs tree-sitter over a run of tokens, and flattens its tree into one that is cheap to walk.
//!
//! The parser sees a stand-in for each token, so odd names, literals and comments cannot trouble it.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;

use tree_sitter::{Language, ParseOptions, ParseState, Parser, Tree};

use super::lexer::Kind;
use super::source::{At, Source};

/// A longer run reads as empty. The parser takes up to a kilobyte for a token, and javac refuses a far shorter method.
const MAX_TOKENS: usize = 400_000;

/// Not a static, because in wasm a `Language` is not `Sync`.
fn java() -> &'static Language {
    Box::leak(Box::new(tree_sitter_java::LANGUAGE.into()))
}

/// The name of each kind of node that has one, and of each field, by number.
static KINDS: LazyLock<Vec<Option<&str>>> = LazyLock::new(|| {
    let java = java();
    let name = |id| java.node_kind_for_id(id).filter(|_| java.node_kind_is_named(id));
    (0..java.node_kind_count() as u16).map(name).collect()
});
static FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let java = java();
    (0..=java.field_count() as u16).map(|id| java.field_name_for_id(id).unwrap_or("")).collect()
});

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new({
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_java::LANGUAGE.into()).expect("the grammar fits the runtime");
        parser
    });
}

/// The named nodes of a parse in pre-order. Positions count within the run of tokens that was parsed.
pub struct Parse<'a> {
    source: &'a Source,
    run: &'a [At],
    nodes: Vec<Entry>,
}

struct Entry {
    kind: &'static str,
    field: &'static str,
    tokens: Range<At>,
    /// The entry after its last descendant.
    end: u32,
}

/// A node of a [`Parse`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    parse: &'a Parse<'a>,
    index: u32,
}

impl<'a> Parse<'a> {
    /// Parses the tokens `run`. Text so far from Java that it exhausts the parser's budget gives an empty tree.
    pub fn new(source: &'a Source, run: &'a [At]) -> Self {
        let nodes = (run.len() <= MAX_TOKENS).then(|| stand_in(source, run));
        let nodes = nodes.and_then(|(text, starts)| Some(flatten(&parse(&text)?, &starts)));
        let empty = || vec![Entry { kind: "program", field: "", tokens: 0..0, end: 1 }];
        Self { source, run, nodes: nodes.unwrap_or_else(empty) }
    }

    pub fn root(&'a self) -> Node<'a> {
        Node { parse: self, index: 0 }
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.parse.nodes[self.index as usize]
    }

    pub fn kind(self) -> &'static str {
        self.entry().kind
    }

    /// The field of its parent that it fills.
    pub fn role(self) -> &'static str {
        self.entry().field
    }

    pub fn tokens(self) -> Range<At> {
        self.entry().tokens.clone()
    }

    pub fn start(self) -> At {
        self.entry().tokens.start
    }

    /// The spelling of a token of the run.
    pub fn word(self, at: At) -> &'a str {
        self.parse.run.get(at as usize).map_or_default(|&at| self.parse.source.word(at))
    }

    pub fn words(self) -> impl Iterator<Item = &'a str> {
        self.tokens().map(move |at| self.word(at))
    }

    /// The spelling of its first token.
    pub fn text(self) -> &'a str {
        self.words().next().unwrap_or("")
    }

    /// The comments directly above it.
    pub fn comments(self) -> impl Iterator<Item = &'a str> {
        self.parse.run.get(self.start() as usize).into_iter().flat_map(|&at| self.parse.source.comments_before(at))
    }

    /// Whether it is the empty stand-in for a body that is parsed on its own.
    pub fn is_elided(self) -> bool {
        self.index > 1
            && self.parse.run.get(self.start() as usize).is_some_and(|&at| self.parse.source.body(at).is_some())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index: u32| (index < self.entry().end).then_some(Self { index, ..self });
        std::iter::successors(within(self.index + 1), move |child| within(child.entry().end))
    }

    pub fn first(self) -> Option<Self> {
        self.children().next()
    }

    pub fn fields(self, role: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.role() == role)
    }

    pub fn field(self, role: &'static str) -> Option<Self> {
        self.fields(role).next()
    }

    /// Its first child of a kind.
    pub fn child(self, kind: &str) -> Option<Self> {
        self.children().find(|child| child.kind() == kind)
    }
}

/// The text that the parser sees, and where each token starts in it.
fn stand_in(source: &Source, run: &[At]) -> (String, Vec<u32>) {
    let mut text = String::with_capacity(run.len() * 3);
    let mut starts = Vec::with_capacity(run.len());
    let mut joined_until = 0;
    let mut previous_end = 0;
    for &at in run {
        let (token, word) = (source.tokens[at as usize], source.word(at));
        if token.start != previous_end && at >= joined_until {
            text.push(' ');
        }
        previous_end = token.end;
        starts.push(text.len() as u32);
        if token.kind == Kind::Name && at >= joined_until {
            joined_until = qualified_pattern_end(source, at).unwrap_or(0);
        }
        text.push_str(match (token.kind, word) {
            _ if at < joined_until => "x",
            // The grammar takes these calls only as a constructor's first statement.
            (_, "this" | "super") if source.word(at + 1) == "(" => "x",
            (_, "record" | "yield") if source.word(at + 1) == "." || source.word_before(at, 1) == "." => "x",
            (_, "record" | "yield" | "sealed" | "non" | "permits" | "when") => word,
            (Kind::Name, _) => "x",
            (Kind::Number, _) => "0",
            (Kind::String | Kind::Character, _) => "\"\"",
            _ => word,
        });
    }
    (text, starts)
}

/// The grammar lacks qualified record patterns, so such a name is shown to it as one identifier.
fn qualified_pattern_end(source: &Source, name: At) -> Option<At> {
    if !matches!(source.word_before(name, 1), "case" | "instanceof") {
        return None;
    }
    let end = (name + 1..).step_by(2).find(|&at| source.word(at) != ".")?;
    (source.word(end) == "(").then_some(end)
}

fn parse(text: &str) -> Option<Tree> {
    // The parser reports progress every hundred steps, and valid code takes about one step a byte.
    let mut reports_left = 200 + text.len() / 10;
    let mut progress = |_: &ParseState| {
        reports_left = reports_left.saturating_sub(1);
        if reports_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    PARSER.with_borrow_mut(|parser| {
        let options = ParseOptions::new().progress_callback(&mut progress);
        let tree =
            parser.parse_with_options(&mut |at, _| text.as_bytes().get(at..).unwrap_or(&[]), None, Some(options));
        parser.reset();
        tree
    })
}

fn flatten(tree: &Tree, starts: &[u32]) -> Vec<Entry> {
    let mut nodes: Vec<Entry> = Vec::with_capacity(starts.len());
    let mut open = Vec::new();
    let mut cursor = tree.walk();
    let mut token = 0;
    let mut token_at = |byte: usize| {
        token += starts[token..].iter().take_while(|&&start| (start as usize) < byte).count();
        token as At
    };
    loop {
        let node = cursor.node();
        if let Some(kind) = KINDS.get(usize::from(node.kind_id())).copied().unwrap_or(Some("ERROR")) {
            let field = cursor.field_id().map_or_default(|id| FIELDS[usize::from(id.get())]);
            let first = token_at(node.start_byte());
            let index = nodes.len();
            nodes.push(Entry { kind, field, tokens: first..first, end: index as u32 + 1 });
            if cursor.goto_first_child() {
                open.push((index, node.end_byte()));
                continue;
            }
            nodes[index].tokens.end = token_at(node.end_byte());
        }
        while !cursor.goto_next_sibling() {
            let Some((index, end_byte)) = open.pop() else { return nodes };
            nodes[index].end = nodes.len() as u32;
            nodes[index].tokens.end = token_at(end_byte);
            cursor.goto_parent();
        }
    }
}
