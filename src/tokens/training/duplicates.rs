//! Tells near-duplicate files by their identifiers (Allamanis, 2019), through MinHash.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

const HASHES: usize = 64;
/// Files are compared if they agree on a whole band. At a Jaccard similarity of 0.8, 99.98% of pairs do.
const BAND: usize = 4;
/// A similarity of 0.7, so that the estimate's error lets few pairs at 0.8 through.
const AGREEING_HASHES: usize = 45;

/// The least value of each hash function over a file's identifiers.
pub struct Sketch([u32; HASHES]);

impl Sketch {
    pub fn new<'a>(identifiers: impl Iterator<Item = &'a str>) -> Self {
        let mut least = [u32::MAX; HASHES];
        for identifier in identifiers {
            let mut hashes = fastrand::Rng::with_seed(xxh3_64(identifier.as_bytes()));
            least.iter_mut().for_each(|least| *least = hashes.u32(..).min(*least));
        }
        Self(least)
    }

    fn bands(&self) -> impl Iterator<Item = [u32; BAND]> {
        self.0.as_chunks().0.iter().copied()
    }

    fn resembles(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).filter(|(ours, theirs)| ours == theirs).count() >= AGREEING_HASHES
    }
}

/// The files so far.
#[derive(Default)]
pub struct Seen {
    sketches: Vec<Sketch>,
    by_band: FxHashMap<[u32; BAND], Vec<usize>>,
}

impl Seen {
    /// Adds a file, and says whether it is unlike all before it.
    pub fn insert(&mut self, sketch: Sketch) -> bool {
        let is_new = !(sketch.bands().filter_map(|band| self.by_band.get(&band)).flatten())
            .any(|&earlier| self.sketches[earlier].resembles(&sketch));
        sketch.bands().for_each(|band| self.by_band.entry(band).or_default().push(self.sketches.len()));
        self.sketches.push(sketch);
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_with_a_few_other_names_is_a_duplicate() {
        let names: Vec<_> = (0..200).map(|number| format!("name{number}")).collect();
        let mut seen = Seen::default();
        let verdicts = [0..100, 5..105, 70..170].map(|file| seen.insert(Sketch::new(names[file].iter().map(|n| &**n))));
        assert_eq!(verdicts, [true, false, true]);
    }
}
