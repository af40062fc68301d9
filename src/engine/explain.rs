//! Says what the engine understood, and why a list is empty.

use crate::Name;
use crate::answer::{Call, Explanation, Neighbour, Ranker};
use crate::calls::context::Context;
use crate::calls::focus::Match;
use crate::calls::ledger::Ledgers;
use crate::calls::neighbours::Neighbours;
use crate::catalog::Type;
use crate::java::facts::Receiver;

pub fn explanation(context: &Context, ledgers: &Ledgers) -> Explanation {
    let (index, neighbours) = (context.index(), Neighbours::find(context, ledgers));
    let names =
        |apis: &[u32]| apis.iter().filter_map(|&api| ledgers.api(index, api)).map(|api| api.to_string()).collect();
    let qualified = |ty: &Type| (*ty != Type::Unknown).then(|| ty.written(&mut |class| class.to_string()));
    let neighbour = |found: &Match| Neighbour {
        project: index.project_name(found.neighbour.project).to_owned(),
        name: context
            .reader
            .row_name((found.neighbour.project, found.row as u32))
            .map(ToString::to_string)
            .unwrap_or_default(),
        similarity: found.similarity as f32,
        calls: names(found.invocations),
    };
    Explanation {
        method: Some(context.position().method.to_string()).filter(|name| !name.is_empty()),
        receiver: match &context.position().receiver {
            Receiver::Value(ty) | Receiver::Reference(ty) => qualified(ty),
            Receiver::Class(class) => Some(class.to_string()),
            _ => None,
        },
        expected: qualified(&context.site.expected).filter(|_| context.site.expected != Type::VOID),
        variables: context
            .variables
            .iter()
            .map(|variable| (variable.name.to_string(), variable.ty.to_string()))
            .collect(),
        calls: names(&neighbours.query),
        projects: neighbours
            .projects
            .iter()
            .map(|near| (index.project_name(near.project).to_owned(), near.similarity as f32))
            .collect(),
        declarations: neighbours.declarations.iter().map(neighbour).collect(),
    }
}

pub fn notice(context: &Context, calls: &[Call]) -> Option<String> {
    let unknown =
        |class: &Name| (!context.world.exists(class)).then(|| format!("The index does not know the type {class}."));
    match &context.position().receiver {
        _ if !calls.is_empty() => None,
        _ if context.options.ranker == Ranker::Focus => {
            Some("FOCUS needs a call in this method that a similar project makes too.".to_owned())
        }
        Receiver::Class(class)
        | Receiver::Value(Type::Class(class, _))
        | Receiver::Reference(Type::Class(class, _)) => unknown(class),
        Receiver::Unresolved(name) => {
            Some(format!("{name} is neither a variable here nor a type that the index knows."))
        }
        Receiver::Value(Type::Primitive(_)) => Some("A primitive value has no members.".to_owned()),
        Receiver::Value(_) | Receiver::Reference(_) => {
            Some("The type before the dot could not be worked out.".to_owned())
        }
        Receiver::None | Receiver::New => None,
    }
}
