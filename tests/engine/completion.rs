//! What is offered at a cursor, and what accepting it writes.

use itertools::Itertools;
use nextcall::Engine;
use nextcall::answer::{Call, Options, Origin, Place, Ranker};

use crate::support::{INDEX, calls, calls_with, request};

fn all(code: &str) -> Vec<Call> {
    calls_with(code, Options { calls: 500, ..Options::default() }).calls
}

fn labels(code: &str) -> Vec<String> {
    all(code).into_iter().map(|call| call.label).collect()
}

#[track_caller]
fn entry(code: &str, api: &str) -> Call {
    all(code).into_iter().find(|call| call.api.ends_with(api)).unwrap_or_else(|| panic!("{api} is not offered"))
}

#[track_caller]
fn check_offers(code: &str, present: &[&str], absent: &[&str]) {
    let labels = labels(code);
    present.iter().for_each(|label| assert!(labels.iter().any(|other| other == label), "{label} is missing"));
    absent.iter().for_each(|label| assert!(labels.iter().all(|other| other != label), "{label} is offered"));
}

#[test]
fn after_a_dot_only_fitting_members() {
    check_offers(
        "String s = \"\"; s.$0",
        &["trim", "codePointBefore"],
        &["valueOf", "clone", "CASE_INSENSITIVE_ORDER"],
    );
    check_offers("String.$0", &["valueOf", "CASE_INSENSITIVE_ORDER"], &["trim"]);
    check_offers("ArrayList.$0", &[], &["of"]);
    check_offers("list.stream(); Stream.of(\"\").map(String::$0", &["trim", "valueOf"], &[]);
    check_offers("int[] a = {}; a.$0", &["length"], &["size"]);
}

#[test]
fn access_depends_on_where_the_cursor_is() {
    let other = "class B { private void secret() {} protected void kin() {} void near() {} }";
    check_offers(&format!("{other} class A {{ void f(B b) {{ b.$0 }} }}"), &["kin", "near"], &["secret"]);
    check_offers(
        "class A extends ArrayList<String> { private int own; void f() { this.$0 } }",
        &["removeRange", "own"],
        &[],
    );
    check_offers(
        "class A extends ArrayList<String> { void f(ArrayList<String> l) { l.$0 } }",
        &["add"],
        &["removeRange"],
    );
    assert_eq!(entry("class A { void own() {} void f(A a) { a.$0 } }", "A#own").origin, Origin::Project);
}

#[test]
fn a_list_holds_each_name_once_and_twenty_calls() {
    let list = calls("StringBuilder text = new StringBuilder(); text.$0").calls;
    assert_eq!(list.iter().map(|call| &call.api).unique().count(), 20);
    assert!(entry("StringBuilder text = null; text.$0", "StringBuilder#append").overloads.len() > 10);
}

#[test]
fn half_a_name_or_its_initials_filter() {
    let map = "Map<String, Integer> m = new HashMap<>(); m.";
    assert_eq!(labels(&format!("{map}gOD$0")), ["getOrDefault"]);
    assert_eq!(
        labels(&format!("{map}contains$0")).into_iter().sorted().collect_vec(),
        ["containsKey", "containsValue"]
    );
    assert_eq!(labels(&format!("{map}get$0"))[0], "get");
    let list = calls("\"🙂\".tr$0");
    assert_eq!((list.replace.from.0, list.replace.to.0), (5, 7));
    check_offers("Reader r = new BufferedR$0", &["BufferedReader"], &["FileReader"]);
}

#[test]
fn a_blank_line_gets_a_whole_statement_and_its_import() {
    let code = "import java.sql.Connection;\nimport java.sql.PreparedStatement;\nclass A { void f(PreparedStatement ps) {\n$0\n} }";
    let call = entry(code, "PreparedStatement#executeQuery");
    assert!(call.insert.starts_with("ResultSet ") && call.insert.ends_with(" = ps.executeQuery();"), "{}", call.insert);
    assert_eq!(call.imports, ["java.sql.ResultSet"]);
    let edit = call.import_edit.unwrap();
    assert_eq!(
        (edit.at.0 as usize, edit.text.as_str()),
        (code.find("\nclass").unwrap(), "\nimport java.sql.ResultSet;")
    );
}

