//! Whether a value of one type may stand where another is wanted (JLS 5.3), and what two types have in common.

use super::World;
use crate::catalog::{OBJECT, Type};

/// How a value fits, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// As it is, or widened.
    Subtype,
    /// Too little is known of one of the types to tell.
    Perhaps,
    /// After boxing or unboxing.
    Boxed,
    /// Not at all.
    No,
}

impl World<'_> {
    /// How `value` fits `wanted`, type arguments aside.
    pub fn fit(&self, value: &Type, wanted: &Type) -> Fit {
        let when = |fits, fit| if fits { fit } else { Fit::No };
        match (value, wanted) {
            (Type::Extends(_) | Type::Super(_), _) => self.fit(&value.clone().upper_bound(), wanted),
            (_, Type::Extends(bound) | Type::Super(bound)) => self.fit(value, bound),
            (Type::Unknown, _) => Fit::Perhaps,
            (Type::Primitive(from), Type::Primitive(to)) => when(from.widens_to(*to), Fit::Subtype),
            _ if *value == Type::VOID => Fit::No,
            (Type::Primitive(_), _) => self.fit(&value.clone().boxed(), wanted).max(Fit::Boxed),
            (_, Type::Primitive(to)) => when(value.unboxed().is_some_and(|from| from.widens_to(*to)), Fit::Boxed),
            (Type::Null, _) => Fit::Subtype,
            _ if wanted.is(OBJECT) || value == wanted => Fit::Subtype,
            (_, Type::Unknown | Type::Variable(_)) | (Type::Variable(_), _) => Fit::Perhaps,
            (Type::Array(from), Type::Array(to)) => match (&**from, &**to) {
                (Type::Primitive(_), _) | (_, Type::Primitive(_)) => Fit::No,
                _ => self.fit(from, to),
            },
            (Type::Array(_), _) => {
                when(wanted.is("java.io.Serializable") || wanted.is("java.lang.Cloneable"), Fit::Subtype)
            }
            (Type::Class(..), Type::Class(name, _)) if self.as_supertype(value, name).is_some() => Fit::Subtype,
            (Type::Class(name, _), Type::Class(..)) => when(self.ancestry(name).has_gap, Fit::Perhaps),
            _ => Fit::No,
        }
    }

    /// Whether `value` surely fits `wanted`, type arguments included. Any value fits [`Type::Unknown`].
    pub fn is_assignable(&self, value: &Type, wanted: &Type) -> bool {
        if *wanted == Type::Unknown {
            return *value != Type::Unknown && *value != Type::VOID;
        }
        if !matches!(self.fit(value, wanted), Fit::Subtype | Fit::Boxed) {
            return false;
        }
        let supertype = wanted.name().and_then(|name| self.as_supertype(value, name)).unwrap_or_default();
        supertype.parts().iter().zip(wanted.parts()).all(|(actual, wanted)| match wanted {
            Type::Unknown => true,
            Type::Extends(bound) => self.is_assignable(&actual.clone().upper_bound(), bound),
            Type::Super(bound) => **bound == Type::Unknown || self.fit(bound, actual) == Fit::Subtype,
            _ => actual == wanted,
        })
    }

    /// The type of a choice between two values.
    pub fn join(&self, first: Type, second: Type) -> Type {
        match (&first, &second) {
            (_, Type::Null | Type::Unknown) => first,
            (Type::Null | Type::Unknown, _) => second,
            (Type::Class(a, _), Type::Class(b, _)) if a == b && first.parts().len() == second.parts().len() => {
                let mut others = second.parts().iter();
                first.map(|part| {
                    let other = others.next().filter(|_| part.any(&|part| *part == Type::Unknown));
                    other.map_or_else(|| part.clone(), |other| self.join(part.clone(), other.clone()))
                })
            }
            _ if self.fit(&second, &first) == Fit::Subtype => first,
            (Type::Class(name, _), Type::Class(..)) => {
                let mut shared =
                    self.ancestors(name).into_iter().filter(|class| class.name != OBJECT && !class.methods.is_empty());
                let nearest = shared.find_map(|class| self.as_supertype(&second, &class.name));
                nearest.unwrap_or_else(|| if self.ancestry(name).has_gap { Type::Unknown } else { Type::class(OBJECT) })
            }
            _ if self.fit(&first, &second) == Fit::Subtype => second,
            _ => first,
        }
    }
}
