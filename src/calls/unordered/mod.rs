//! Ranking where only the papers' facts exist: sets of invocations, with no order and no types.
