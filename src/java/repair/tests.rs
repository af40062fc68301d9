use itertools::Itertools;

use crate::java::source::{CURSOR, Source};

#[track_caller]
fn check(text: &str, expected: &str) {
    let source = Source::new(&text.replace("$0", ""), text.find("$0"));
    let repaired = (0..source.token_count()).map(|at| source.word(at)).join(" ");
    assert_eq!(repaired.replace(&format!("{CURSOR} ( )"), "◊"), expected);
}

#[test]
fn a_dot_does_not_join_the_next_line() {
    check("a.$0\nb.c();", "a . ◊ ; b . c ( ) ;");
    check("a.ha$0lf\n.c();", "a . ◊ . c ( ) ;");
}

#[test]
fn brackets_close() {
    check("while ((e = z.$0", "while ( ( e = z . ◊ ) ) ;");
    check("f(g(a.$0\nh();", "f ( g ( a . ◊ ) ) ; h ( ) ;");
    check("if (a.$0 { b(); }", "if ( a . ◊ ) { b ( ) ; }");
    check("f(x -> { $0", "f ( x -> { ◊ ; } ) ;");
    check("a()); }", "a ( ) ;");
}

#[test]
fn constructs_are_completed() {
    check("try { $0 }", "try { ◊ ; } finally { }");
    check("try (A a = $0", "try ( A a = ◊ ) { }");
    check("do { $0", "do { ◊ ; } while ( $ ) ;");
    check("for (int i = a.$0) {}", "for ( int i = a . ◊ ; ; ) { }");
    check("for (A a : b.$0", "for ( A a : b . ◊ ) ;");
    check("x = a ? b.$0", "x = a ? b . ◊ : $ ;");
}

#[test]
fn forgotten_semicolons_are_added() {
    check("int a = b\nf(1)\nString s\n$0", "int a = b ; f ( 1 ) ; String s ; ◊ ;");
}

#[test]
fn indentation_places_a_missing_brace() {
    check(
        "class A {\n  void f() {\n    if (a) {\n      $0\n  }\n  int g() { }\n}",
        "class A { void f ( ) { if ( a ) { ◊ ; } } int g ( ) { } }",
    );
    check("class A {\nvoid f() {\n$0\npublic int g() { }\n}", "class A { void f ( ) { ◊ ; } public int g ( ) { } }");
}

#[test]
fn no_call_stands_in_text_or_a_declaration() {
    for text in ["// a$0", "f(\"a$0\");", "f(\"a$0", "int $0", "List<A> $0", "import java.$0", "class A { $0 }", "1$0"]
    {
        assert_eq!(Source::new(&text.replace("$0", ""), text.find("$0")).cursor(), None, "{text}");
    }
}

#[test]
fn valid_code_is_left_alone() {
    let text = "@A(1)\nenum E { X(1) { void f() { } }, Y, ; @B\nstatic <T> List<? super T>\ng() { \
        int[] a = { 1, }; Object o = (A)\nb; if (o instanceof A\nc)\nf(); l: for (;;) { } \
        int n = switch (a) { case 1 -> { yield 2; } default -> c ? 1 : 2; }; do { } while (a);\nreturn; } }";
    let source = Source::new(text, None);
    assert!((0..source.token_count()).all(|at| source.is_written(at)));
}
