//! Which API each call resolves to. The expected names are javac's.

use itertools::Itertools;
use nextcall::extract;
use nextcall::java::Project;

use crate::support::INDEX;

/// The calls of a project's first file, each as the simple name of its class and its member.
fn found(files: &[&str]) -> String {
    let project: Project =
        files.iter().enumerate().map(|(number, text)| (format!("{number}.java"), text.to_string())).collect();
    let methods = extract::methods(&INDEX.reader(), &project, false);
    let calls = methods.iter().filter(|method| method.file == "0.java").flat_map(|method| &method.calls);
    calls.map(|call| call.api.rsplit('.').next().unwrap()).join(" ")
}

#[track_caller]
fn check(members: &str, expected: &str) {
    let imports =
        "package app; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;";
    assert_eq!(found(&[&format!("{imports} class A {{ {members} }}")]), expected);
}

#[test]
fn every_kind_of_import() {
    let code = "package app; import java.awt.List; import java.util.*; import java.util.Map.Entry;
        import static java.lang.Math.max; import static java.util.Objects.*; import static java.lang.System.out;
        class A { void f(List l, Entry<String, String> e) {
            l.getRows(); e.getKey(); max(1, 2); hash(l); out.flush(); java.time.Instant.now(); new HashMap.SimpleEntry<>(1, 2);
        } }";
    assert_eq!(
        found(&[code]),
        "List#getRows Entry#getKey Math#max Objects#hash PrintStream#flush Instant#now SimpleEntry#<init>"
    );
}

#[test]
fn a_module_import() {
    assert_eq!(
        found(&[
            "package app; import module java.base; import java.io.File; class A { void f(Path p) { p.toFile(); } }"
        ]),
        "Path#toFile"
    );
}

#[test]
fn locals_shadow_fields_until_their_block_ends() {
    check(
        "String x; void f() { { File x = null; x.length(); } x.length(); this.x.trim(); }",
        "File#length String#length String#trim",
    );
}

#[test]
fn a_call_belongs_to_the_class_that_declares_it() {
    check(
        "void f(BufferedWriter w, List<String> l) { w.write(\"\"); w.write(1); l.stream(); l.toString(); l.hashCode(); }",
        "Writer#write BufferedWriter#write Collection#stream Object#toString List#hashCode",
    );
}

#[test]
fn the_overload_decides_the_result() {
    check(
        "void f(List<String> l, BigDecimal d) { l.remove(0).trim(); l.toArray(new String[0])[0].trim(); String.valueOf(1).trim(); }",
        "List#remove String#trim List#toArray String#trim String#valueOf String#trim",
    );
}

#[test]
fn generics_go_through_chains_and_lambdas() {
    check("void f(Map<String, List<File>> m) { m.entrySet().stream().flatMap(e -> e.getValue().stream()).map(File::getName)
            .collect(Collectors.groupingBy(n -> n.length())).forEach((k, v) -> v.get(k.intValue()).trim()); }",
        "Map#entrySet Collection#stream Stream#flatMap Entry#getValue Collection#stream Stream#map Stream#collect \
         Collectors#groupingBy String#length Map#forEach List#get Integer#intValue String#trim");
    check(
        "void f(List<File> l) { l.sort(Comparator.comparing(a -> a.getName())); Function<File, String> g = a -> a.getPath(); }",
        "List#sort Comparator#comparing File#getName File#getPath",
    );
}

#[test]
fn variables_take_the_type_of_their_value() {
    check(
        "void f() throws Exception { var l = new ArrayList<File>(); for (var a : l) a.delete(); try (var r = new FileReader(\"\")) { r.read(); } }",
        "ArrayList#<init> File#delete FileReader#<init> InputStreamReader#read",
    );
}

#[test]
fn type_variables_have_the_members_of_their_bounds() {
    check(
        "<T extends Comparable<T>> void f(T t, List<? extends Number> l) { t.compareTo(t); l.get(0).intValue(); }",
        "Comparable#compareTo List#get Number#intValue",
    );
}

#[test]
fn records_and_patterns() {
    check("record Box<T>(T value, File file) {} void f(Object o, Box<String> b) {
            if (o instanceof String s && s.isEmpty()) b.value().trim();
            switch (o) { case A.Box(Integer i, var file) when i.intValue() > 0 -> file.delete(); default -> b.toString(); }
            if (!(o instanceof File f)) return; f.exists(); }",
        "String#isEmpty String#trim Integer#intValue File#delete File#exists");
}

#[test]
fn nested_local_and_anonymous_classes() {
    check(
        "File file; class Inner extends Thread { Inner() { super(\"\"); start(); file.delete(); } }
        void f(String s) { class Local extends ArrayList<File> {} new Local().get(0).exists();
            new TimerTask() { public void run() { cancel(); s.trim(); A.this.file.exists(); } }; }",
        "Thread#<init> Thread#start File#delete ArrayList#get File#exists TimerTask#cancel String#trim File#exists",
    );
}

