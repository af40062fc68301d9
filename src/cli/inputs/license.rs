//! Recognises licences by their names and texts, and knows which are permissive.

use itertools::Itertools;
use nextcall::text::decode;

use super::pom::Pom;
use super::store::{Entry, Kind};

pub const UNKNOWN: &str = "unknown";

/// The licences that ask for no more than credit.
const PERMISSIVE: [&str; 17] = [
    "0BSD",
    "Apache-1.1",
    "Apache-2.0",
    "BSD",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "ECL-2.0",
    "ISC",
    "MIT",
    "MIT-0",
    "PostgreSQL",
    "public-domain",
    "Unlicense",
    "UPL-1.0",
    "Zlib",
];

/// Each family of licences, and the phrases that show it, as [`plain_words`] spells them.
const FAMILIES: [(&str, &[&str]); 20] = [
    ("Apache", &["apache license", "apache licence", "apache software license", "apache 2", "apache v2", "asl 2"]),
    ("Apache", &["apache org licenses", "apache public license"]),
    ("MIT", &["mit license", "mit licence", "license mit", "licenses mit", "identifier mit", "mit style license"]),
    ("MIT", &["permission is hereby granted free of charge to any person obtaining a copy of this software"]),
    ("BSD", &["bsd", "redistribution and use in source and binary forms"]),
    ("EDL", &["eclipse distribution license", "edl"]),
    ("ISC", &["isc license", "identifier isc", "distribute this software for any purpose with or without fee"]),
    ("BSL-1.0", &["boost software license"]),
    ("CC0-1.0", &["cc0"]),
    ("ECL-2.0", &["educational community license"]),
    ("Unlicense", &["unlicense", "this is free and unencumbered software"]),
    ("UPL-1.0", &["universal permissive license"]),
    ("public-domain", &["public domain"]),
    ("AGPL", &["affero general public license", "agpl", "agplv3"]),
    ("LGPL", &["lesser general public", "library general public license", "lgpl", "lgplv2", "lgplv3"]),
    ("GPL", &["gnu general public", "gnu public license", "gpl", "gpl2", "gplv2", "gplv3"]),
    ("EPL", &["eclipse public license", "epl"]),
    ("MPL", &["mozilla public license", "mpl"]),
    ("CDDL", &["common development and distribution license", "cddl"]),
    ("CPL", &["common public license"]),
];

/// Terms that forbid reuse even where the text names a permissive licence too.
const RESTRICTIONS: [&str; 8] = [
    "commons clause",
    "business source license",
    "functional source license",
    "server side public license",
    "elastic license",
    "proprietary confidential",
    "proprietary and confidential",
    "confidential and proprietary",
];

pub fn is_permissive(license: &str) -> bool {
    PERMISSIVE.iter().any(|known| known.eq_ignore_ascii_case(license))
}

/// The licence of a POM. Where it offers several, Maven's rule is that the user picks one.
pub fn of_pom(pom: &Pom) -> Option<String> {
    let known = pom.licenses.iter().map(|(name, address)| {
        let mut found = mentioned(&format!("{name} license {address}")).into_iter();
        found.next().unwrap_or_else(|| UNKNOWN.to_owned())
    });
    known.find_or_first(|license| is_permissive(license))
}

/// The licence that a project's own files give. Those nearest its top decide, and a licence's text comes before a POM.
pub fn of_files(files: &[Entry]) -> Option<String> {
    let is_pom = |entry: &Entry| Kind::of(&entry.path) == Some(Kind::Pom);
    let candidates = files.iter().filter(|entry| !entry.path.to_ascii_lowercase().contains("notice"));
    // A name such as `LICENSE-asm` is longer than the name of the project's own licence.
    let rank = |entry: &&Entry| (entry.path.matches('/').count(), is_pom(entry), entry.path.len());
    let first = candidates.min_by_key(rank)?;
    let text = decode(&first.bytes);
    if is_pom(first) { of_pom(&Pom::parse(&text).ok()?) } else { mentioned(&text).into_iter().next() }
}

/// Whether a file's header offers it only under restrictive licences, none of them the artifact's own.
pub fn restricts(header: &str, artifact_license: &str) -> bool {
    let family = |license: &str| license.split('-').next().unwrap_or_default().to_ascii_uppercase();
    let offered = mentioned(header);
    !offered.is_empty()
        && !offered.iter().any(|license| is_permissive(license) || family(license) == family(artifact_license))
}