#[test]
fn statements_take_the_form_that_the_corpus_gives_them() {
    assert_eq!(entry("void f(Iterator<String> it) { $0 }", "Iterator#hasNext").insert, "while (it.hasNext()) {\n\t\n}");
    assert_eq!(entry("void f(String name) { print$0 }", "PrintStream#println").insert, "System.out.println(name);");
    assert_eq!(entry("void f() { print$0 }", "PrintStream#println").insert.matches("${1:").count(), 1);
    assert!(entry("void f() { IllegalArg$0 }", "IllegalArgumentException#<init>").insert.starts_with("throw new "));
}

#[test]
fn a_value_is_not_passed_for_a_position() {
    let insert = |parameters: &str| {
        entry(&format!("void f(PreparedStatement ps, {parameters}) {{ ps.setInt$0 }}"), "#setInt").insert
    };
    assert!(insert("int customer").ends_with(", customer)") && insert("int customer, int i") == "setInt(i, customer)");
}

#[test]
fn a_half_typed_name_may_be_a_variable_or_a_keyword() {
    assert_eq!(calls("void f(int result, int other) { re$0 }").words, ["result", "return"]);
    assert_eq!(calls("void f(int number) { int n = nu$0 }").words, ["number", "null"]);
    assert!(calls("void f(String to) { to.to$0 }").words.is_empty());
}

#[test]
fn a_field_is_not_passed_to_its_own_initializer() {
    assert_eq!(entry("class A { List<String> all = new Linked$0 }", "LinkedList#<init>").insert, "LinkedList<>()");
}

#[test]
fn the_overload_gives_what_is_wanted() {
    assert_eq!(entry("void f(Element link, String html) { String s = link.tex$0 }", "Element#text").insert, "text()");
}

#[test]
fn words_and_static_imports_bring_calls_to_a_blank_line() {
    let first = |code: &str| calls(code).calls.into_iter().take(5).map(|call| call.label).collect_vec();
    assert_eq!(first("// Creates the directories.\nvoid f(Path out) { $0 }")[0], "Files.createDirectories");
    assert!(first("void createTempFile() { $0 }")[0].ends_with(".createTempFile"));
    let imported =
        first("import static java.util.Collections.*; class A { void f(List<String> all) { all.add(\"\");\n$0 } }");
    assert!(imported.iter().any(|label| !label.contains(['.', ' '])), "{imported:?}");
}

#[test]
fn statements_that_would_not_compile_are_not_written() {
    check_offers("class A implements Runnable { public void run() { ru$0 } }", &[], &["super.run"]);
    check_offers("class A extends Thread { public void run() { ru$0 } }", &["super.run"], &[]);
    let call = entry("void f(String[] words) { asL$0 }", "Arrays#asList");
    assert!(call.insert.starts_with("List<String> "), "{}", call.insert);
}

#[test]
fn popularity_is_that_among_calls_on_the_receivers_type() {
    let options = Options { ranker: Ranker::Popularity, ..Options::default() };
    assert_eq!(
        calls_with("void f(ResultSet rows) { rows.$0 }", options).calls[0].api.split('#').next(),
        Some("java.sql.ResultSet")
    );
}

#[test]
fn a_used_text_is_not_passed_for_something_in_particular() {
    let call = entry("void f(Statement s, String sql) { s.executeQuery(sql).getStri$0 }", "ResultSet#getString");
    assert!(!call.insert.contains("sql"), "{}", call.insert);
}

#[test]
fn only_variables_that_can_be_read_are_used() {
    assert!(entry("void f() { String name; print$0 }", "PrintStream#println").insert.contains("${1:"));
    assert!(entry("class A { Scanner in; static void f() { nextL$0 } }", "Scanner#nextLine").insert.contains("${1:"));
}

#[test]
fn a_class_whose_name_is_taken_is_written_in_full() {
    let call = entry(
        "import java.awt.List; import java.nio.file.*; class A { void f(Path p) { readAllL$0 } }",
        "Files#readAllLines",
    );
    assert!(call.insert.starts_with("java.util.List<String> ") && call.imports.is_empty(), "{}", call.insert);
}

#[test]
fn a_receiver_that_is_not_imported_yet_is() {
    let call = entry("package app;\r\nclass A { void f() { Files.$0 } }", "Files#readString");
    assert_eq!(call.import_edit.unwrap().text, "\r\n\r\nimport java.nio.file.Files;");
}

