//! What the editor says that it can do.

use serde_json::Value;

use super::markup::Format;
use super::positions::Encoding;

pub struct Client {
    pub encoding: Encoding,
    pub expands_snippets: bool,
    /// Whether it indents the later lines of a plain completion by itself.
    pub indents_plain_text: bool,
    pub shows_label_details: bool,
    pub knows_deprecation_tag: bool,
    pub documentation_format: Format,
    pub hover_format: Format,
    pub watches_files: bool,
    pub shows_documents: bool,
}

impl Client {
    /// Looks up only what matters to us, so a capability of another shape or a later version does no harm.
    pub fn with(capabilities: &Value) -> Self {
        let completion = &capabilities["textDocument"]["completion"];
        let item = &completion["completionItem"];
        Self {
            encoding: first_known(&capabilities["general"]["positionEncodings"]),
            expands_snippets: item["snippetSupport"] == true,
            indents_plain_text: completion["insertTextMode"] == 2,
            shows_label_details: item["labelDetailsSupport"] == true,
            knows_deprecation_tag: item["tagSupport"]["valueSet"].is_array(),
            documentation_format: first_known(&item["documentationFormat"]),
            hover_format: first_known(&capabilities["textDocument"]["hover"]["contentFormat"]),
            watches_files: capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true,
            shows_documents: capabilities["window"]["showDocument"]["support"] == true,
        }
    }
}

fn first_known<T: serde::de::DeserializeOwned + Default>(preferences: &Value) -> T {
    preferences.as_array().into_iter().flatten().find_map(|name| T::deserialize(name).ok()).unwrap_or_default()
}
