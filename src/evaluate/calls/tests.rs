//! The protocol on made-up projects.

use super::*;
use crate::dataset::read_focus;

/// A line for each call of one declaration.
fn declaration(name: &str, calls: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    calls.into_iter().map(|call| format!("{name}()#lib/{call}()\n")).collect()
}

/// Thirty projects of six declarations. Each takes six of a topic's eight calls, and is named after the topic.
fn projects() -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut of = |project: usize, place: usize| {
        let topic = ["Read", "Write", "Parse", "Draw", "Sort", "Hash", "Send", "Zip"][random.usize(..8)];
        let mut calls = (0..8).map(|call| format!("{topic}/step{call}")).collect_vec();
        random.shuffle(&mut calls);
        declaration(&format!("app{project}/Main/do{topic}{place}"), &calls[..6])
    };
    (0..30).map(|project| (0..6).map(|place| of(project, place)).collect()).collect()
}

fn corpus(projects: &[String]) -> Corpus {
    let mut builder = CorpusBuilder::default();
    projects.iter().for_each(|text| builder.push(&read_focus(text).unwrap()));
    builder.finish()
}

fn options(ranker: Ranker) -> Options {
    Options { ranker, neighbours: 4, lengths: vec![1, 5], leave_one_out: false, development: false }
}

/// What each ranker answers to project 0 in C1.1, and the scores of `best` to the last bit.
fn answers(projects: &[String]) -> (Vec<Vec<Name>>, Vec<(Name, f32)>) {
    let corpus = corpus(projects);
    let lexicon = Lexicon::new(&corpus.names);
    let weights = fit(&corpus, &lexicon, 0);
    let project = TestProject::new(&corpus, 0);
    let query = &project.cases()[0].query;
    let mut scores = Vec::new();
    let lists = [Ranker::Best, Ranker::Focus, Ranker::Popularity].map(|ranker| {
        let options = Options { lengths: vec![1000], ..options(ranker) };
        let weights = (ranker == Ranker::Best).then_some((&lexicon, &weights));
        let round = Round::new(&corpus, &options, protocol::fold(0, projects.len()), weights);
        if let Method::Best(weights, background) = &round.method {
            scores = weights.rank(background, query);
        }
        round.recommend(query)
    });
    (lists.into(), scores)
}

#[test]
fn the_hidden_answer_cannot_change_what_a_ranker_sees() {
    let mut projects = projects();
    let context = declaration("app/Main/first", (0..5).map(|call| format!("Read/step{call}")));
    let project = |hidden: [&str; 4]| {
        let later = ["app/Main/third", "app/Main/fourth"].map(|name| declaration(name, ["A/a"].iter().chain(&hidden)));
        context.clone() + &declaration("app/Main/doZip", ["Zip/step0"].iter().chain(&hidden)) + &later.concat()
    };
    projects[0] = project(["Zip/step1", "Zip/step2", "Zip/step3", "Zip/step4"]);
    let before = answers(&projects);
    assert!(before.0.iter().all(|list| list.len() > 3));

    // `Zip/Zip` is a name that `best` guesses, and the others shift every id. Project 1 is in the tested fold too.
    projects[0] = project(["Aa/unseen", "Zip/Zip", "Draw/step3", "Zz/unseen"]);
    projects[1] = projects[0].clone();
    assert_eq!(answers(&projects), before);

    let changed = projects[0].clone();
    projects[10..].fill(changed);
    let after_training_changed = answers(&projects);
    assert!(after_training_changed.0.iter().zip(&before.0).all(|(after, before)| after != before));
}

#[test]
fn folds_are_tenths_of_the_list() {
    for count in [2, 10, 23, 200] {
        let folds = (0..FOLDS).flat_map(|fold| protocol::fold(fold, count).map(move |project| (project, fold)));
        assert_eq!(folds.collect_vec(), (0..count).map(|project| (project, 10 * project / count)).collect_vec());
    }
}

#[test]
fn cases_follow_the_paper_and_development_cases_avoid_them() {
    let long = |name| declaration(name, ["f", "f", "e", "d", "c", "b", "a"]);
    let corpus =
        corpus(&[declaration("short", ["a", "b", "c", "d", "d"]) + &["p", "q", "r", "s", "t"].map(long).concat()]);
    let project = TestProject::new(&corpus, 0);
    let letters =
        |ids: &[ApiId]| ids.iter().map(|&id| corpus.names[id as usize].replace("lib/", "").replace("()", "")).join("");
    let describe = |case: &Case| {
        let Query { name, calls, context } = &case.query;
        let context = letters(&context.iter().map(|declaration| declaration.name).collect_vec());
        format!("{context}|{}|{}|{}", letters(&[*name]), letters(calls), letters(case.truth()))
    };
    let cases = project.cases().iter().map(describe).collect_vec();
    assert_eq!(cases, ["p|q|f|edcba", "p|q|cdef|ba", "pqrs|t|f|edcba", "pqrs|t|cdef|ba"]);
    assert_eq!(letters(&project.development_cases().iter().map(|case| case.query.name).collect_vec()), "ppsrsr");
}

#[test]
fn rates_clones_and_distances_are_as_computed_step_by_step() {
    // The first two are clones. The third shares the query and one true call of five with them. The fourth has no query.
    let projects = [("f", "abcde"), ("f", "abcde"), ("g", "abwxyz"), ("h", "q")];
    let corpus = corpus(&projects.map(|(name, calls)| declaration(name, calls.chars())));
    let report = evaluate(&corpus, &options(Ranker::Focus), || ()).unwrap();
    let Results { all, no_clone, .. } = &report["C1.1"];
    assert_eq!((all.queries, all.success[&1], no_clone.queries), (3, 100.0, 1));
    assert_eq!((no_clone.precision[&5], no_clone.recall[&5], all.precision[&5]), (20.0, 20.0, 60.0));
    // Each query with its five recommendations is most like the other body, and `abcde` is four edits from `abwxyz`.
    assert_eq!(report["C1.2"].levenshtein, Some(Spread { mean: 4.0, median: 4.0 }));

    let picture = plot(&report);
    let picture = roxmltree::Document::parse(&picture).unwrap();
    assert_eq!(picture.descendants().filter(|node| node.has_tag_name("circle")).count(), 4 * 2);
}

#[test]
fn leaving_one_out_trains_on_the_rest_of_its_fold() {
    let mut projects = projects();
    projects[1] = projects[0].clone();
    let without_clone = |leave_one_out| {
        let report = evaluate(&corpus(&projects), &Options { leave_one_out, ..options(Ranker::Focus) }, || ());
        report.unwrap()["C2.1"].no_clone.queries
    };
    assert_eq!((without_clone(false), without_clone(true)), (30, 28));
}

#[test]
fn best_learns_what_goes_together() {
    let corpus = corpus(&projects()[..12]);
    let precision = |ranker| evaluate(&corpus, &options(ranker), || ()).unwrap()["C2.1"].all.precision[&5];
    let (best, popularity) = (precision(Ranker::Best), precision(Ranker::Popularity));
    assert!(best > 50.0 && popularity < 25.0, "{best} and {popularity}");
}

#[test]
fn data_without_a_query_is_refused() {
    let corpus = corpus(&[declaration("f", ["a", "b"]), String::new()]);
    assert_eq!(evaluate(&corpus, &options(Ranker::Best), || ()), Err(NoQueries));
}
