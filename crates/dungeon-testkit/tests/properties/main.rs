//! Properties of the model, the solver and the analysis. They are one binary, as linking is slow.

mod analysis;
mod bound;
mod exhaustive;
mod games;
mod lies;
mod model;
mod replay;
mod strategies;
