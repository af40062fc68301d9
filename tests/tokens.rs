//! The built-in token model, through its public entry points.

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use nextcall::tokens::stream::{is_meta, methods, stream};
use nextcall::tokens::{
    Counts, GATE, Generation, GreyText, Line, Model, ModelError, Predictor, Pruning, Reader, Transformer, WEIGHTS,
};

static MODEL: LazyLock<Arc<Model>> = LazyLock::new(Model::built_in);

const BEAN: &str = "\
class Parcel {
    private int zorblWeight;
    private int quuxHeight;
    private int frobDepth;
    private int blipWidth;

    Parcel(int zorblWeight, int quuxHeight, int blipWidth, int frobDepth) {
        this.zorblWeight = zorblWeight;
        this.quuxHeight = quuxHeight;
        this.blipWidth = blipWidth;
        ";

/// A predictor at the `$0` of `text`.
fn at(text: &str) -> Predictor {
    let (before, after) = text.split_once("$0").unwrap();
    let mut predictor = Predictor::new(MODEL.clone());
    predictor.move_to(before, after);
    predictor
}

fn next(text: &str, counts: &[&Counts]) -> Vec<String> {
    at(text).next_tokens(counts).into_iter().map(|token| token.text).collect()
}

fn grey(text: &str, allows: impl FnMut(&str, &str) -> bool) -> Option<GreyText> {
    let mut predictor = at(text);
    Line::new(&predictor, 0.02).run(&mut predictor, &[], allows)
}

fn reader() -> Reader {
    Reader::new(Arc::new(Transformer::from_bytes(WEIGHTS).unwrap()))
}

#[derive(serde::Deserialize)]
struct Reference {
    pieces: Vec<u16>,
    stride: usize,
    logits: Vec<(usize, Vec<f32>)>,
}

fn reference() -> Reference {
    serde_json::from_str(include_str!("../models/tokens-reference.json")).unwrap()
}

#[test]
fn logits_are_those_of_pytorch() {
    let (Reference { pieces, stride, logits }, mut reader) = (reference(), reader());
    for (position, expected) in logits {
        let logits = reader.logits(&pieces[..=position]);
        let errors = logits.iter().step_by(stride).zip_eq(expected).map(|(ours, theirs)| (ours - theirs).abs());
        let worst = errors.fold(0.0, f32::max);
        assert!(worst < 0.02, "at position {position} a logit is off by {worst}");
    }
}

#[test]
fn what_was_read_and_taken_back_leaves_no_trace() {
    let pieces = reference().pieces;
    let (text, mut edited) = (&pieces[..200], reader());
    edited.logits(&[&pieces[..150], &pieces[20..120]].concat());
    assert!(!edited.read_towards(text, 49));
    assert!(edited.read_towards(text, 1));
    assert_eq!(edited.logits(text), reader().logits(text));
    assert_eq!(edited.logits(&text[..90]), reader().logits(&text[..90]));
}

#[test]
fn damaged_models_are_refused_by_cause() {
    let error = |weights: &[u8], gate: &[u8]| Model::from_bytes(weights, gate).err();
    let changed = |at: usize| [&WEIGHTS[..at], &[WEIGHTS[at] ^ 2], &WEIGHTS[at + 1..]].concat();
    assert_eq!(error(b"<html>Not found", GATE), Some(ModelError::NotAModel));
    assert_eq!(error(&changed(4), GATE), Some(ModelError::Version(3)));
    assert_eq!(error(&changed(WEIGHTS.len() / 2), GATE), Some(ModelError::Corrupt));
    assert_eq!(error(&WEIGHTS[..1000], GATE), Some(ModelError::Corrupt));
    assert_eq!(error(WEIGHTS, &GATE[..100]), Some(ModelError::Corrupt));
}

#[test]
fn idioms_and_the_files_own_names_come_first() {
    assert_eq!(next("class A { public static void main(String[] args) { System.out.$0", &[])[0], "println");
    assert_eq!(next("for (int i = $0", &[])[0], "0");
    assert_eq!(next(&format!("{BEAN}this.frobDepth = $0"), &[])[0], "frobDepth");
}

#[test]
fn names_below_the_cursor_are_known() {
    assert_eq!(next("class A { void f() { wib$0 } void wibbleAll() {} }", &[])[0], "wibbleAll");
}

#[test]
fn probabilities_are_ordered_and_no_token_is_meta() {
    let tokens = at("void f() { System.out.println($0").next_tokens(&[]);
    assert!(tokens.len() >= 10 && tokens.is_sorted_by(|a, b| a.probability >= b.probability));
    assert!(tokens.iter().map(|token| token.probability).sum::<f32>() < 1.0);
    assert!(!tokens.iter().any(|token| is_meta(&token.text)));
}

#[test]
fn a_half_typed_name_is_honoured() {
    let tokens = next("boolean isEmpty() { if (size > 0) { return fa$0", &[]);
    assert_eq!(tokens[0], "false");
    assert!(tokens.iter().all(|token| token.starts_with("fa")), "{tokens:?}");
    assert_eq!(next("int größe = 0; return grö$0", &[])[0], "größe");
}

#[test]
fn counts_teach_new_names_without_training() {
    let layer = |text: &str| Counts::new(&vec![stream(text); 5], Pruning::NONE);
    let (first, second) = (layer("void f() { Robot.turnLeftTwice(); }"), layer("void f() { Robot.pickBeeper(); }"));
    let text = "void f() { Robot.$0";
    assert!(!next(text, &[]).contains(&"turnLeftTwice".to_owned()));
    assert_eq!(next(text, &[&first, &second])[..2].iter().sorted().collect_vec(), ["pickBeeper", "turnLeftTwice"]);
}

#[test]
fn nothing_is_offered_in_comments_and_literals() {
    for text in ["int x; // the $0", "f(\"a $0", "f(\"a$0\");", "/* a\n b $0 */", "/* a $0", "s = \"\"\"\n a $0\"\"\";"]
    {
        assert_eq!(next(text, &[]), [""; 0], "{text}");
    }
    assert!(!next("int x; // done\n$0", &[]).is_empty());
}

#[test]
fn grey_text_finishes_the_line() {
    let text = |typed: &str| grey(&format!("{BEAN}{typed}"), |_, _| true).map(|grey| grey.text);
    assert_eq!(text("this.fro$0\n}").as_deref(), Some("bDepth = frobDepth;"));
    assert_eq!(text("this.frobDepth =$0").as_deref(), Some(" frobDepth;"));
    assert_eq!(text("this.frobDepth = $0").as_deref(), Some("frobDepth;"));
    assert_eq!(text("this.frobDepth = $0 1;"), None);
    assert_eq!(text("this.frobDepth = frobDepth;$0"), None);
}

#[test]
fn grey_text_obeys_a_veto() {
    let mut asked = Vec::new();
    let offer = grey(&format!("{BEAN}this.fro$0"), |before, token| {
        asked.push(format!("{before}|{token}"));
        !(before.ends_with("= ") && token == "frobDepth")
    });
    assert_eq!(asked[..3], ["|frobDepth", "frobDepth |=", "frobDepth = |frobDepth"]);
    assert!(offer.is_none_or(|offer| offer.tokens[2] != "frobDepth"));
}

#[test]
fn generation_is_seeded_and_ends_with_the_method() {
    let typed = "class A { int n; public String toString() { StringBuilder text = ne";
    let generate = |seed| {
        let mut predictor = at(&format!("{typed}$0"));
        Generation::new(&predictor, seed).run(&mut predictor)
    };
    let generated = [0, 0, 1, 2, 3].map(generate);
    assert_eq!(generated[0], generated[1]);
    assert!(!generated.iter().all_equal());
    let method = generated.iter().find(|method| method.is_complete).unwrap();
    assert!(method.code.starts_with("public String toString() {\n    StringBuilder text = new "), "{}", method.code);
    assert_eq!(stream(&method.code), method.tokens);
    let file = stream(&format!("{typed}{}", method.continuation));
    assert_eq!(methods(&file).closed.iter().map(|range| &file[range.clone()]).collect_vec(), [&method.tokens]);
}

#[test]
fn odd_text_is_survived() {
    let blob = "x".repeat(5000);
    for text in ["", "\u{FEFF}", "}}}))) 🙂 #", "名前.名", &blob, "<soc> <num_val>", "a\r\n\tb\r"] {
        let mut predictor = at(&format!("{text}$0"));
        assert!(predictor.next_tokens(&[]).iter().all(|token| (0.0..=1.0).contains(&token.probability)), "{text}");
        Line::new(&predictor, 0.0).run(&mut predictor, &[], |_, _| true);
    }
}
