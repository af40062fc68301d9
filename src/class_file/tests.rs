//! Tests on small Java texts, compiled by the `javac` on the path.

use std::process::Command;
use std::sync::LazyLock;

use expect_test::{Expect, expect};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::catalog::{Class, Flags, Type, TypeParameter};

const API: &str = "package demo;
    import java.util.*;
    abstract class Base { public int length() { return 0; } }
    class Price$Tag { public Price$Tag next; public static class Part {} }
    public class Box<T extends Number & Comparable<T>> extends Base implements Comparable<Box<T>> {
        public static final int SIZE = 1;
        protected transient Map.Entry<String, ? extends T[]> größe𝒳;
        int hidden;
        public int compareTo(Box<T> other) { class Local { class Deep {} } return new Object() {}.hashCode(); }
        @Deprecated public static <E extends Exception> void log(long at, double x, List<?>... rest) throws E {}
        public Box<T>.Lid<String> lid(Comparator<? super T> order) { Runnable task = () -> {}; return null; }
        private void secret() {}
        protected class Lid<U> { public Lid(int size) {} public Lid(U label, long weight) {} }
        private static class Secret {}
        public interface Opener { void open(String key); }
        public enum Side { TOP { }, BOTTOM }
        public record Point(int x, List<String> tags) {}
        /** @deprecated */ public @interface Marker {}
    }";

const CODE: &str = r#"package demo;
    import java.util.*;
    public class Box extends ArrayList<String> {
        private int secret;
        Box() {}
        Box(int size) { super(size); new Object(); }
        void lambdas(List<String> names) {
            names.forEach(name -> Optional.of(name).ifPresent(found -> System.out.println(found.trim())));
            names.removeIf("a"::equals);
        }
        int boxing(Map<Integer, Integer> counts) { return counts.get(1) + Integer.valueOf("2"); }
        void forEachLoop(Map<String, int[]> rows) {
            for (Map.Entry<String, int[]> row : rows.entrySet()) row.getValue().clone();
        }
        void iteratorLoop(List<String> names) { for (Iterator<?> i = names.iterator(); i.hasNext();) i.next(); }
        String concatenation(String name) {
            StringBuilder text = new StringBuilder();
            text.append("<" + name.trim() + ">");
            return "a" + text.toString() + name.concat("b" + name);
        }
        int switches(String name, Thread.State state) {
            switch (name) { case "Aa": case "BB": return 1; case "c": return name.equals("d") ? 2 : 3; }
            switch (state) { case NEW: return 4; default: return state.ordinal(); }
        }
        void resources() { try (Scanner in = new Scanner("")) { in.next(); } }
        Comparable<String> anonymous(String first) {
            return new Comparable<String>() { public int compareTo(String other) { return first.length() + secret; } };
        }
        enum Side { TOP }
    }"#;

static DEBUG_API: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| compile(&[("Box.java", API)], &["-g"]));
static JAVA_8_CODE: LazyLock<Vec<Vec<u8>>> =
    LazyLock::new(|| compile(&[("Box.java", CODE)], &["-g", "--release", "8"]));