#[test]
fn enums_catches_and_choices() {
    check("enum E { X; void g() { values()[0].name(); } } void f(boolean b) {
            try { (b ? \"\" : null).trim(); } catch (IllegalStateException | IllegalArgumentException e) { e.getMessage(); } }",
        "Enum#name String#trim Throwable#getMessage");
}

#[test]
fn the_projects_other_files_are_seen_and_are_no_api() {
    let user = "package app; import lib.Store; class A { void f(Store s, String t) { s.all().get(0).trim(); s.size(); t.own(); s.add(null); } }";
    let store = "package lib; import java.util.*; public class Store extends ArrayList<String> { public List<String> all() { return this; } public int size() { return 0; } }";
    let string = "package app; class String { void own() {} }";
    assert_eq!(found(&[user, store, string]), "List#get String#trim ArrayList#add");
}

#[test]
fn lombok_accessors_carry_types() {
    check("@lombok.Data class B { private File file; } void f(B b) { b.getFile().delete(); }", "File#delete");
}

#[test]
fn fields_are_listed_apart() {
    let project: Project =
        [("A.java", "class A { int own; void f() { System.out.println(own + Integer.MAX_VALUE); } }".to_owned())]
            .into_iter()
            .collect();
    let method = &extract::methods(&INDEX.reader(), &project, false)[0];
    let fields = method.fields.iter().map(|field| field.api.as_str()).collect_vec();
    assert_eq!(fields, ["java.lang.System#out", "java.lang.Integer#MAX_VALUE"]);
}

#[test]
fn unfinished_code_has_its_calls() {
    assert_eq!(
        found(&["List<String> l = new ArrayList<>()\nl.add(\"a\nif (l.isEmpty( {\n  Files.delete(Path.of("]),
        "ArrayList#<init> List#add List#isEmpty Files#delete Path#of"
    );
}

#[test]
fn syntax_that_the_grammar_lacks_costs_no_other_call() {
    check(
        "class B extends File { B(String s) { s.trim(); super(s); } }
        void f(Object o) { switch (o) { case Integer _, Long _ -> {} default -> {} } } void g(File f) { f.delete(); }",
        "String#trim File#<init> File#delete",
    );
}

#[test]
fn the_syntax_of_each_release_gives_its_calls() {
    let releases = [
        (5, "@SuppressWarnings(\"all\") <T extends String> void f(T... all) { for (T s : all) s.trim(); }"),
        (
            7,
            "void f(String s) { try (Reader r = null) { int n = 0b1_0; } catch (IOException | Error e) { s.trim(); } }",
        ),
        (8, "interface I { default void f(List<@A String> all) { Consumer<String> c = s -> s.trim(); } }"),
        (11, "UnaryOperator<String> f() { return (var s) -> s.trim(); }"),
        (14, "String f(int n, String s) { return switch (n) { case 1, 2 -> s; default -> { yield s.trim(); } }; }"),
        (15, "void f() { \"\"\"\n  a \"b\" {\n  \"\"\".trim(); }"),
        (17, "sealed interface S permits R {} record R(String s) implements S { R { s.trim(); } }"),
        (
            21,
            "record R(String s) {} void f(Object o) { switch (o) { case R(var s) when s != null -> s.trim(); default -> {} } }",
        ),
        (22, "void f(String s) { for (var _ : s) s.trim(); }"),
        (25, "A(String s) { var t = s.trim(); this(1); } A(int n) {}"),
    ];
    for (release, members) in releases {
        let code =
            format!("import java.io.*; import java.util.*; import java.util.function.*; class A {{ {members} }}");
        assert_eq!(found(&[&code]), "String#trim", "Java {release}");
    }
    assert_eq!(found(&["void main() { IO.println(\"\"); }"]), "IO#println");
}

#[test]
fn cycles_end() {
    let first = "package app; import static app.B.*; class A extends B.C { void f(String s) { missing(); s.trim(); } }";
    let second = "package app; import static app.A.*; class B extends A { static class C extends B {} } class D<T extends T> { void f(T t) { t.x(); } }";
    assert_eq!(found(&[first, second]), "String#trim");
}

#[test]
fn text_as_people_paste_it_gives_the_same_calls() {
    let clean = "class A {\n  // note\n  void f(String s) {\n    s.concat(\"a\").indexOf('b');\n  }\n}\n";
    let variants = [
        format!("\u{FEFF}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\u{A0}"),
        clean.replace("  ", "\t").replace('.', "\u{200B}."),
        clean.replace("\"a\"", "“a”").replace("'b'", "‘b’"),
        clean.replace("note", "caf\u{FFFD}").replace("s.", "größe.").replace(" s)", " größe)"),
    ];
    for variant in variants {
        assert_eq!(found(&[&variant]), "String#concat String#indexOf", "{variant:?}");
    }
}
