//! The usages of a project's methods as plain data, in the form that `nextcall extract` prints.

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::catalog::{Catalog, Type};
use crate::java::facts::{Declaration, Receiver, Usage};
use crate::java::{Project, Source, World, resolve};
use crate::text::{Utf16, Utf16Counter};

/// A method or constructor, and what it uses.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Method {
    /// Its file, within the project.
    pub file: String,
    /// The canonical name of its class.
    pub class: Name,
    /// Its name, or `<init>`.
    pub name: Name,
    /// The erased types of its parameters.
    pub parameters: Vec<String>,
    /// Where it starts.
    pub start: Utf16,
    /// Where it ends.
    pub end: Utf16,
    /// Its calls, in source order.
    pub calls: Vec<Use>,
    /// Its field accesses, in source order.
    pub fields: Vec<Use>,
}

/// A call or a field access.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Use {
    /// What is used.
    pub api: String,
    /// The erased type before its dot, if it has one.
    pub receiver: Option<String>,
    /// Where its name, or `new`, starts.
    pub at: Utf16,
    /// Where its statement starts.
    pub statement: Utf16,
    /// The erased parameter types of the overload.
    #[serde(skip)]
    pub parameters: Vec<String>,
    /// Where its chain starts.
    #[serde(skip)]
    pub chain: Utf16,
    /// Whether the project declares it.
    #[serde(skip)]
    pub is_own: bool,
}

/// The methods of a project that use something, file by file. Uses of its own code are left out unless `with_own`.
pub fn methods(catalog: &dyn Catalog, project: &Project, with_own: bool) -> Vec<Method> {
    let of_file = |world: &World, file| {
        let source = &world.parsed(file).source;
        let mut offsets = Utf16Counter::new(source.text());
        let declarations =
            resolve::file(world, file).declarations.into_iter().filter(|declaration| !declaration.name.is_empty());
        let methods = declarations.map(|declaration| Method {
            file: project.path(file).to_owned(),
            ..method(world, source, &declaration, &mut offsets, with_own)
        });
        methods.filter(|method| !(method.calls.is_empty() && method.fields.is_empty())).collect::<Vec<_>>()
    };
    resolve::in_batches(catalog, project, &project.ids().collect::<Vec<_>>(), of_file).into_iter().flatten().collect()
}

fn method(
    world: &World,
    source: &Source,
    declaration: &Declaration,
    offsets: &mut Utf16Counter,
    with_own: bool,
) -> Method {
    let bytes = source.bytes(declaration.tokens.clone());
    let parameters =
        declaration.variables.iter().take_while(|variable| variable.visible.start == declaration.tokens.start);
    let mut method = Method {
        class: declaration.class.clone(),
        name: declaration.name.clone(),
        parameters: parameters.map(|parameter| parameter.ty.erased(&[])).collect(),
        start: offsets.at(bytes.start),
        ..Method::default()
    };
    for usage in
        declaration.usages.iter().filter(|usage| (with_own || !usage.is_own) && (usage.is_call() || usage.api.is_field))
    {
        let [statement, chain, at] = [usage.position.statement, usage.position.chain, usage.position.at]
            .map(|at| offsets.at(source.bytes(at..at + 1).start));
        let receiver = match &usage.position.receiver {
            Receiver::Value(ty) => Some(ty.erased(&[])),
            Receiver::Class(class) => Some(Type::class(class.clone()).erased(&[])),
            _ => None,
        };
        let list = if usage.api.is_field { &mut method.fields } else { &mut method.calls };
        list.push(Use {
            api: usage.api.to_string(),
            receiver,
            at,
            statement,
            parameters: overload(world, usage),
            chain,
            is_own: usage.is_own,
        });
    }
    Method { end: offsets.at(bytes.end), ..method }
}

fn overload(world: &World, usage: &Usage) -> Vec<String> {
    let class = world.class(&usage.api.owner).filter(|_| !usage.api.is_field);
    class
        .and_then(|class| Some(class.erased_parameters(class.methods.get(usize::from(usage.overload))?)))
        .unwrap_or_default()
}
