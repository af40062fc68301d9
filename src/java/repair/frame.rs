//! What the repair knows about each bracket that is open.

/// An open bracket, or the file itself.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub kind: FrameKind,
    /// The position of its bracket in the output.
    pub open: usize,
    /// Whether no closing bracket will come for it.
    pub unclosed: bool,
    /// Whether only named classes surround it.
    pub in_outline: bool,
    /// The indentation of the statement that opened it.
    pub indent: usize,
    /// Whether a line inside it was indented further, so that its indentation means something.
    pub indented: bool,
    /// In a `for` header: how many `;` it has had, with `:` counting as both.
    pub separators: u8,
    pub statement: Statement,
}

/// The statement or member that is being read directly inside a frame.
#[derive(Debug, Clone, Copy, Default)]
pub struct Statement {
    /// The position of its first token in the output.
    pub start: usize,
    /// The indentation of its first line.
    pub indent: usize,
    /// Whether it has had `=`, `return` or the like, so that what follows is a value.
    pub has_value: bool,
    /// Whether it has had a `new` whose brackets are still to come.
    pub creates: bool,
    /// The kind of body that its next brace opens, if it declares a type.
    pub declares: Option<FrameKind>,
    /// How many `?` still lack their `:`.
    pub open_conditionals: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FrameKind {
    /// The file, where types, methods and statements may all stand.
    File,
    /// The body of a named class.
    Class,
    /// The body of an enum, up to its first `;`.
    EnumConstants,
    AnonymousClass,
    /// The body of a method or an initializer.
    Body,
    /// A block that ends its statement.
    Block,
    /// A block inside an expression: a lambda's or a `switch`'s.
    ValueBlock,
    /// The block of a `try` with no resources.
    TryBlock,
    DoBlock,
    ArrayInitializer,
    Index,
    /// The brackets of a call, or the parameters of a method.
    Arguments,
    /// The brackets after `new`.
    Creation,
    Annotation,
    /// A cast, a lambda's parameters or a bracketed value.
    Group,
    /// The header of an `if` or a `while`.
    Condition,
    For,
    /// The header of a `try`, `catch`, `switch` or `synchronized`, which a block must follow.
    BlockHeader,
}

impl FrameKind {
    pub fn closer(self) -> &'static str {
        use FrameKind::*;
        match self {
            Index => "]",
            Arguments | Creation | Annotation | Group | Condition | For | BlockHeader => ")",
            _ => "}",
        }
    }

    pub fn holds_members(self) -> bool {
        matches!(self, Self::Class | Self::AnonymousClass)
    }

    /// Whether what it holds ends with semicolons.
    pub fn holds_statements(self) -> bool {
        self.closer() == "}" && !matches!(self, Self::ArrayInitializer | Self::EnumConstants)
    }
}