/// The licences that `text` names, in its order.
pub fn mentioned(text: &str) -> Vec<String> {
    let words = plain_words(text);
    let find = |phrase: &str| {
        let is_whole = |&at: &usize| words[..at].ends_with(' ') && words[at + phrase.len()..].starts_with(' ');
        memchr::memmem::find_iter(words.as_bytes(), phrase).find(is_whole)
    };
    if RESTRICTIONS.iter().any(|phrase| find(phrase).is_some()) {
        return vec!["proprietary".to_owned()];
    }
    let first_place = |phrases: &[&str]| phrases.iter().filter_map(|phrase| find(phrase)).min();
    let places = FAMILIES.iter().filter_map(|(family, phrases)| Some((first_place(phrases)?, family)));
    places.sorted().map(|(at, family)| identifier(family, &words, at)).collect()
}

/// The words and numbers of `text` in lower case, with one space before, between and after them.
pub fn plain_words(text: &str) -> String {
    let mut words = String::from(" ");
    for word in text.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        words.push_str(word);
        words.push(' ');
    }
    words.make_ascii_lowercase();
    words
}

/// Tells the members of a family apart, which `words` name at `at`.
fn identifier(family: &str, words: &str, at: usize) -> String {
    let has_any = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    let numbers = words[at..].split(' ').take(12).map(|word| word.trim_start_matches(char::is_alphabetic));
    let mut digits = numbers.skip_while(|number| number.len() != 1);
    let version = digits.next().map(|major| format!("{major}.{}", digits.next().filter(|&d| d == "1").unwrap_or("0")));
    match (family, version) {
        ("BSD", _) if has_any(&[" all advertising materials ", " 4 clause "]) => "BSD-4-Clause".to_owned(),
        ("BSD", _) if has_any(&[" endorse ", " 3 clause ", " bsd 3 ", " new bsd ", " revised bsd "]) => {
            "BSD-3-Clause".to_owned()
        }
        ("BSD", _) if has_any(&[" binary forms ", " 2 clause ", " bsd 2 ", " simplified "]) => {
            "BSD-2-Clause".to_owned()
        }
        ("EDL", _) => "BSD-3-Clause".to_owned(),
        ("Apache", Some(version)) if version == "1.1" => "Apache-1.1".to_owned(),
        ("Apache", _) => "Apache-2.0".to_owned(),
        ("AGPL" | "LGPL" | "GPL" | "EPL" | "MPL", Some(version)) => format!("{family}-{version}"),
        // These two never had a second version, so a higher number belongs to the next licence in the text.
        ("CDDL" | "CPL", Some(version)) if version.starts_with('1') => format!("{family}-{version}"),
        _ => family.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_names(names: &[&str]) -> String {
        let licenses = names.iter().map(|name| (name.to_string(), String::new())).collect();
        of_pom(&Pom { licenses, ..Pom::default() }).unwrap()
    }

    #[test]
    fn names_become_identifiers() {
        for (name, expected) in [
            ("The Apache Software License, Version 2.0", "Apache-2.0"),
            ("ASL 2.0", "Apache-2.0"),
            ("MIT", "MIT"),
            ("The New BSD License", "BSD-3-Clause"),
            ("BSD", "BSD"),
            ("GNU Lesser General Public License Version 2.1, February 1999", "LGPL-2.1"),
            ("GPLv3", "GPL-3.0"),
            ("CDDL + GPLv2 with classpath exception", "CDDL"),
            ("Eclipse Public License - v 2.0", "EPL-2.0"),
            ("Apache 2.0 with Commons Clause", "proprietary"),
            ("Submit Corp. terms", "unknown"),
        ] {
            assert_eq!(of_names(&[name]), expected, "{name}");
        }
    }

    #[test]
    fn a_choice_of_licences_takes_the_permissive_one() {
        assert_eq!(of_names(&["EPL 2.0", "Eclipse Distribution License v. 1.0"]), "BSD-3-Clause");
        assert_eq!(of_names(&["EPL 2.0", "GPL2 w/ CPE"]), "EPL-2.0");
    }

    #[test]
    fn a_header_restricts_only_when_it_offers_nothing_else() {
        let lesser = "/* Free under the terms of the GNU Lesser\n * General Public License. */";
        assert!(restricts(lesser, "Apache-2.0"));
        assert!(!restricts(lesser, "LGPL-2.1"));
        assert!(!restricts("// SPDX-License-Identifier: EPL-2.0 OR Apache-2.0", "Apache-2.0"));
        assert!(!restricts("// Copyright 2020 Example", "MIT"));
    }
}
