//! Tests of the solver as a whole. They share the unit tests' binary, since each optimised binary
//! is slow to build.

mod broken_heuristics;
mod guarantee;
mod inspecting;
mod last_queries;
mod signature;