#[test]
fn the_members_that_a_file_uses_decide_between_namesakes() {
    check_offers("void f(Document page) { page.select(\"a\"); page.$0 }", &["title"], &["getDocumentElement"]);
    check_offers("void f(Document page) { page.getDocumentElement(); page.$0 }", &["getDocumentElement"], &["title"]);
}

#[test]
fn an_unknown_type_is_named_and_not_guessed_at() {
    for code in ["import org.example.Widget; class A { void f(Widget w) { w.$0 } }", "void f(Widget w) { w.$0 }"] {
        let list = calls(code);
        assert!(list.calls.is_empty() && list.notice.unwrap().contains("Widget"));
    }
}

#[test]
fn nothing_is_offered_in_a_comment_or_a_string() {
    for code in ["// list.$0", "String s = \"list.$0\";"] {
        let list = calls(code);
        assert_eq!((list.place, list.calls.len()), (Place::Nowhere, 0));
    }
}

#[test]
fn nothing_is_newer_than_the_release() {
    let offered = |release| {
        let list = calls_with("\"\".$0", Options { release: Some(release), calls: 500, ..Options::default() });
        list.calls.iter().any(|call| call.label == "isBlank")
    };
    assert_eq!((offered(10), offered(11)), (false, true));
}

#[test]
fn deprecated_members_are_marked_and_come_later() {
    let list = all("java.util.Date date = null; date.get$0");
    let place = |label| list.iter().position(|call| call.label == label).unwrap();
    assert!(
        list[place("getYear")].deprecated && !list[place("getTime")].deprecated && place("getTime") < place("getYear")
    );
}

#[test]
fn an_entry_has_its_signature_link_and_reason() {
    let call = entry("Map<String, Integer> m = new HashMap<>(); m.$0", "Map#put");
    assert!(call.signature.starts_with("Integer put(String"), "{}", call.signature);
    assert!(call.javadoc.unwrap().ends_with("/java.base/java/util/Map.html#put(java.lang.Object,java.lang.Object)"));
    assert!(call.reason.unwrap().ends_with("call it right after new HashMap"));
}

#[test]
fn the_method_name_and_the_comment_steer_an_empty_body() {
    let place = |head: &str, label: &str| {
        labels(&format!("{head}(Path path) throws IOException {{\nFiles.$0\n}}"))
            .iter()
            .position(|other| other == label)
            .unwrap()
    };
    assert!(place("void delete", "delete") < 2 && place("void run", "delete") >= 2);
    assert_eq!(place("/** Reads all lines. */ void run", "readAllLines"), 0);
}

#[test]
fn the_start_of_a_class_brings_the_calls_on_its_static_field() {
    check_offers("void f(String name) { Sys$0 }", &["System.out.println"], &[]);
    let list = labels("void f(String name) { print$0 }");
    assert!(list[..2].iter().all(|label| label.starts_with("System.out.")), "{list:?}");
}

#[test]
fn the_projects_own_habits_count() {
    let mut engine = Engine::new(INDEX.clone());
    let code = "class A { void f(StringBuilder b) { b.setLength(0); b.$0 } }";
    let first = |engine: &mut Engine| {
        let request = request(engine, code);
        engine.calls(&request).unwrap().calls[0].label.clone()
    };
    assert_eq!(first(&mut engine), "append");
    let habit = (0..6)
        .map(|number| format!("void g{number}(StringBuilder b) {{ b.setLength(0); b.trimToSize(); }}"))
        .join("\n");
    engine.set_file("B.java", format!("class B {{ {habit} }}")).unwrap();
    assert_eq!(first(&mut engine), "trimToSize");
    engine.remove_file("B.java");
    assert_eq!(first(&mut engine), "append");
}

#[test]
fn focus_never_repeats_a_call_and_needs_one_to_start_from() {
    let focus = |code, count| calls_with(code, Options { ranker: Ranker::Focus, calls: count, ..Options::default() });
    let list = focus("void f(Connection c) { var ps = c.prepareStatement(\"\"); ps.setString(1, \"\"); $0 }", 3).calls;
    assert_eq!(list.len(), 3);
    assert!(list.iter().all(|call| call.api.starts_with("java.sql.") && !call.api.ends_with("#setString")));
    assert!(focus("void f() { $0 }", 20).notice.is_some());
}
