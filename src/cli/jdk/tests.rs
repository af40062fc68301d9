//! Tests on the installed JDK. They hold for every release from 17 on.

use std::sync::LazyLock;

use itertools::Itertools;
use nextcall::catalog::{ClassKind, Method};

use super::*;

static JDK: LazyLock<Jdk> = LazyLock::new(|| Jdk::find(None).unwrap());
static CLASSES: LazyLock<Vec<Class>> = LazyLock::new(|| JDK.classes().unwrap());

fn class(name: &str) -> Option<&'static Class> {
    CLASSES.binary_search_by(|class| class.name.as_str().cmp(name)).ok().map(|position| &CLASSES[position])
}

fn methods(api: &str) -> Vec<&'static Method> {
    let (owner, name) = api.split_once('#').unwrap();
    class(owner).unwrap().methods.iter().filter(|method| method.name == name).collect()
}

#[test]
fn only_the_exported_api_is_public() {
    assert_eq!(class("java.util.Map.Entry").unwrap().kind, ClassKind::Interface);
    for hidden in ["sun.nio.ch.Net", "java.util.HashMap.Node", "java.util.JumboEnumSet", "javax.xml.bind.JAXB"] {
        assert_eq!(class(hidden), None);
    }
    assert!(!class("jdk.internal.event.Event").unwrap().flags.contains(Flags::PUBLIC));
    let modules = JDK.modules().unwrap();
    assert_eq!([&modules["java.util"], &modules["javax.swing"]], ["java.base", "java.desktop"]);
    assert!(modules.keys().all(|package| !package.starts_with("jdk.internal") && !package.contains("incubator")));
}

#[test]
fn every_supertype_is_there() {
    let missing = CLASSES.iter().flat_map(supertype_names).filter(|name| class(name).is_none()).collect_vec();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn a_method_belongs_to_the_class_that_javac_resolves_it_to() {
    for name in ["length", "charAt", "setLength"] {
        assert_eq!(methods(&format!("java.lang.StringBuilder#{name}")).len(), 0);
        assert_eq!(methods(&format!("java.lang.AbstractStringBuilder#{name}")).len(), 1);
        assert_eq!(methods(&format!("java.lang.StringBuffer#{name}")).len(), 1);
    }
}

#[test]
fn since_is_the_first_release_in_which_code_compiles() {
    let classes = ["java.lang.String", "java.net.http.HttpClient", "java.lang.Record", "java.util.HexFormat"];
    assert_eq!(classes.map(|name| class(name).unwrap().since), [0, 11, 16, 17]);
    for (api, since) in [
        ("java.lang.String#length", 0),
        ("java.lang.String#isBlank", 11),
        ("java.util.List#of", 9),
        ("java.util.stream.Stream#toList", 16),
        // As old as its class.
        ("java.net.http.HttpClient#send", 0),
        // Overrides that were added later.
        ("java.nio.ByteBuffer#flip", 0),
        ("java.util.ArrayList#hashCode", 0),
        // A preview in 13 and 14.
        ("java.lang.String#formatted", 15),
    ] {
        assert_eq!(methods(api).iter().map(|method| method.since).dedup().collect_vec(), [since], "{api}");
    }
    let file_readers = methods("java.io.FileReader#<init>");
    assert_eq!(file_readers.iter().map(|method| method.since).sorted().collect_vec(), [0, 0, 0, 11, 11]);
}

#[test]
fn deprecation_is_that_of_the_newest_release() {
    assert!(methods("java.lang.Integer#<init>")[0].flags.contains(Flags::DEPRECATED));
    assert!(!methods("java.lang.Integer#parseInt")[0].flags.contains(Flags::DEPRECATED));
}

#[test]
fn sources_are_those_of_the_given_classes() {
    let home = tempfile::tempdir().unwrap();
    let jdk = Jdk { home: home.path().to_owned(), release: 25 };
    let classes = ["java.util.Map", "java.util.Map.Entry"].map(|name| Class { name: name.into(), ..Class::default() });
    assert_eq!(jdk.sources(&classes).unwrap(), []);

    std::fs::create_dir(home.path().join("lib")).unwrap();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(jdk.source_file()).unwrap());
    for path in ["java.base/java/util/Map.java", "java.base/java/util/TimSort.java"] {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, b"text").unwrap();
    }
    zip.finish().unwrap();
    assert_eq!(jdk.sources(&classes).unwrap(), [("java.base/java/util/Map.java".into(), "text".into())]);
}

#[test]
fn a_folder_that_is_no_jdk_is_refused_with_the_cause() {
    let home = tempfile::tempdir().unwrap();
    let refusal = || Jdk::find(Some(home.path())).unwrap_err().to_string();
    assert!(refusal().contains("is not the home of a JDK"));
    for (release, cause) in [
        ("OS_NAME=\"Linux\"", "names no JAVA_VERSION"),
        ("JAVA_VERSION=\"1.8.0_402\"", "holds Java 8"),
        ("\u{feff}JAVA_VERSION=\"21-ea\"\r\n", "is a Java runtime and not a JDK"),
    ] {
        std::fs::write(home.path().join("release"), release).unwrap();
        assert!(refusal().contains(cause), "{}", refusal());
    }
}
