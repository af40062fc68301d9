//! A sorted map that is cut into shards by ranges of keys.
//!
//! The core holds each shard's first key and checksum. A shard is a list of keys, each with the bytes of its value, so
//! a shard is fetched, and a value decoded, only when it is first asked for.

use std::borrow::Borrow;
use std::sync::OnceLock;

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::file::{self, Checksum};
use super::{Output, Reader};

/// The directory of a table, and what has been read of it.
#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "K: Serialize", deserialize = "K: DeserializeOwned"))]
pub struct Table<K, V> {
    shards: Vec<Shard<K, V>>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "K: Serialize", deserialize = "K: DeserializeOwned"))]
struct Shard<K, V> {
    first: K,
    checksum: Checksum,
    #[serde(skip, default = "OnceLock::new")]
    entries: OnceLock<Vec<Entry<K, V>>>,
}

#[derive(Deserialize)]
#[serde(bound = "K: DeserializeOwned")]
struct Entry<K, V> {
    key: K,
    bytes: ByteBuf,
    #[serde(skip, default = "OnceLock::new")]
    value: OnceLock<Box<V>>,
}

impl<K: Ord + DeserializeOwned, V: DeserializeOwned> Table<K, V> {
    /// The value of a key. If its shard cannot be had, `reader` is told.
    pub fn get<Q: Ord + ?Sized>(&self, reader: &Reader, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let shard = self.shard_of(key)?;
        let entry = shard.entry_up_to(reader, key)?;
        (entry.key.borrow() == key).then(|| shard.value(reader, entry))?
    }

    /// The entry with the greatest key that is not greater than `key`.
    pub fn floor(&self, reader: &Reader, key: &K) -> Option<(&K, &V)> {
        let shard = self.shard_of(key)?;
        let entry = shard.entry_up_to(reader, key)?;
        Some((&entry.key, shard.value(reader, entry)?))
    }

    /// Every entry, in order.
    pub fn all<'a>(&'a self, reader: &'a Reader) -> impl Iterator<Item = (&'a K, &'a V)> {
        self.shards.iter().flat_map(move |shard| {
            shard.entries(reader).iter().filter_map(move |entry| Some((&entry.key, shard.value(reader, entry)?)))
        })
    }

    /// Every key, in order.
    pub fn keys<'a>(&'a self, reader: &'a Reader) -> impl Iterator<Item = &'a K> {
        self.entries(reader).map(|entry| &entry.key)
    }

    fn entries<'a>(&'a self, reader: &'a Reader) -> impl Iterator<Item = &'a Entry<K, V>> {
        self.shards.iter().flat_map(move |shard| shard.entries(reader))
    }

    fn shard_of<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&Shard<K, V>>
    where
        K: Borrow<Q>,
    {
        self.shards[..self.shards.partition_point(|shard| shard.first.borrow() <= key)].last()
    }
}

impl<K: DeserializeOwned, V: DeserializeOwned> Shard<K, V> {
    fn entry_up_to<Q: Ord + ?Sized>(&self, reader: &Reader, key: &Q) -> Option<&Entry<K, V>>
    where
        K: Borrow<Q>,
    {
        let entries = self.entries(reader);
        entries[..entries.partition_point(|entry| entry.key.borrow() <= key)].last()
    }

    fn entries(&self, reader: &Reader) -> &[Entry<K, V>] {
        let load = || reader.load(self.checksum).map(|entries| self.entries.get_or_init(|| entries));
        self.entries.get().or_else(load).map_or_default(Vec::as_slice)
    }

    fn value<'a>(&self, reader: &Reader, entry: &'a Entry<K, V>) -> Option<&'a V> {
        let decode = || reader.check(file::decode(&self.checksum.file_name(), &entry.bytes));
        entry.value.get().or_else(|| decode().map(|value| entry.value.get_or_init(|| value))).map(Box::as_ref)
    }
}

impl<K, V> Table<K, V> {
    /// The checksums of its shards.
    pub fn checksums(&self) -> Vec<Checksum> {
        self.shards.iter().map(|shard| shard.checksum).collect()
    }
}

impl<K: Ord + Clone + Serialize + Send + Sync, V: Serialize + Send> Table<K, V> {
    /// Writes entries with distinct keys into shards of about `shard_bytes` before compression.
    pub fn write(entries: Vec<(K, V)>, shard_bytes: usize, output: &mut Output) -> Self {
        let mut entries: Vec<_> =
            entries.into_par_iter().map(|(key, value)| (key, ByteBuf::from(file::encode(&value)))).collect();
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Self::write_sorted(&entries, shard_bytes, output)
    }

    /// Writes the entries whose keys pass `keeps` as a table of their own.
    pub fn part(&self, reader: &Reader, keeps: impl Fn(&K) -> bool, shard_bytes: usize, output: &mut Output) -> Self
    where
        K: DeserializeOwned,
        V: DeserializeOwned,
    {
        let kept = self.entries(reader).filter(|entry| keeps(&entry.key));
        let kept: Vec<_> = kept.map(|entry| (entry.key.clone(), entry.bytes.clone())).collect();
        Self::write_sorted(&kept, shard_bytes, output)
    }

    fn write_sorted(entries: &[(K, ByteBuf)], shard_bytes: usize, output: &mut Output) -> Self {
        let mut size = 0;
        let chunks: Vec<_> = entries
            .chunk_by(|(_, last), (_, next)| {
                size += last.len() + size_of::<u64>();
                let fits = size + next.len() / 2 < shard_bytes;
                size *= usize::from(fits);
                fits
            })
            .collect();
        let sealed: Vec<_> = chunks.into_par_iter().map(|chunk| (chunk[0].0.clone(), file::seal(&chunk))).collect();
        let shard = |(first, sealed)| Shard { first, checksum: output.add(sealed), entries: OnceLock::new() };
        Self { shards: sealed.into_iter().map(shard).collect() }
    }
}
