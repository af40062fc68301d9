//! The envelope of every file of an index.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 4 | `NXCL` |
//! | 2 | The format's version |
//! | 8 | The XXH3 checksum of all that follows, which is also the file's name |
//! | rest | A postcard value, deflated |
//!
//! Numbers are little-endian. No file starts as gzip does, so no web server or browser unpacks one on the way.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::Error;

/// The version of the format that this release writes.
pub const VERSION: u16 = 1;
/// The most bytes that one file may unpack to.
pub const MAX_UNPACKED_BYTES: u64 = 64 << 20;

const MAGIC: [u8; 4] = *b"NXCL";

/// The checksum of a file, by which other files refer to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(#[serde(with = "postcard::fixint::le")] u64);

impl Checksum {
    pub fn file_name(self) -> String {
        format!("{:016x}.bin", self.0)
    }
}

/// Whether a file of this name may belong to an index.
pub fn is_index_file(name: &str) -> bool {
    let is_checksum = |stem: &str| stem.len() == 16 && stem.bytes().all(|digit| digit.is_ascii_hexdigit());
    name == super::ROOT || name.strip_suffix(".bin").is_some_and(is_checksum)
}

/// Whether `bytes` start as every file of an index does.
pub fn has_magic(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}

pub fn seal(value: &impl Serialize) -> (Checksum, Vec<u8>) {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    let packed =
        encoder.write_all(&encode(value)).and_then(|()| encoder.finish()).expect("writing to memory cannot fail");
    let checksum = xxh3_64(&packed);
    (Checksum(checksum), [&MAGIC[..], &VERSION.to_le_bytes(), &checksum.to_le_bytes(), &packed].concat())
}

/// Checks and reads the file `name`, whose checksum is `expected` unless it is the root.
pub fn unseal<T: DeserializeOwned>(name: &str, bytes: &[u8], expected: Option<Checksum>) -> Result<T, Error> {
    let corrupt = |reason| Error::Corrupt { file: name.to_owned(), reason };
    let rest = bytes.strip_prefix(&MAGIC).ok_or_else(|| corrupt("it is not a file of a nextcall index"))?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(|| corrupt("it is cut short"))?;
    let (checksum, packed) = rest.split_first_chunk().ok_or_else(|| corrupt("it is cut short"))?;
    let (found, checksum) = (u16::from_le_bytes(*version), u64::from_le_bytes(*checksum));
    if found > VERSION {
        return Err(Error::Newer { file: name.to_owned(), found, supported: VERSION });
    }
    if found < VERSION || checksum != xxh3_64(packed) || expected.is_some_and(|expected| expected.0 != checksum) {
        return Err(corrupt("its checksum is wrong"));
    }
    let mut unpacked = Vec::with_capacity(packed.len() * 4);
    match DeflateDecoder::new(packed).take(MAX_UNPACKED_BYTES).read_to_end(&mut unpacked) {
        Ok(length) if length as u64 == MAX_UNPACKED_BYTES => Err(corrupt("it unpacks to more than the limit of 64 MB")),
        Ok(_) => decode(name, &unpacked),
        Err(_) => Err(corrupt("it does not unpack")),
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("every value of an index has an encoding")
}

pub fn decode<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, Error> {
    postcard::from_bytes(bytes)
        .map_err(|_| Error::Corrupt { file: name.to_owned(), reason: "its content is malformed" })
}
