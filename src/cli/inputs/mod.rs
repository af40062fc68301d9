//! What `nextcall index` reads.
