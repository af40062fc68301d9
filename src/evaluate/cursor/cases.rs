//! Cursors in finished code, and the text that a programmer would have had at each.

use std::ops::Range;

use itertools::Itertools;

use crate::answer::Place;
use crate::extract::{Method, Use};
use crate::java::lexer;
use crate::text::Utf16;

/// A cursor, and what was written next.
#[derive(Debug, Clone)]
pub struct Case {
    /// The file.
    pub file: String,
    /// After a dot, at the start of a statement, or at the start of a value.
    pub place: Place,
    /// The method around the cursor.
    pub method: Range<Utf16>,
    /// The cursor.
    pub cursor: Utf16,
    /// The API that came next. For a statement, after any call to the project's own code that came before it.
    pub truth: Vec<String>,
}

impl Case {
    /// The cases of a project's methods, in the order of the methods.
    pub fn all(methods: &[Method]) -> Vec<Self> {
        let of_method = |method: &Method| {
            let case = |place, cursor, uses: &[&Use]| Self {
                file: method.file.clone(),
                place,
                method: method.start..method.end,
                cursor,
                truth: uses.iter().map(|usage| usage.api.clone()).collect(),
            };
            let uses = method.calls.iter().chain(&method.fields).sorted_by_key(|usage| usage.at).collect_vec();
            let dots = uses
                .iter()
                .filter(|usage| usage.receiver.is_some())
                .map(|usage| case(Place::Member, usage.at, &[usage]));
            let statements =
                method.calls.iter().into_group_map_by(|call| call.statement).into_iter().sorted_by_key(|(at, _)| *at);
            let lines = statements.map(|(at, calls)| {
                let (own, api) = (calls.first().filter(|call| call.is_own), calls.iter().find(|call| !call.is_own));
                case(Place::Statement, at, &own.into_iter().chain(api).copied().collect_vec())
            });
            let values = method.calls.iter().filter(|call| call.chain > call.statement).unique_by(|call| call.chain);
            dots.chain(lines).chain(values.map(|call| case(Place::Expression, call.chain, &[call]))).collect_vec()
        };
        methods.iter().flat_map(of_method).filter(|case| case.method.contains(&case.cursor)).collect()
    }

    /// `text` without what follows the cursor in its method, and with the open brackets closed.
    pub fn cut(&self, text: &str) -> String {
        let [start, cursor, end] = [self.method.start, self.cursor, self.method.end].map(|offset| offset.to_byte(text));
        let typed = &text[start..cursor];
        let mut closers = Vec::new();
        for token in lexer::tokens(typed) {
            match token.text(typed) {
                "(" => closers.push(")"),
                "[" => closers.push("]"),
                "{" => closers.push("\n}"),
                ")" | "]" | "}" => drop(closers.pop()),
                _ => {}
            }
        }
        [&text[..cursor]].into_iter().chain(closers.into_iter().rev()).chain([&text[end..]]).collect()
    }
}

/// At most `count` of `cases` for each kind of place, drawn with a fixed seed and kept in order.
pub fn sample(cases: Vec<Case>, count: impl Fn(Place) -> usize) -> Vec<Case> {
    let mut order = (0..cases.len()).collect_vec();
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let by_place = order.into_iter().into_group_map_by(|&index| cases[index].place);
    let kept = by_place.into_iter().flat_map(|(place, order)| order.into_iter().take(count(place)));
    kept.sorted().map(|index| cases[index].clone()).collect()
}
