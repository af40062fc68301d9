//! Gathers the licence texts and copyright lines that go with an artifact's examples.

use itertools::Itertools;
use nextcall::text::decode;

use super::artifact::Source;
use super::pom::Pom;
use super::store::Entry;
use super::{license, sift};

/// A text to publish beside the examples.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    /// The path of its file, or a few words on where it comes from.
    pub title: String,
    pub text: String,
}

/// The artifact's licence and notice files, and what its headers and POM add to them.
pub fn gather(files: &[Entry], sources: &[Source], license: &str, pom: &Pom) -> Vec<Notice> {
    let notice = |title: &str, text: &str| Notice { title: title.to_owned(), text: text.trim_end().lines().join("\n") };
    let mut notices = files.iter().map(|file| notice(&file.path, &decode(&file.bytes))).collect_vec();
    let quoted = sources.iter().filter(|source| source.quotable);
    let headers = quoted.map(|source| without_comment_marks(&sift::header(&source.text))).counts();
    let commonest_first = headers.iter().sorted_by(|left, right| right.1.cmp(left.1).then(left.0.cmp(right.0)));

    // One header is enough for each licence that no file spells out, such as that of a class taken from elsewhere.
    let first_mentioned = |text: &str| license::mentioned(text).into_iter().next();
    let mut covered = notices.iter().filter_map(|notice| first_mentioned(&notice.text)).collect_vec();
    if covered.is_empty() && license != license::UNKNOWN {
        notices.push(notice("Licence", &summary(license, pom)));
        notices.extend(spdx::license_id(license).map(|id| notice("Standard text of the licence", id.text())));
    }
    for (header, _) in commonest_first {
        if let Some(named) = first_mentioned(header).filter(|named| !covered.contains(named)) {
            notices.push(notice(&format!("Source header ({named})"), header));
            covered.push(named);
        }
    }
    let copyrights = headers.keys().flat_map(|header| header.lines()).filter(|line| is_copyright(line));
    notices.push(notice("Copyright lines of the sources", &copyrights.sorted().dedup().join("\n")));
    notices.into_iter().filter(|notice| !notice.text.is_empty()).unique_by(|notice| notice.text.clone()).collect()
}

fn summary(license: &str, pom: &Pom) -> String {
    let is_identifier = license::is_permissive(license) && !matches!(license, "BSD" | "public-domain");
    let standard =
        if is_identifier { format!("{license} https://spdx.org/licenses/{license}.html") } else { license.into() };
    let declared = pom.licenses.iter().map(|(name, address)| format!("Declared as: {name} {address}").trim().into());
    let makers = (!pom.makers.is_empty()).then(|| format!("By {}", pom.makers.iter().unique().join(", ")));
    [standard].into_iter().chain(declared).chain(makers).chain(pom.address.clone()).join("\n")
}

fn without_comment_marks(header: &str) -> String {
    let is_mark = |character: char| matches!(character, '/' | '*') || character.is_whitespace();
    let lines = header.lines().map(|line| line.trim_start_matches(is_mark).trim_end().trim_end_matches("*/"));
    lines.map(|line| line.trim_end_matches(['*', ' '])).join("\n").trim().to_owned()
}

/// The text of a licence speaks of "copyright holders" and "copyright notices" too, but never with a year or a sign.
fn is_copyright(line: &str) -> bool {
    let line = line.to_lowercase();
    let has_year = line.split(|character: char| !character.is_ascii_digit()).any(|number| number.len() == 4);
    let has_sign = line.contains("(c)") || line.contains('©');
    let names_holder = line.starts_with("copyright the ") || line.starts_with("copyright") && line.contains("authors");
    line.contains("copyright") && (has_year || has_sign) || has_sign && has_year || names_holder
}
