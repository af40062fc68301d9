//! FOCUS's equations on a case that is small enough to compute step by step.

use std::f64::consts::LN_2;

use nextcall::Name;
use nextcall::calls::focus::{self, Match, Neighbour};
use nextcall::calls::ratings::{ApiId, Matrix, Ratings, Slice};

/// Each letter is an invocation. The ids run against the alphabet, so a tie that was broken by id would show.
const LETTERS: &str = "zgfedcba";

/// `z` is in all four projects, `a`, `b` and `c` are in two, and the rest in one: IDFs of 0, ln 2 and 2 ln 2.
const CORPUS: [&str; 4] = ["abz ac", "ade bz", "cz f", "gz"];

fn ids(letters: &str) -> Vec<ApiId> {
    letters.chars().map(|letter| LETTERS.find(letter).map_or(ApiId::MAX, |id| id as ApiId)).collect()
}

fn terms(project: &str) -> Vec<(ApiId, u32)> {
    let rows: Vec<_> = project.split(' ').map(ids).collect();
    focus::term_frequencies(rows.iter().map(Vec::as_slice))
}

fn with_corpus(projects: &[&str], check: impl FnOnce(&Matrix)) {
    let names: Vec<Name> = LETTERS.chars().map(|letter| letter.to_string().into()).collect();
    let mut slices = vec![Slice::default(); projects.len()];
    for (slice, project) in slices.iter_mut().zip(projects) {
        project.split(' ').for_each(|row| slice.push(ids(row)));
    }
    check(&Matrix::new(&names, slices.iter().collect()));
}

#[track_caller]
fn assert_close(actual: impl IntoIterator<Item = f64>, expected: &[f64]) {
    let actual: Vec<f64> = actual.into_iter().collect();
    let close = actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12);
    assert!(close, "{actual:?} is not {expected:?}");
}

fn places(matches: &[Match]) -> Vec<(u32, usize)> {
    matches.iter().map(|found| (found.neighbour.project, found.row)).collect()
}

fn letters(matrix: &Matrix, rated: &[(ApiId, f64)]) -> String {
    rated.iter().map(|&(api, _)| matrix.name(api).to_string()).collect()
}

/// In units of ln 2 the active project `bc ab` is (a 1, b 2, c 1). Project 0 is (a 2, b 1, c 1), project 1 is
/// (a 1, b 1, d 2, e 2), project 2 is (c 1, f 2) and project 3 is (g 2).
fn alphas() -> [f64; 3] {
    [5.0 / 6.0, 3.0 / 60f64.sqrt(), 1.0 / 30f64.sqrt()]
}

#[test]
fn equation_1_is_the_cosine_of_tf_idf_vectors() {
    with_corpus(&CORPUS, |matrix| {
        assert_close((0..4).map(|project| matrix.norm(project) / LN_2), &[6.0, 10.0, 5.0, 4.0].map(f64::sqrt));
        let neighbours = focus::nearest_projects(matrix, &terms("bc ab"), 10);
        assert_eq!(neighbours.iter().map(|neighbour| neighbour.project).collect::<Vec<_>>(), [0, 1, 2]);
        assert_close(neighbours.iter().map(|neighbour| neighbour.similarity), &alphas());
        assert_eq!(focus::nearest_projects(matrix, &terms("bcz ab?"), 2), neighbours[..2]);
    });
}

#[test]
fn equation_2_is_the_jaccard_index() {
    with_corpus(&CORPUS, |matrix| {
        let neighbours = focus::nearest_projects(matrix, &terms("bc ab"), 3);
        let matches = focus::nearest_declarations(matrix, &neighbours, &ids("ab"), 6);
        assert_eq!(places(&matches), [(0, 0), (0, 1), (1, 1), (1, 0)]);
        assert_close(matches.iter().map(|found| found.similarity), &[2.0 / 3.0, 1.0 / 3.0, 1.0 / 3.0, 1.0 / 4.0]);
        assert_eq!(focus::nearest_declarations(matrix, &neighbours, &ids("ab"), 2), matches[..2]);

        let with_unknown_call = focus::nearest_declarations(matrix, &neighbours, &ids("ab?"), 1);
        assert_close([with_unknown_call[0].similarity], &[2.0 / 4.0]);
    });
}

#[test]
fn equations_3_and_4_weigh_each_vote_by_both_similarities() {
    with_corpus(&CORPUS, |matrix| {
        let [first, second, _] = alphas();
        let rated = focus::recommend(matrix, &terms("bc ab"), &ids("ab"), 3);
        assert_eq!(letters(matrix, &rated), "zcde");
        let expected = [first * 2.0 / 3.0 + second / 3.0, first / 3.0, second / 4.0, second / 4.0];
        assert_close(rated.iter().map(|&(_, rating)| rating), &expected);

        let neighbours = focus::nearest_projects(matrix, &terms("bc ab"), 3);
        let voters = focus::nearest_declarations(matrix, &neighbours, &ids("ab"), focus::VOTERS);
        assert_eq!(letters(matrix, &focus::rate(matrix, &voters, &[])), "abzcde");
    });
}

#[test]
fn equal_projects_keep_the_order_of_the_list() {
    with_corpus(&["c", "ab", "ab", "ab"], |matrix| {
        let neighbours = focus::nearest_projects(matrix, &terms("a"), 2);
        assert_eq!(neighbours.iter().map(|neighbour| neighbour.project).collect::<Vec<_>>(), [1, 2]);
    });
}

#[test]
fn code_builder_passes_over_rows_without_text() {
    with_corpus(&CORPUS, |matrix| {
        let neighbours = focus::nearest_projects(matrix, &terms("bc ab"), 3);
        assert_eq!(places(&focus::build_code(matrix, &neighbours, &ids("zc"), 2, |_, _| true)), [(2, 0), (0, 1)]);
        let found = focus::build_code(matrix, &neighbours, &ids("zc"), 2, |project, _| project != 2);
        assert_eq!(places(&found), [(0, 1), (1, 1)]);
    });
}

#[test]
fn a_single_project_is_a_neighbour_by_overlap_alone() {
    with_corpus(&["abc ad"], |matrix| {
        assert_eq!(focus::nearest_projects(matrix, &terms("ag"), 4), []);
        let neighbours = focus::nearest_or_overlapping_projects(matrix, &terms("ag"), 4);
        assert_eq!(neighbours, [Neighbour { project: 0, similarity: 0.5 }]);
    });
}
