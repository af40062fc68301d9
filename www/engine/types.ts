// The engine's data types. They are generated from the Rust source.

export type {
  Call,
  TimedCallList as CallList,
  Classroom,
  Course,
  Edit,
  Example,
  Explanation,
  Generated,
  Highlight,
  Neighbour,
  NextToken,
  Options,
  Origin,
  Place,
  Ranker,
  Request,
  RestOfLine,
  Span,
  Strategy,
} from "../generated/nextcall.js";
