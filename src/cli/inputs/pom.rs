//! Reads what a Maven POM says of an artifact's licence and makers.

use std::path::Path;

use anyhow::{Context, Result};
use nextcall::text::decode;
use roxmltree::{Document, Node};

use super::list::Coordinate;
use super::store::read_file;

#[derive(Debug, Default)]
pub struct Pom {
    pub parent: Option<Coordinate>,
    /// The name and the address of each. Either may be empty.
    pub licenses: Vec<(String, String)>,
    /// The organisation, then the developers.
    pub makers: Vec<String>,
    pub address: Option<String>,
}

impl Pom {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&decode(&read_file(path)?));
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let document = Document::parse(text.trim_start())?;
        let project = document.root_element();
        let items = |list| child(project, list).into_iter().flat_map(|list| list.children()).filter(Node::is_element);
        let parent = child(project, "parent").and_then(|parent| {
            let [group, artifact, version] = ["groupId", "artifactId", "version"].map(|name| value(parent, name));
            Coordinate::new(&group?, &artifact?, &version?)
        });
        let licenses = items("licenses").map(|license| (value(license, "name"), value(license, "url")));
        let makers = child(project, "organization").into_iter().chain(items("developers"));
        Ok(Self {
            parent,
            licenses: licenses.map(|(name, address)| (name.unwrap_or_default(), address.unwrap_or_default())).collect(),
            makers: makers.filter_map(|maker| value(maker, "name")).collect(),
            address: value(project, "url"),
        })
    }
}

fn child<'a, 'input>(node: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    node.children().find(|child| child.tag_name().name() == name)
}

/// The text of a child, unless it needs a property that only Maven could fill in.
fn value(node: Node, name: &str) -> Option<String> {
    let text = child(node, name)?.text()?.trim();
    (!text.is_empty() && !text.contains("${")).then(|| text.to_owned())
}
