//! Supertypes, and the members that a type has through them.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::{Scope, World};
use crate::Name;
use crate::catalog::{Class, Field, Flags, Method, OBJECT, Type, TypeParameter};

const MAX_ANCESTORS: usize = 128;
/// A longer list of members gets a [`Directory`].
const MAX_SCANNED: usize = 512;
const MAX_OVERLOADS: usize = 64;

/// The places of each name in a list of members.
#[derive(Default)]
pub(super) struct Directory {
    /// The list's address is the key, so it must stay in use.
    _owner: Arc<Class>,
    places: HashMap<Name, Vec<usize>>,
}
/// Expansive inheritance can double a type at each step, so a type is cut off at this many parts.
const MAX_TYPE_PARTS: usize = 64;

/// A class and its supertypes, in the order in which javac looks for a member.
#[derive(Default)]
pub(super) struct Ancestry {
    /// Each class, and its type arguments in terms of the first one's parameters.
    ancestors: Vec<(Arc<Class>, Type)>,
    /// Whether some supertype is not known.
    pub has_gap: bool,
}

/// The values of a class's type parameters.
#[derive(Debug, Clone, Default)]
pub struct Bindings(Vec<(Name, Type)>);

/// A method or field as a member of some type.
#[derive(Debug, Clone)]
pub struct Member {
    /// The class that declares it.
    pub class: Arc<Class>,
    /// Its place among the methods or the fields of that class.
    pub index: usize,
    /// The type arguments of that class.
    pub bindings: Bindings,
}

impl Member {
    /// The member, if it came from a search for methods.
    pub fn method(&self) -> &Method {
        &self.class.methods[self.index]
    }

    /// The member, if it came from a search for fields.
    pub fn field(&self) -> &Field {
        &self.class.fields[self.index]
    }

    /// The type of a field.
    pub fn field_type(&self) -> Type {
        self.bindings.apply(&self.field().ty).upper_bound()
    }
}

impl Bindings {
    /// What `ty` gives the parameters of `class`. A raw type gives their erasures.
    pub fn new(class: &Class, ty: &Type) -> Self {
        let value = |(index, parameter): (usize, &TypeParameter)| {
            let value = match ty.parts().get(index) {
                Some(Type::Extends(bound)) if bound.is(OBJECT) => Type::Extends(parameter.erasure().into()),
                Some(argument) => argument.clone(),
                None => parameter.erasure(),
            };
            (parameter.name.clone(), value)
        };
        Self(class.type_parameters.iter().enumerate().map(value).collect())
    }

    /// The value of a parameter.
    pub fn get(&self, name: &Name) -> Option<Type> {
        self.0.iter().find(|(variable, _)| variable == name).map(|(_, value)| value.clone())
    }

    /// `ty` with the values in place of the parameters.
    pub fn apply(&self, ty: &Type) -> Type {
        if self.0.is_empty() { ty.clone() } else { bounded(ty.substitute(&|name| self.get(name))) }
    }
}

/// `ty`, or only its class if it has grown beyond any that people write.
pub(in crate::java) fn bounded(ty: Type) -> Type {
    let parts = Cell::new(0);
    let is_huge = ty.any(&|_| parts.replace(parts.get() + 1) > MAX_TYPE_PARTS);
    if is_huge { ty.name().cloned().map_or(Type::Unknown, Type::class) } else { ty }
}

