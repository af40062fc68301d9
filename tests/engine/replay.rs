//! The evaluation at a cursor hides what it asks for.

use nextcall::answer::{Options, Place};
use nextcall::evaluate::cursor::{Case, Replay, Surroundings};
use nextcall::extract;
use nextcall::java::Project;

use crate::support::INDEX;

#[test]
fn changing_the_hidden_answer_cannot_change_the_list() {
    let outcome = |hidden: &str, place| {
        let text = format!(
            "class A {{ void f(StringBuilder b) {{ b.setLength(0); if (true) {{ b.{hidden}; b.{hidden}; }} }} void g() {{}} }}"
        );
        let project: Project = [("A.java", text.clone())].into_iter().collect();
        let cases = Case::all(&extract::methods(&INDEX.reader(), &project, false));
        let case = cases.into_iter().filter(|case| case.place == place).nth(1).unwrap();
        let shown = case.cut(&text);
        let outcome = Replay::new(INDEX.clone(), None, &project, Surroundings::Project)
            .unwrap()
            .outcome(case, &Options::default())
            .unwrap();
        (shown, outcome.first, outcome.case.truth)
    };
    for place in [Place::Member, Place::Statement] {
        let (first, second) = (outcome("reverse()", place), outcome("trimToSize()", place));
        assert!(first.1.is_some() && first.2 != second.2);
        assert_eq!((first.0, first.1), (second.0, second.1));
    }
}
