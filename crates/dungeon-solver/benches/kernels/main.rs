//! Micro-benchmarks of the list's kernels, in their portable build and in the one that this
//! processor runs. Throughput is in rows of the list, or for `overlap` in sampled hypotheses.

// The list is private to the solver, so its source is compiled into the benchmark.
#[path = "../../src/engine"]
mod engine {
    #![allow(unused, reason = "the benchmark uses only a part of these modules")]
    mod list;
    mod math;
    mod tally;

    #[path = "../../benches/kernels/cases.rs"]
    mod cases;
}

fn main() {
    divan::main();
}