impl World<'_> {
    /// A class and its known supertypes, nearest first.
    pub fn ancestors(&self, class: &Name) -> Vec<Arc<Class>> {
        self.ancestry(class).ancestors.iter().map(|(class, _)| class.clone()).collect()
    }

    /// The class whose members a value has: for a type variable its bound, and for an array `Object`.
    pub fn receiver(&self, ty: &Type, scope: &Scope) -> Type {
        match ty {
            Type::Variable(name) => match scope.type_parameter(name).map(|parameter| parameter.bounds.first()) {
                Some(Some(bound)) => {
                    self.deeper(|| Some(self.receiver(&self.resolve(bound, scope), scope))).unwrap_or_default()
                }
                Some(None) => Type::class(OBJECT),
                None => Type::Unknown,
            },
            Type::Array(_) => Type::class(OBJECT),
            _ => ty.clone(),
        }
    }

    /// The methods of a class type that pass `test`, nearest first, the overridden ones too.
    pub fn methods(&self, ty: &Type, test: impl Fn(&Method) -> bool) -> Vec<Member> {
        self.members(ty, |class| class.methods.iter().positions(&test).collect(), passes_on_method)
    }

    /// The fields of a class type that pass `test`, nearest first.
    pub fn fields(&self, ty: &Type, test: impl Fn(&Field) -> bool) -> Vec<Member> {
        self.members(ty, |class| class.fields.iter().positions(&test).collect(), passes_on_field)
    }

    /// The same for one name, in a time that does not grow with the size of a class.
    pub fn methods_named(&self, ty: &Type, name: &Name) -> Vec<Member> {
        self.members(ty, |class| self.places(class, &class.methods, |method| &method.name, name), passes_on_method)
    }

    /// The nearest field of a name, likewise.
    pub fn field_named(&self, ty: &Type, name: &Name) -> Option<Member> {
        let places = |class: &Arc<Class>| self.places(class, &class.fields, |field| &field.name, name);
        self.members(ty, places, passes_on_field).into_iter().next()
    }

    /// `ty` as its supertype `class`, with that one's type arguments.
    pub fn as_supertype(&self, ty: &Type, class: &str) -> Option<Type> {
        if ty.is(class) {
            return Some(ty.clone());
        }
        let ancestry = self.ancestry(ty.name()?);
        let (_, supertype) = ancestry.ancestors.iter().find(|(ancestor, _)| ancestor.name == class)?;
        Some(Bindings::new(&ancestry.ancestors[0].0, ty).apply(supertype))
    }

    /// The one abstract method of a functional interface.
    pub fn function(&self, ty: &Type) -> Option<Member> {
        self.class(ty.name()?).filter(|class| class.is_interface())?;
        let is_objects = |method: &Method| {
            matches!((method.name.as_str(), method.parameters.len()), ("equals", 1) | ("hashCode" | "toString", 0))
        };
        let methods = self.methods(ty, |method| !method.flags.contains(Flags::STATIC) && !is_objects(method));
        let is_default = |member: &Member| !member.method().flags.contains(Flags::ABSTRACT);
        let shape = |member: &Member| (member.method().name.clone(), member.method().parameters.len());
        let is_implemented = |member: &Member| {
            let nearer = methods.iter().take_while(|other| other.class.name != member.class.name);
            nearer.filter(|other| is_default(other)).any(|other| shape(other) == shape(member))
        };
        let mut abstracts = methods.iter().filter(|member| !is_default(member) && !is_implemented(member));
        let first = abstracts.next()?;
        abstracts.all(|other| shape(other) == shape(first)).then(|| first.clone())
    }

    /// Where `name` stands among `members`, which are the methods or the fields of `class`.
    fn places<M>(&self, class: &Arc<Class>, members: &[M], name_of: fn(&M) -> &Name, name: &Name) -> Vec<usize> {
        if members.len() <= MAX_SCANNED {
            return members.iter().positions(|member| name_of(member) == name).collect();
        }
        let directory = self.directories.get(&members.as_ptr().addr(), || {
            let places = members.iter().map(|member| name_of(member).clone()).zip(0..).into_group_map();
            Rc::new(Directory { _owner: class.clone(), places })
        });
        directory.places.get(name).into_iter().flatten().copied().take(MAX_OVERLOADS).collect()
    }

    fn members(
        &self,
        ty: &Type,
        places: impl Fn(&Arc<Class>) -> Vec<usize>,
        passes_on: fn(&Class, usize) -> bool,
    ) -> Vec<Member> {
        let Some(name) = ty.name() else { return Vec::new() };
        let ancestors = &self.ancestry(name).ancestors;
        let mut found = Vec::new();
        for (position, (class, supertype)) in ancestors.iter().enumerate() {
            let mut bindings = None;
            for index in places(class).into_iter().filter(|&index| position == 0 || passes_on(class, index)) {
                let bind = || Bindings::new(class, &Bindings::new(&ancestors[0].0, ty).apply(supertype));
                found.push(Member { class: class.clone(), index, bindings: bindings.get_or_insert_with(bind).clone() });
            }
        }
        found
    }

    pub(super) fn ancestry(&self, name: &Name) -> Rc<Ancestry> {
        self.ancestries.get(name, || {
            let Some(class) = self.class(name) else {
                return Rc::new(Ancestry { ancestors: Vec::new(), has_gap: true });
            };
            let mut all = Ancestry { ancestors: vec![(class.clone(), class.own_type())], has_gap: false };
            for supertype in &class.supertypes {
                let inherited =
                    supertype.name().and_then(|name| self.deeper(|| Some(self.ancestry(name)))).unwrap_or_default();
                all.has_gap |= inherited.has_gap || inherited.ancestors.is_empty();
                let Some((parent, _)) = inherited.ancestors.first() else { continue };
                let bindings = Bindings::new(parent, supertype);
                for (ancestor, ty) in inherited.ancestors.iter().filter(|(ancestor, _)| ancestor.name != *name) {
                    // Moving a repeat to the end keeps every interface before those that it extends.
                    all.ancestors.retain(|(earlier, _)| earlier.name != ancestor.name);
                    all.ancestors.push((ancestor.clone(), bindings.apply(ty)));
                }
            }
            all.ancestors.truncate(MAX_ANCESTORS);
            if all.ancestors.iter().all(|(ancestor, _)| ancestor.name != OBJECT) {
                all.ancestors.extend(self.class(&Name::new_static(OBJECT)).map(|object| (object, Type::class(OBJECT))));
            }
            // A class's concrete methods, `Object`'s included, win over those of its interfaces.
            all.ancestors.sort_by_key(|(ancestor, _)| ancestor.is_interface() != class.is_interface());
            Rc::new(all)
        })
    }
}

fn passes_on_method(class: &Class, index: usize) -> bool {
    let method = &class.methods[index];
    let is_of_interface = class.is_interface() && method.flags.contains(Flags::STATIC);
    !(method.is_constructor() || is_of_interface || method.flags.contains(Flags::PRIVATE))
}

fn passes_on_field(class: &Class, index: usize) -> bool {
    !class.fields[index].flags.contains(Flags::PRIVATE)
}
