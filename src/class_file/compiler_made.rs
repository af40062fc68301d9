//! Tells the calls that javac adds from those that someone wrote, by the shape of the instructions around them.
//!
//! Where both compile to the same, as `Integer.valueOf(1)` and boxing do, the call is taken for the compiler's.

use std::borrow::Cow;

use crate::catalog::CONSTRUCTOR;

/// An instruction, in as much detail as the patterns here need.
pub enum Step<'a> {
    Call(Member<'a>),
    Field(Member<'a>),
    /// Makes a function of a method of the same class.
    Lambda(Member<'a>),
    /// Loads an object from a variable, which debugging information may name.
    Load {
        is_named: bool,
    },
    /// Stores an object in a variable.
    Store,
    New,
    Duplicate,
    Discard,
    /// Loads from an `int[]`.
    IntElement,
    /// Pushes a small constant.
    Number,
    Switch,
    Other,
}

/// A field or method as the constant pool spells it.
#[derive(Clone)]
pub struct Member<'a> {
    pub owner: Cow<'a, str>,
    pub name: Cow<'a, str>,
    pub descriptor: Cow<'a, str>,
}

/// Turns the calls and field accesses that the compiler added into [`Step::Other`].
pub fn erase(steps: &mut [Step], major_version: u16) {
    /// From Java 9 on, `+` on strings compiles to `invokedynamic`.
    const JAVA_9: u16 = 53;

    let mut added = implicit_super_calls(steps);
    if major_version < JAVA_9 {
        added.extend(concatenations(steps));
    }
    for start in 0..steps.len() {
        added.extend(added_at(&steps[start..]).iter().map(|offset| start + offset));
    }
    added.extend(string_switches(steps));
    for position in added {
        steps[position] = Step::Other;
    }
}

/// Whether a method with no synthetic flag is still not in the source.
pub fn is_implicit_method(name: &str, descriptor: &str, in_enum: bool) -> bool {
    match name {
        "<clinit>" => true,
        "values" => in_enum && descriptor.starts_with("()"),
        "valueOf" => in_enum && descriptor.starts_with("(Ljava/lang/String;)"),
        _ => false,
    }
}

/// The offsets of the added steps, if `steps` start with one of the compiler's idioms.
fn added_at(steps: &[Step]) -> &'static [usize] {
    use Step::{Call, Discard, Duplicate, Field, IntElement, Load, Other, Store, Switch};
    match steps {
        // `access$000`, `this$0`, `val$name`, `$assertionsDisabled`, `$SwitchMap$…`, and the `clone` of an array.
        [Call(member) | Field(member), ..] if member.name.contains('$') || member.owner.starts_with('[') => &[0],
        [Call(call), ..] if is_boxing(call) || call.owner == "java/lang/MatchException" => &[0],
        // The head of a for-each loop. An iterator that someone declared has a name, unless that was stripped.
        [Call(iterator), Store, Load { is_named: false }, Call(has_next), Other, Load { .. }, Call(next), ..]
            if iterator.name == "iterator" && has_next.name == "hasNext" && next.name == "next" =>
        {
            &[0, 3, 6]
        }
        // The null check before `value::method` and `outer.new Inner()`.
        [Duplicate, Call(check), Discard, ..] if check.name == "requireNonNull" || check.name == "getClass" => &[1],
        // A switch on an enum.
        [Call(call), IntElement, Switch, ..] | [Call(call), Switch, ..] if call.name == "ordinal" => &[0],
        // The failing path of try-with-resources. The `close` of the normal path looks like any other, and stays.
        [Call(close), Other, Store, Load { .. }, Load { .. }, Call(add), ..]
            if close.name == "close" && add.name == "addSuppressed" =>
        {
            &[0, 5]
        }
        _ => &[],
    }
}

fn is_boxing(call: &Member) -> bool {
    let (primitive, unbox) = match call.owner.strip_prefix("java/lang/") {
        Some("Boolean") => ("(Z)", "booleanValue"),
        Some("Byte") => ("(B)", "byteValue"),
        Some("Character") => ("(C)", "charValue"),
        Some("Double") => ("(D)", "doubleValue"),
        Some("Float") => ("(F)", "floatValue"),
        Some("Integer") => ("(I)", "intValue"),
        Some("Long") => ("(J)", "longValue"),
        Some("Short") => ("(S)", "shortValue"),
        _ => return false,
    };
    call.name == unbox || call.name == "valueOf" && call.descriptor.starts_with(primitive)
}

/// A constructor call that no `new` waits for is `super(…)` or `this(…)`.
fn implicit_super_calls(steps: &[Step]) -> Vec<usize> {
    let mut waiting = 0;
    let mut added = Vec::new();
    for (position, step) in steps.iter().enumerate() {
        match step {
            Step::New => waiting += 1,
            Step::Call(call) if call.name != CONSTRUCTOR => {}
            Step::Call(_) if waiting > 0 => waiting -= 1,
            Step::Call(call) if call.descriptor == "()V" || call.owner == "java/lang/Enum" => added.push(position),
            _ => {}
        }
    }
    added
}

/// A switch on a string is one on its `hashCode`, then an `equals` for each case that stores the case's number, then a
/// switch on that number.
fn string_switches(steps: &[Step]) -> Vec<usize> {
    let mut added = Vec::new();
    let mut is_matching = false;
    for start in 0..steps.len() {
        match &steps[start..] {
            [Step::Call(call), Step::Other, Step::Number, ..] if is_matching && call.name == "equals" => {
                added.push(start);
            }
            [Step::Call(call), Step::Switch, ..] if call.owner == "java/lang/String" && call.name == "hashCode" => {
                added.push(start);
                is_matching = true;
            }
            [Step::Other, Step::Switch, ..] => is_matching = false,
            _ => {}
        }
    }
    added
}

/// `a + b` is `new StringBuilder().append(a).append(b).toString()`, with a builder that is never stored.
fn concatenations(steps: &[Step]) -> Vec<usize> {
    let mut added = Vec::new();
    let mut open_chains: Vec<Vec<usize>> = Vec::new();
    for (position, step) in steps.iter().enumerate() {
        let Step::Call(call) = step else { continue };
        if call.owner != "java/lang/StringBuilder" && call.owner != "java/lang/StringBuffer" {
            continue;
        }
        if call.name == CONSTRUCTOR {
            open_chains.push(Vec::new());
        }
        let Some(chain) = open_chains.last_mut() else { continue };
        match call.name.as_ref() {
            CONSTRUCTOR | "append" if matches!(steps.get(position + 1), Some(Step::Store | Step::Discard)) => {
                open_chains.pop();
            }
            CONSTRUCTOR | "append" => chain.push(position),
            "toString" if chain.last().is_some_and(|last| last + 1 == position) => {
                added.append(chain);
                added.push(position);
                open_chains.pop();
            }
            _ => {}
        }
    }
    added
}
