//! A hash that is the same on every platform and in every release, so that an index may store it.

use std::convert::Infallible;

use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// The upper half of the 64-bit FNV-1a hash of a value's postcard encoding, after one more round of mixing.
pub fn digest(value: impl Serialize) -> u32 {
    postcard::serialize_with_flavor(&value, Fnv(0xCBF2_9CE4_8422_2325)).expect("hashing cannot fail")
}

struct Fnv(u64);

impl Flavor for Fnv {
    type Output = u32;
    type PushError = Infallible;
    type FinalizeError = Infallible;

    fn try_push(&mut self, byte: u8) -> Result<(), Infallible> {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        Ok(())
    }

    fn finalize(self) -> Result<u32, Infallible> {
        Ok((self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32)
    }
}
