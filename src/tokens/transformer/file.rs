//! Reads the weights file that `training/export.py` writes.
//!
//! All numbers are little-endian.
//!
//! | Part | Layout |
//! |---|---|
//! | Header | `NCTM`, the version and the CRC-32 of all that follows, as `u32` |
//! | Shape | `u32`: pieces, width, hidden width, layers, key heads, near window, far window |
//! | Merges | Two `u16` for each piece after the base ones |
//! | Tensors | The embedding, the last gain, then each block's fields in their order |
//!
//! A gain is `f32` values. A matrix is an `f32` step for each row, then its [`Packed`] levels row after row.

use super::attention::{HEAD_WIDTH, PAGE_LENGTH};
use super::kernels::{MAX_COLUMNS, Matrix, PACKED_COLUMNS, Packed};
use super::{Block, Shape, Transformer};
use crate::tokens::vocabulary::{BASE_PIECES, Piece, Vocabulary};

const MAGIC: &[u8] = b"NCTM";
const VERSION: usize = 1;
const MAX_LAYERS: usize = 48;
const MAX_WINDOW: usize = 4096;

/// Why bytes are no token model.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    /// They are some other file, such as a server's error page.
    #[error("this is not a token model")]
    NotAModel,
    /// They are of another release.
    #[error("the token model has format {0}, but this release reads format {VERSION}")]
    Version(usize),
    /// They are cut short or changed.
    #[error("the token model is corrupt")]
    Corrupt,
}

impl Transformer {
    /// Reads a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let mut input = Input(bytes.strip_prefix(MAGIC).ok_or(ModelError::NotAModel)?);
        let [version, checksum] = input.sizes().ok_or(ModelError::Corrupt)?;
        if version != VERSION {
            return Err(ModelError::Version(version));
        }
        let mut actual = flate2::Crc::new();
        actual.update(input.0);
        let transformer = (actual.sum() as usize == checksum).then(|| input.transformer()).flatten();
        transformer.filter(|_| input.0.is_empty()).ok_or(ModelError::Corrupt)
    }
}

struct Input<'a>(&'a [u8]);

impl Input<'_> {
    fn transformer(&mut self) -> Option<Transformer> {
        let [pieces, width, hidden, layers, key_heads, near, far] = self.sizes()?;
        let fits = |size: usize, unit: usize, most: usize| (1..=most).contains(&size) && size.is_multiple_of(unit);
        let is_valid = fits(width, HEAD_WIDTH.checked_mul(key_heads)?, MAX_COLUMNS)
            && fits(hidden, PACKED_COLUMNS, MAX_COLUMNS)
            && fits(layers, 1, MAX_LAYERS)
            && fits(near, PAGE_LENGTH, MAX_WINDOW)
            && fits(far, PAGE_LENGTH, MAX_WINDOW)
            && (BASE_PIECES..=Piece::MAX.into()).contains(&pieces);
        let shape = is_valid.then_some(Shape { width, hidden, key_heads, near, far })?;
        Some(Transformer {
            vocabulary: Vocabulary::new(self.numbers(2 * (pieces - BASE_PIECES), u16::from_le_bytes)?.as_chunks().0)?,
            shape,
            embedding: self.matrix(pieces, width)?,
            gain: self.floats(width)?,
            blocks: (0..layers).map(|_| self.block(shape)).collect::<Option<_>>()?,
        })
    }

    fn block(&mut self, Shape { width, hidden, key_heads, .. }: Shape) -> Option<Block> {
        Some(Block {
            attention_gain: self.floats(width)?,
            attention_in: self.matrix(width + 2 * key_heads * HEAD_WIDTH, width)?,
            query_gain: self.floats(HEAD_WIDTH)?,
            key_gain: self.floats(HEAD_WIDTH)?,
            attention_out: self.matrix(width, width)?,
            feed_gain: self.floats(width)?,
            feed_in: self.matrix(hidden, width)?,
            feed_out: self.matrix(width, hidden)?,
        })
    }

    fn matrix(&mut self, rows: usize, columns: usize) -> Option<Matrix> {
        let packed = |bytes: [u8; 32]| -> Packed { bytemuck::cast::<_, [[u8; 2]; 16]>(bytes).map(u16::from_le_bytes) };
        Some(Matrix { steps: self.floats(rows)?, levels: self.numbers(rows * columns / PACKED_COLUMNS, packed)? })
    }

    fn floats(&mut self, count: usize) -> Option<Vec<f32>> {
        self.numbers(count, f32::from_le_bytes).filter(|values| values.iter().all(|value| value.is_finite()))
    }

    fn sizes<const COUNT: usize>(&mut self) -> Option<[usize; COUNT]> {
        self.numbers(COUNT, |bytes| u32::from_le_bytes(bytes) as usize)?.try_into().ok()
    }

    fn numbers<T, const SIZE: usize>(&mut self, count: usize, read: impl Fn([u8; SIZE]) -> T) -> Option<Vec<T>> {
        Some(self.0.split_off(..count * SIZE)?.as_chunks().0.iter().copied().map(read).collect())
    }
}
