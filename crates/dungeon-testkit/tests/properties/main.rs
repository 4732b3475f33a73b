//! Properties of the model and the solver. They are one binary, since linking is the slow part.

mod bound;
mod exhaustive;
mod games;
mod guard;
mod lies;
mod model;
mod replay;
mod strategies;
