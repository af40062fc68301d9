//! The engine's calls as a completion list that editors leave in the engine's order.

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemLabelDetails, CompletionItemTag, CompletionList, Documentation,
    InsertTextFormat, Range, TextEdit,
};
use nextcall::answer::{Call, CallList, Span};

use super::client::Client;
use super::positions::line_around;

pub fn list(client: &Client, text: &str, list: &CallList) -> CompletionList {
    let (from, to) = (list.replace.from.to_byte(text), list.replace.to.to_byte(text));
    let line = &text[line_around(text, from)];
    let site = Site {
        client,
        text,
        range: client.encoding.range(text, list.replace),
        typed: &text[from..to],
        indent: &line[..line.len() - line.trim_start().len()],
    };
    let digits = list.calls.len().to_string().len();
    let ranked = |(rank, call)| CompletionItem { sort_text: Some(format!("{rank:0digits$}")), ..site.item(call) };
    // Each letter changes the ranking, and brings in calls that were not among the best before.
    CompletionList {
        is_incomplete: true,
        items: list.calls.iter().enumerate().map(ranked).collect(),
        ..CompletionList::default()
    }
}

/// Where the list was asked for.
struct Site<'a> {
    client: &'a Client,
    text: &'a str,
    range: Range,
    typed: &'a str,
    indent: &'a str,
}

impl Site<'_> {
    fn item(&self, call: &Call) -> CompletionItem {
        let client = self.client;
        let (format, mut new_text) = match client.expands_snippets {
            true => (InsertTextFormat::Snippet, call.snippet.clone()),
            false => (InsertTextFormat::PlainText, self.lay_out(without_gaps(&call.insert))),
        };
        let mut imports = call.import_edit.as_ref().map(|edit| {
            TextEdit::new(client.encoding.range(self.text, Span { from: edit.at, to: edit.at }), edit.text.clone())
        });
        // Two edits may not share a position, as they would at the very start of a file.
        if let Some(edit) = imports.take_if(|edit| edit.range.start == self.range.start) {
            let escaped = if client.expands_snippets { edit.new_text.replace('$', "\\$") } else { edit.new_text };
            new_text.insert_str(0, &escaped);
        }
        let format_of_notes = client.documentation_format;
        CompletionItem {
            label: call.label.clone(),
            label_details: client.shows_label_details.then(|| label_details(call)),
            kind: Some(kind(call)),
            detail: Some(call.signature.clone()),
            documentation: Some(Documentation::MarkupContent(format_of_notes.join(format_of_notes.call(call)))),
            filter_text: Some(self.filter_text(&call.label)),
            insert_text_format: Some(format),
            text_edit: Some(TextEdit::new(self.range, new_text).into()),
            additional_text_edits: imports.map(|edit| vec![edit]),
            tags: (call.deprecated && client.knows_deprecation_tag).then(|| vec![CompletionItemTag::Deprecated]),
            #[expect(deprecated, reason = "it is all that an editor without tags reads")]
            deprecated: (call.deprecated && !client.knows_deprecation_tag).then_some(true),
            ..CompletionItem::default()
        }
    }

    /// Editors drop and sort items by how well this matches what is typed, so for all of them it starts with just that.
    fn filter_text(&self, label: &str) -> String {
        let name = label.rsplit(['.', ' ']).next().unwrap_or(label);
        let rest = [label, name].into_iter().filter_map(|text| text.split_at_checked(self.typed.len()));
        let rest = rest.into_iter().find(|(start, _)| start.eq_ignore_ascii_case(self.typed));
        format!("{}{}", self.typed, rest.map_or_default(|(_, rest)| rest))
    }

    /// Indents a block as an editor would indent a snippet.
    fn lay_out(&self, code: String) -> String {
        if self.client.indents_plain_text || !code.contains('\n') {
            return code;
        }
        let newline = ["\r\n", "\r"].into_iter().find(|newline| self.text.contains(newline)).unwrap_or("\n");
        let step = if self.indent.contains('\t') { "\t" } else { "    " };
        code.replace('\t', step).replace('\n', &format!("{newline}{}", self.indent))
    }
}

/// `put(${1:key}, value)` gives `put(key, value)`.
fn without_gaps(insert: &str) -> String {
    let (mut plain, mut rest) = (String::new(), insert);
    while let Some((before, gap)) = rest.split_once("${")
        && let Some((hint, after)) = gap.split_once(':').and_then(|(_, hint)| hint.split_once('}'))
    {
        plain.extend([before, hint]);
        rest = after;
    }
    plain + rest
}

fn kind(call: &Call) -> CompletionItemKind {
    match call.field {
        true => CompletionItemKind::Field,
        false if call.api.ends_with("#<init>") => CompletionItemKind::Constructor,
        false => CompletionItemKind::Method,
    }
}

/// The parameters go right after the label, and the type of the result to the side.
fn label_details(call: &Call) -> CompletionItemLabelDetails {
    let (head, parameters) = call.signature.split_at(call.signature.find('(').unwrap_or(call.signature.len()));
    CompletionItemLabelDetails {
        detail: (!parameters.is_empty()).then(|| parameters.to_owned()),
        description: head.rsplit_once(' ').map(|(result, _)| result.to_owned()),
    }
}
