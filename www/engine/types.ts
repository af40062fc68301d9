// The engine's data types. They are generated from the Rust source.

export type {
  Call,
  TimedCallList as CallList,
  Edit,
  Example,
  Explanation,
  Highlight,
  Neighbour,
  Options,
  Origin,
  Place,
  Ranker,
  Request,
  Span,
} from "../generated/nextcall.js";
