//! Properties of the model, the solver and the analysis. They are one binary, as linking is slow.

mod analysis;
mod bound;
mod exhaustive;
mod games;
mod guard;
mod lies;
mod model;
mod replay;
mod strategies;
