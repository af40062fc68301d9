//! Any text and any cursor get an answer, and the same one however the text came about.

use nextcall::Engine;
use nextcall::answer::{Options, Place, Request};
use nextcall::java::Source;
use nextcall::text::Utf16;

use crate::support::{INDEX, calls, fuzz_rounds, teaching_files};

fn ask(engine: &mut Engine, text: &str, byte: usize) -> String {
    engine.set_file("Main.java", text.to_owned()).unwrap();
    let request =
        Request { path: "Main.java".to_owned(), cursor: Utf16::from_byte(text, byte), options: Options::default() };
    format!(
        "{:?}",
        (engine.calls(&request).unwrap(), engine.examples(&request).unwrap(), engine.explain(&request).unwrap())
    )
}

fn boundary(random: &mut fastrand::Rng, text: &str) -> usize {
    text.floor_char_boundary(random.usize(..=text.len()))
}

#[test]
fn valid_files_need_no_repair() {
    for text in teaching_files() {
        let source = Source::new(&text, None);
        assert!((0..source.token_count()).all(|at| source.is_written(at)), "{text}");
    }
}

#[test]
fn every_dot_of_every_prefix_is_understood() {
    let mut engine = Engine::new(INDEX.clone());
    let mut random = fastrand::Rng::with_seed(1);
    for text in teaching_files() {
        let project = [("Main.java", text.clone())].into_iter().collect();
        let methods = nextcall::extract::methods(&INDEX.reader(), &project, false);
        let dots = methods.iter().flat_map(|method| &method.calls).filter(|call| call.receiver.is_some());
        for call in random.choose_multiple(dots, 12) {
            let prefix = &text[..call.at.to_byte(&text)];
            engine.set_file("Main.java", prefix.to_owned()).unwrap();
            let options = Options { calls: 1000, ..Options::default() };
            let list = engine.calls(&Request { path: "Main.java".to_owned(), cursor: call.at, options }).unwrap();
            let name = call.api.rsplit('#').next().unwrap();
            assert!(
                list.place == Place::Member && list.calls.iter().any(|offered| offered.label == name),
                "{name} after {prefix}"
            );
        }
    }
}

#[test]
fn an_edited_file_answers_as_a_fresh_one_does() {
    const PIECES: [&str; 24] = [
        "(", ")", "{", "}", "[", "\"", "'", "/*", "//", ".", ";", "\n", "\r", "->", "new ", "class ", "<", "?", "@",
        "🙂", "\\", "import ", "try ", "::",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    let mut kept = Engine::new(INDEX.clone());
    for mut text in teaching_files() {
        for _ in 0..12 {
            let from = boundary(&mut random, &text);
            let to = text.floor_char_boundary(from + random.usize(..30));
            let piece = random.choice(PIECES).unwrap();
            text.replace_range(from..if random.bool() { from } else { to }, piece);
            let cursor = if random.bool() { from + piece.len() } else { boundary(&mut random, &text) };
            assert_eq!(
                ask(&mut kept, &text, cursor),
                ask(&mut Engine::new(INDEX.clone()), &text, cursor),
                "at {cursor} in {text}"
            );
        }
    }
}

#[test]
fn random_tokens_get_an_answer() {
    let words: Vec<&str> = "( ) { } [ ] ; , . :: -> ? : < > = @ * a A String s new class enum record switch case default try catch do for if else \
        import package static return this super instanceof var int 1 \"\" \n".split(' ').collect();
    let mut random = fastrand::Rng::with_seed(3);
    let mut engine = Engine::new(INDEX.clone());
    for _ in 0..fuzz_rounds() {
        let text: String = (0..random.usize(..24)).flat_map(|_| [*random.choice(&words).unwrap(), " "]).collect();
        assert!(ask(&mut engine, &text, boundary(&mut random, &text)).contains("place"));
    }
}

#[test]
fn depth_and_length_cost_one_expression_and_not_the_file() {
    let count = 20_000;
    let monsters = [
        format!("int x = {}1{};", "(".repeat(count), ")".repeat(count)),
        format!("{}{}", "{".repeat(count), "}".repeat(count)),
        format!("String x = \"\"{};", " + \"a\"".repeat(count)),
        format!("new StringBuilder(){};", ".append(1)".repeat(count)),
        format!("{} {{}}", "if (true) {} else ".repeat(count)),
        format!("Object x = {}null;", "a -> ".repeat(count)),
        format!("{}String{} x;", "List<".repeat(200), ">".repeat(200)),
        format!("{}1{};", "f(".repeat(count), ")".repeat(count)),
        "ls /* \n".repeat(count),
    ];
    // The stack of a browser's worker is no larger.
    let run = move || {
        monsters.map(|monster| {
            calls(&format!("class A {{ void f() {{ {monster} }}\n void g(String s) {{ s.tri$0 }} }}")).calls[0]
                .label
                .clone()
        })
    };
    let labels = std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
    assert!(labels.iter().all(|label| label == "trim"), "{labels:?}");
}

#[test]
fn a_file_past_the_limit_is_refused_and_the_old_text_stays() {
    let mut engine = Engine::new(INDEX.clone());
    engine.set_file("A.java", "class A {}".to_owned()).unwrap();
    assert!(engine.set_file("A.java", " ".repeat(3 << 20)).unwrap_err().to_string().contains("2 MB"));
    assert_eq!(engine.text("A.java"), Some("class A {}"));
}
