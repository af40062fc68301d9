//! Between the names in the papers' data, which are Rascal's or PAM's, and ours.

use itertools::Itertools;

use crate::Name;
use crate::catalog::CONSTRUCTOR;

/// Our name for an invocation or a declaration: `java/util/Map$Entry/getKey()` is `java.util.Map.Entry#getKey`.
///
/// PAM's `java.io.File.<init>` is read too. What has no type, or belongs to a local or anonymous class, has no name.
pub fn api_name(foreign: &str) -> Option<Name> {
    let (path, parameters) = foreign.split_once('(').unwrap_or((foreign, ""));
    let (owner, member) = path.rsplit_once(['/', '.'])?;
    let parts = owner.split(['/', '.']).flat_map(nested_names).collect_vec();
    let is_named =
        |part: &&str| part.starts_with(|first: char| !first.is_ascii_digit()) && !part.starts_with("$anonymous");
    if member.is_empty() || parameters.contains(")/") || !parts.iter().all(is_named) {
        return None;
    }
    // From a class file, Rascal names a nested class's constructor `Outer$Inner`.
    let is_constructor = parts.last() == Some(&member) || owner.rsplit('/').next() == Some(member);
    Some(format!("{}#{}", parts.join("."), if is_constructor { CONSTRUCTOR } else { member }).into())
}

/// Rascal's name, as it gives them for source code, for one of ours with these parameter types.
///
/// `java.io.File#<init>` with `java.lang.String` is `java/io/File/File(java.lang.String)`.
pub fn rascal_name(api: &str, parameters: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let (owner, member) = api.split_once('#').unwrap_or(("", api));
    let member = if member == CONSTRUCTOR { owner.rsplit('.').next().unwrap_or(owner) } else { member };
    format!("{}/{member}({})", owner.replace('.', "/"), parameters.into_iter().format(","))
}

/// A binary name's classes from the outermost in. One that starts or ends with `$` is taken to be really called so.
fn nested_names(binary: &str) -> impl Iterator<Item = &str> {
    let is_nested = !binary.split('$').any(str::is_empty);
    binary.split(move |character| is_nested && character == '$')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn foreign_names_become_ours() {
        for (foreign, ours) in [
            ("java/util/Map$Entry/getKey()", Some("java.util.Map.Entry#getKey")),
            ("java/util/Map/Entry/setValue(V)", Some("java.util.Map.Entry#setValue")),
            ("java/io/File/File(java.lang.String)", Some("java.io.File#<init>")),
            ("a/Outer$Inner/Outer$Inner(int)", Some("a.Outer.Inner#<init>")),
            ("a/Outer$Inner/Inner(int)", Some("a.Outer.Inner#<init>")),
            ("a/$Types/access$000()", Some("a.$Types#access$000")),
            ("java.io.File.<init>", Some("java.io.File#<init>")),
            ("java.io.File.exists", Some("java.io.File#exists")),
            ("a/Outer$1/run()", None),
            ("a/Outer/f(java/lang/String)/$anonymous1/()", None),
            ("a/Outer/field/$anonymous1/run()", None),
            ("run(java.lang.String)", None),
        ] {
            assert_eq!(api_name(foreign).as_deref(), ours, "{foreign}");
        }
    }

    #[test]
    fn ours_go_there_and_back() {
        assert_eq!(rascal_name("java.io.File#<init>", ["java.io.File", "int"]), "java/io/File/File(java.io.File,int)");
        for api in ["java.util.Map.Entry#getKey", "a.Outer.Inner#<init>", "Main#main"] {
            assert_eq!(api_name(&rascal_name(api, ["int"])).as_deref(), Some(api));
        }
    }
}
