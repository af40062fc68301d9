//! Finds code that must not be published, and code that should not be copied.

use std::ops::Range;

use crate::java::facts::Declaration;
use crate::java::lexer::Kind;
use crate::java::{At, Source};
use crate::text::words;

/// Whether some string among `tokens` looks like a key, a token or a password.
pub fn holds_secret(source: &Source, tokens: Range<At>) -> bool {
    tokens.filter(|&at| source.kind(at) == Kind::String).any(|at| {
        let value = source.word(at).trim_matches('"');
        is_credential(value) || is_named_secret(source, at) && could_be_secret(value)
    })
}

/// Whether a method disables TLS checks, uses ECB or a broken cipher, or concatenates a variable into SQL.
pub fn is_insecure(source: &Source, declaration: &Declaration) -> bool {
    let tokens = declaration.tokens.clone();
    let mentions = |name: &str| tokens.clone().any(|at| source.word(at) == name);
    let uses_cipher = mentions("Cipher");
    tokens.clone().any(|at| match source.kind(at) {
        Kind::Name => trusts_everyone(source.word(at)),
        Kind::String => {
            let value = source.word(at).trim_matches('"').trim().to_ascii_uppercase();
            is_broken_cipher(&value, uses_cipher) || is_sql(&value) && is_extended(source, at..tokens.end)
        }
        _ => false,
    })
}

fn trusts_everyone(name: &str) -> bool {
    let lower = name.to_ascii_lowercase().replace('_', "");
    let parts = ["trustall", "allowall", "noophostname", "trustselfsigned", "insecuretrust", "desede", "deskeyspec"];
    parts.iter().any(|part| lower.contains(part))
        || lower.ends_with("hostnameverifier")
        || matches!(name, "checkServerTrusted" | "X509TrustManager" | "X509ExtendedTrustManager" | "TrustStrategy")
}

/// A block cipher with no mode means ECB. For RSA, "ECB" is only a placeholder.
fn is_broken_cipher(value: &str, uses_cipher: bool) -> bool {
    let algorithm = value.split('/').next().unwrap_or_default();
    matches!(algorithm, "DES" | "DESEDE" | "TRIPLEDES" | "RC2" | "RC4")
        || value.starts_with("PBEWITH") && value.ends_with("DES")
        || value.contains("/ECB") && algorithm != "RSA"
        || uses_cipher && matches!(value, "AES" | "BLOWFISH") && !value.contains('/')
}

fn is_sql(value: &str) -> bool {
    let starts = [
        "SELECT ",
        "INSERT INTO",
        "UPDATE ",
        "DELETE FROM",
        "MERGE INTO",
        "DROP TABLE",
        "CREATE TABLE",
        "ALTER TABLE",
        "TRUNCATE ",
        "WHERE ",
        "FROM ",
    ];
    let parts = [" WHERE ", " VALUES", " ORDER BY"];
    starts.iter().any(|start| value.starts_with(start) || value == start.trim_end())
        || parts.iter().any(|part| value.contains(part))
}

/// Whether the string at the start of `tokens` is joined with something other than a literal, or is a format.
fn is_extended(source: &Source, tokens: Range<At>) -> bool {
    let joins = |at| matches!(source.word(at), "+" | "+=") && source.kind(at + 1) != Kind::String;
    let appends = |at| matches!(source.word(at), "append" | "concat") && source.kind(at + 2) != Kind::String;
    let is_format = |at| source.kind(at) == Kind::String && source.word(at).contains("%s");
    source.word_before(tokens.start, 1) == "+" && source.kind(tokens.start.wrapping_sub(2)) != Kind::String
        || tokens.clone().take_while(|&at| source.word(at) != ";").any(|at| joins(at) || is_format(at))
        || tokens.clone().any(|at| appends(at) || source.word(at) == "+=" && source.kind(at + 1) == Kind::String)
}

/// The forms that providers give their keys, a private key, or a password inside an address.
fn is_credential(value: &str) -> bool {
    const PREFIXES: [&str; 12] =
        ["AKIA", "ASIA", "AIza", "ghp_", "gho_", "github_pat_", "glpat-", "sk-", "sk_live_", "xoxb-", "xoxp-", "eyJ"];
    let is_key_part = |character: char| character.is_ascii_alphanumeric() || "-_./+".contains(character);
    let has_password = |address: &str| {
        address
            .split(['/', ' '])
            .next()
            .and_then(|host| host.split_once('@')?.0.split_once(':'))
            .is_some_and(|(_, password)| could_be_secret(password))
    };
    value.contains("PRIVATE KEY-----") && value.len() > 64
        || value
            .split(|character| !is_key_part(character))
            .any(|part| part.len() >= 20 && (PREFIXES.iter().any(|prefix| part.starts_with(prefix)) || is_random(part)))
        || value.split("://").skip(1).any(has_password)
        || value
            .to_ascii_lowercase()
            .split("password=")
            .skip(1)
            .any(|rest| could_be_secret(rest.split([';', '&']).next().unwrap_or("")))
}

/// Keys change between letters of either case and digits far more often than words do.
fn is_random(part: &str) -> bool {
    let class = |byte: u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let changes = part.as_bytes().windows(2).filter(|pair| class(pair[0]) != class(pair[1])).count();
    part.len() >= 28 && changes * 5 > part.len() * 2 && part.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether the string at `at` is assigned to, passed as or paired with something called a password or the like.
fn is_named_secret(source: &Source, at: At) -> bool {
    let names_secret = |text: &str| {
        let words: Vec<_> = words(text).collect();
        matches!(
            words.iter().map(|word| word.as_str()).collect::<Vec<_>>()[..],
            [.., "password" | "passwd" | "pwd" | "pass" | "passphrase" | "secret" | "apikey" | "credentials"]
                | [.., "api" | "secret" | "access" | "private", "key"]
                | [.., "api" | "auth" | "access" | "bearer", "token"]
        )
    };
    let is_last_of_login = source.word(at + 1) == ")"
        && source.word_before(at, 1) == ","
        && (2..12).any(|distance| {
            matches!(source.word_before(at, distance), "getConnection" | "PasswordAuthentication" | "login")
        });
    is_last_of_login || matches!(source.word_before(at, 1), "=" | "(" | ",") && names_secret(source.word_before(at, 2))
}

/// Empty strings, sentences, placeholders and the names of settings are no secrets.
fn could_be_secret(value: &str) -> bool {
    let is_setting = value.to_ascii_lowercase().ends_with("password") || value.contains(['{', '%', '<']);
    value.len() >= 4 && !value.contains(char::is_whitespace) && !is_setting && !value.starts_with("**")
}
