//! Stores an ascending list as the differences between neighbours, which are small.

use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<S: Serializer>(values: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
    let mut previous = 0;
    serializer.collect_seq(values.iter().map(|&value| value.wrapping_sub(std::mem::replace(&mut previous, value))))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
    let mut values = Vec::<u32>::deserialize(deserializer)?;
    for index in 1..values.len() {
        values[index] = values[index].wrapping_add(values[index - 1]);
    }
    Ok(values)
}