#[test]
fn classes_read_as_their_source_declares_them() {
    check_classes(
        &DEBUG_API,
        expect![[r#"
        abstract Class demo.Base () []
          public length(): int
        public Class demo.Box<T: Number & Comparable<'T>> (demo.Base, Comparable<demo.Box<'T>>) [Lid, Marker, Opener, Point, Side]
          public static SIZE: int
          protected größe𝒳: Map.Entry<String, ? extends 'T[]>
          public <init>(): void
          public compareTo(other: demo.Box<'T>): int
          public lid(order: Comparator<? super 'T>): demo.Box.Lid<String>
          public static varargs deprecated log<E: Exception>(at: long, x: double, rest: List<? extends Object>[]): void
        protected Class demo.Box.Lid<U: > () []
          public <init>(size: int): void
          public <init>(label: 'U, weight: long): void
        public static abstract deprecated Annotation demo.Box.Marker (annotation.Annotation) []
        public static abstract Interface demo.Box.Opener () []
          public abstract open(: String): void
        public static Record demo.Box.Point (Record) []
          public <init>(x: int, tags: List<String>): void
          public equals(o: Object): boolean
          public hashCode(): int
          public tags(): List<String>
          public toString(): String
          public x(): int
        private static Class demo.Box.Secret () []
        public static Enum demo.Box.Side (Enum<demo.Box.Side>) []
          public static TOP: demo.Box.Side
          public static BOTTOM: demo.Box.Side
          public static valueOf(name: String): demo.Box.Side
          public static values(): demo.Box.Side[]
        Class demo.Price$Tag () [Part]
          public next: demo.Price$Tag
        public static Class demo.Price$Tag.Part () []
          public <init>(): void
    "#]],
    );
}

#[test]
fn parameter_names_come_from_either_table_or_are_empty() {
    let source = "package demo; public abstract class Box { public abstract void open(long key, int turns);
        public class Lid { public Lid(int size) {} } }";
    check_classes(
        &compile(&[("Box.java", source)], &["-parameters"]),
        expect![[r#"
        public abstract Class demo.Box () [Lid]
          public <init>(): void
          public abstract open(key: long, turns: int): void
        public Class demo.Box.Lid () []
          public <init>(size: int): void
    "#]],
    );
    check_classes(
        &compile(&[("Box.java", source)], &["-g:none"]),
        expect![[r#"
        public abstract Class demo.Box () [Lid]
          public <init>(): void
          public abstract open(: long, : int): void
        public Class demo.Box.Lid () []
          public <init>(: int): void
    "#]],
    );
}

#[test]
fn a_module_gives_its_open_exports_and_no_class() {
    let files = compile(
        &[
            ("module-info.java", "module shop { requires java.sql; exports inside to java.sql; exports demo.api; }"),
            ("package-info.java", "@Deprecated package demo.api;"),
            ("A.java", "package demo.api; class A {}"),
            ("B.java", "package inside; class B {}"),
        ],
        &[],
    );
    let modules = files.iter().filter_map(|bytes| read_module(bytes).ok()).collect_vec();
    assert_eq!(modules, [Module { name: "shop".into(), exports: vec!["demo.api".into()] }]);
    assert_eq!(classes(&files).iter().map(|class| &class.name).collect_vec(), ["demo.api.A", "inside.B"]);
}

#[test]
fn usages_are_those_of_the_source() {
    let declarations = JAVA_8_CODE.iter().flat_map(|bytes| read_declarations(bytes).unwrap());
    let lines = declarations.map(|Declaration { class, name, usages }| {
        let mut usages = usages.iter().map(|Usage { owner, member, is_field }| {
            format!("{}#{member}{}", short(owner), if *is_field { "" } else { "()" })
        });
        format!("{class}#{name}: {}\n", usages.join(" "))
    });
    expect![[r#"
        demo.Box#<init>: ArrayList#<init>() Object#<init>()
        demo.Box#anonymous: demo.Box$1#<init>()
        demo.Box#boxing: Map#get() Integer#valueOf()
        demo.Box#concatenation: StringBuilder#<init>() String#trim() StringBuilder#append() StringBuilder#toString() String#concat()
        demo.Box#forEachLoop: Map#entrySet() Map.Entry#getValue()
        demo.Box#iteratorLoop: List#iterator() Iterator#hasNext() Iterator#next()
        demo.Box#lambdas: Optional#of() System#out String#trim() java.io.PrintStream#println() Optional#ifPresent() List#forEach() List#removeIf()
        demo.Box#resources: Scanner#<init>() Scanner#next() Scanner#close()
        demo.Box#switches: String#equals() Thread.State#ordinal()
        demo.Box$1#compareTo: String#length()
    "#]].assert_eq(&lines.sorted().join(""));
}

#[test]
fn a_signature_that_nests_without_end_is_an_error() {
    let file = file::ClassFile::open(&DEBUG_API[0]).unwrap();
    for text in ["[".repeat(60_000) + "I", "La<".repeat(12_000) + "I" + &">;".repeat(12_000)] {
        assert!(signature::field(&file, &text).is_err_and(|error| error.to_string().len() < 200));
    }
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    let bytes = DEBUG_API.iter().max_by_key(|bytes| bytes.len()).unwrap();
    for length in 0..bytes.len() {
        assert!(read_class(&bytes[..length]).is_err() && read_declarations(&bytes[..length]).is_err());
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(20_000))]
    #[test]
    fn damage_never_panics(file: Index, changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let mut bytes = file.get(&DEBUG_API.iter().chain(&*JAVA_8_CODE).collect_vec()).to_vec();
        for (position, byte) in changes {
            *position.get_mut(&mut bytes) = byte;
        }
        let _ = (read_class(&bytes), read_declarations(&bytes), read_module(&bytes));
    }
}

/// The class files of these sources, in the order of their paths.
fn compile(sources: &[(&str, &str)], options: &[&str]) -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let mut javac = Command::new("javac");
    javac.current_dir(&folder).args(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-d", "out"]).args(options);
    for (name, text) in sources {
        std::fs::write(folder.path().join(name), text).unwrap();
        javac.arg(name);
    }
    let output = javac.output().expect("these tests need javac on the path");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let entries = ignore::WalkBuilder::new(folder.path().join("out")).standard_filters(false).build();
    let paths = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    paths.sorted().map(|path| std::fs::read(path).unwrap()).collect()
}

fn classes(files: &[Vec<u8>]) -> Vec<Class> {
    files.iter().filter_map(|bytes| read_class(bytes).unwrap()).sorted_by_key(|class| class.name.clone()).collect()
}

fn check_classes(files: &[Vec<u8>], expected: Expect) {
    let mut lines = Vec::new();
    for class in classes(files) {
        assert_eq!(class.package, "demo");
        let (flags, generics) = (show_flags(class.flags), show_generics(&class.type_parameters));
        let (supertypes, nested) = (class.supertypes.iter().map(show).join(", "), class.nested.join(", "));
        lines.push(format!("{flags}{:?} {}{generics} ({supertypes}) [{nested}]", class.kind, class.name));
        for field in class.fields {
            lines.push(format!("  {}{}: {}", show_flags(field.flags), field.name, show(&field.ty)));
        }
        // The order of the members that javac adds depends on its version.
        for method in class.methods.iter().sorted_by_key(|method| &method.name) {
            let (flags, generics) = (show_flags(method.flags), show_generics(&method.type_parameters));
            let parameters = method.parameters.iter().map(|it| format!("{}: {}", it.name, show(&it.ty))).join(", ");
            lines.push(format!("  {flags}{}{generics}({parameters}): {}", method.name, show(&method.returns)));
        }
    }
    expected.assert_eq(&(lines.join("\n") + "\n"));
}

fn show_flags(flags: Flags) -> String {
    flags.iter_names().map(|(name, _)| name.to_lowercase() + " ").collect()
}

fn show_generics(parameters: &[TypeParameter]) -> String {
    parameters.iter().map(|it| format!("<{}: {}>", it.name, it.bounds.iter().map(show).join(" & "))).collect()
}

fn show(ty: &Type) -> String {
    match ty {
        Type::Class(name, arguments) if arguments.is_empty() => short(name).to_owned(),
        Type::Class(name, arguments) => format!("{}<{}>", short(name), arguments.iter().map(show).join(", ")),
        Type::Primitive(primitive) => format!("{primitive:?}").to_lowercase(),
        Type::Array(element) => show(element) + "[]",
        Type::Variable(name) => format!("'{name}"),
        Type::Extends(bound) => format!("? extends {}", show(bound)),
        Type::Super(bound) => format!("? super {}", show(bound)),
        Type::Null | Type::Unknown => format!("{ty:?}"),
    }
}

fn short(name: &str) -> &str {
    name.trim_start_matches("java.lang.").trim_start_matches("java.util.")
}
