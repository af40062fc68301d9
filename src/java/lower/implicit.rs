//! Adds the members that nobody writes: the language's own, and those that Lombok generates.

use smol_str::format_smolstr;

use super::{recovered, types};
use crate::Name;
use crate::catalog::{CONSTRUCTOR, Class, ClassKind, Field, Flags, Method, OBJECT, Parameter, Primitive, STRING, Type};
use crate::java::parser::Node;
use crate::java::syntax::{Statement, StatementKind};

/// Adds the implicit supertype and members of a class. Only a record has `components`.
pub fn members(class: &mut Class, components: Vec<Parameter>, varargs: Flags) {
    let own_type = Type::class(class.name.clone());
    let parameter = |name, ty| vec![Parameter { name: Name::new_static(name), ty }];
    match class.kind {
        ClassKind::Enum => {
            class.supertypes.insert(0, Type::Class("java.lang.Enum".into(), [own_type.clone()].into()));
            add(class, "values", Flags::STATIC, vec![], own_type.clone().array());
            add(class, "valueOf", Flags::STATIC, parameter("name", Type::class(STRING)), own_type);
        }
        ClassKind::Record => {
            class.supertypes.insert(0, Type::class("java.lang.Record"));
            for component in &components {
                add(class, &component.name, Flags::empty(), vec![], component.ty.clone());
            }
            add(class, CONSTRUCTOR, varargs, components, Type::VOID);
            add(class, "equals", Flags::empty(), parameter("other", Type::class(OBJECT)), Type::BOOLEAN);
            add(class, "hashCode", Flags::empty(), vec![], Type::Primitive(Primitive::Int));
            add(class, "toString", Flags::empty(), vec![], Type::class(STRING));
        }
        ClassKind::Annotation => class.supertypes.push(Type::class("java.lang.annotation.Annotation")),
        ClassKind::Class if !class.methods.iter().any(Method::is_constructor) => {
            add(class, CONSTRUCTOR, Flags::empty(), vec![], Type::VOID);
        }
        ClassKind::Class | ClassKind::Interface => {}
    }
}

/// Adds the accessors and the logger that the Lombok annotations on `node` and its fields ask for.
pub fn lombok(class: &mut Class, node: Node) {
    let on_class = types::annotations(node);
    if on_class.iter().any(|name| name == "Slf4j") {
        let flags = Flags::PRIVATE | Flags::STATIC;
        class.fields.push(Field { name: "log".into(), flags, since: 0, ty: Type::class("org.slf4j.Logger") });
    }
    let fields = node.field("body").into_iter().flat_map(recovered).filter(|node| node.kind() == "field_declaration");
    for declaration in fields {
        let on_field = types::annotations(declaration);
        let has = |names: &[&str]| on_class.iter().chain(&on_field).any(|name| names.contains(&name.as_str()));
        let (gets, sets) = (has(&["Getter", "Data"]), has(&["Setter", "Data"]));
        for name in declaration.fields("declarator").filter(|_| gets || sets).map(|declarator| declarator.text()) {
            let is_it = |field: &&Field| field.name == name && !field.flags.contains(Flags::STATIC);
            let Some(Field { name, ty, .. }) = class.fields.iter().find(is_it).cloned() else { continue };
            let mut letters = name.chars();
            let property: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
            if gets {
                let verb = if ty == Type::BOOLEAN { "is" } else { "get" };
                add(class, &format_smolstr!("{verb}{property}"), Flags::empty(), vec![], ty.clone());
            }
            if sets {
                add(class, &format_smolstr!("set{property}"), Flags::empty(), vec![Parameter { name, ty }], Type::VOID);
            }
        }
    }
}

/// Makes the variables that stand outside any method visible to the methods beside them.
pub fn fields_of_script(class: &mut Class, statements: &[Statement]) {
    for statement in statements {
        if let StatementKind::Variables(variables) = &statement.kind {
            let field = |(name, ty)| Field { name, flags: Flags::STATIC, since: 0, ty };
            class
                .fields
                .extend(variables.iter().map(|variable| (variable.name.clone(), variable.ty.clone())).map(field));
        }
    }
}

/// Adds a public method, unless the class declares it.
fn add(class: &mut Class, name: &str, flags: Flags, parameters: Vec<Parameter>, returns: Type) {
    let is_it = |method: &Method| {
        method.name == name && method.parameters.iter().map(|own| &own.ty).eq(parameters.iter().map(|other| &other.ty))
    };
    if !class.methods.iter().any(is_it) {
        let flags = flags | Flags::PUBLIC;
        class.methods.push(Method { name: name.into(), flags, since: 0, type_parameters: vec![], parameters, returns });
    }
}
