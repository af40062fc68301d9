//! The classroom file: one HTML page that holds the engine, an abridged index and a course.
//!
//! The page's template has a mark, in whose place go `<script type="text/plain" data-file="NAME">` elements. We choose
//! every name, and every content is Base64, so nothing that a teacher wrote can be read as markup.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::index::{Index, build};
use crate::text::MAX_SOURCE_BYTES;

const MARK: &str = "<!--nextcall-files-->";

/// What a teacher decides.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Course {
    /// The name of the page, and of the project that its examples come from.
    pub title: String,
    /// Code that students get suggestions and examples from.
    pub material: Vec<CourseFile>,
    /// The files that a student starts with.
    pub starters: Vec<CourseFile>,
    /// Nothing newer than this Java release is offered.
    #[serde(default)]
    pub release: Option<u8>,
    /// Leaves out all examples and everything that predicts tokens.
    pub hints_only: bool,
}

/// A Java file of a course.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CourseFile {
    /// Its path within the course.
    pub path: String,
    /// Its text.
    pub text: String,
}

/// A classroom file.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Classroom {
    /// The page.
    pub html: String,
    /// The file and line of each method of the material that was left out for holding a key or a password.
    pub withheld: Vec<(String, u32)>,
}

/// Fills `template` with a course over `index`. `model` holds the token model's weights and its gate.
pub fn write(template: &str, index: &Index, course: &Course, model: [&[u8]; 2]) -> Result<Classroom, Error> {
    let (head, tail) = template.rsplit_once(MARK).ok_or(Error::NotATemplate)?;
    if let Some(file) = course.material.iter().chain(&course.starters).find(|file| file.text.len() > MAX_SOURCE_BYTES) {
        return Err(Error::TooLarge(file.path.clone()));
    }
    let (files, withheld) = if course.material.is_empty() {
        (build::abridge(index, !course.hints_only)?, Vec::new())
    } else {
        let project = course.material.iter().map(|file| (&file.path, file.text.clone())).collect();
        let (layer, withheld) = build::layer_of_sources(index, &course.title, &project)?;
        (build::abridge(&index.with_layer(layer)?, !course.hints_only)?, withheld)
    };

    let mut html = head.to_owned();
    let mut add = |name: &str, bytes: &[u8]| {
        html.extend(["<script type=\"text/plain\" data-file=\"", name, "\">"]);
        STANDARD.encode_string(bytes, &mut html);
        html.push_str("</script>\n");
    };
    add("title", course.title.as_bytes());
    if let Some(release) = course.release {
        add("release", release.to_string().as_bytes());
    }
    for (number, file) in course.starters.iter().enumerate() {
        add(&format!("starter/{number}/path"), file.path.as_bytes());
        add(&format!("starter/{number}/text"), file.text.as_bytes());
    }
    if !course.hints_only {
        add("weights", model[0]);
        add("gate", model[1]);
    }
    files.0.iter().for_each(|(name, bytes)| add(&format!("index/{name}"), bytes));
    Ok(Classroom { html: html + tail, withheld })
}
