//! What a `module-info.class` exports.

use noak::reader::cpool::{self, Index};

use super::Error;
use super::file::{ClassFile, dotted};
use crate::Name;

/// A module of the Java platform's module system.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Module {
    /// Its name: `java.base`.
    pub name: Name,
    /// The packages that it exports to everyone.
    pub exports: Vec<Name>,
}

/// Reads a `module-info.class`.
pub fn read_module(bytes: &[u8]) -> Result<Module, Error> {
    let file = ClassFile::open(bytes)?;
    let attribute = file.raw_attribute(&file.raw.attributes(), "Module")?;
    let content = attribute.ok_or(Error::Malformed("it declares no module"))?.content();
    // noak rejects a `requires` that names no version, which 4.7.25 allows. The attribute is all 16-bit numbers.
    let mut numbers = content.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair));
    let mut next_after = |skipped: usize| numbers.nth(skipped).ok_or(Error::Malformed("its module is cut short"));

    let name = file.text(file.pool().get(Index::<cpool::Module>::new(next_after(0)?)?)?.name)?.into();
    let requires = usize::from(next_after(2)?);
    let mut exports = Vec::new();
    let mut friends = 0;
    for _ in 0..next_after(3 * requires)? {
        let package = file.pool().get(Index::<cpool::Package>::new(next_after(friends)?)?)?;
        friends = usize::from(next_after(1)?);
        if friends == 0 {
            exports.push(dotted(&file.text(package.name)?));
        }
    }
    Ok(Module { name, exports })
}
