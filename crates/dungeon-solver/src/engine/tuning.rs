//! The constants that were fitted to play, in one place so that they can be tuned together.
//!
//! # What does not pay
//!
//! Each of these gains less than 0.3 queries, or loses some, so the engine does without.
//!
//! - **Weights:** more rounds of belief propagation; counting branching by rows rather than by
//!   weight; dropping the lightest rows. Weighing rows by all-different to second order removes the
//!   excess surprise, but saves no query.
//! - **The score:** a penalty on the variance that a query uses up, and a value for each shape of a
//!   slot's piece.
//! - **The search:** a larger sample, and noise while polishing.
//! - **Blocks:** up to 15 slots, other split points, sorting slots by their odds, a second guess for
//!   slots that wait, and guesses of one digit.
//! - **Long lists:** constants of their own, three times the polishing, twice the sample, and four
//!   times the endgame. It is slots to ask that run short, not rows.

/// How the engine weighs its choices. No value can lose the secret: one within its range only costs
/// queries, and one outside it may panic.
///
/// Scores are in bits of feedback. *Branching* estimates the logarithm of the number of refinements
/// that a query gives each hypothesis before the feedback thins them out, and is in bits too.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// A state that the sample missed counts as if this many hypotheses had followed the priors.
    pub smoothing: f32,

    /// The share of the gap between the list's length and its target that a query tries to close.
    pub gap_to_close: f32,
    /// The most branching allowed in a query. More makes the list's length too hard to predict.
    pub most_branching: f32,
    /// How many bits shorter a list to aim for after an overflow. Each later turn halves that.
    pub caution_after_overflow: f32,
    /// The running mean of the feedback's entropy starts from this, which is usual in an opening.
    pub first_entropy: f32,
    /// The weight of the latest query in that mean.
    pub entropy_recency: f32,
    /// By how many bits real feedback is taken to fall short of a normal distribution with its
    /// covariance, for each bit of the list's target.
    pub entropy_shortfall: f32,

    /// Added to each channel's variance, so that a silent channel scores little and not −∞.
    pub variance_floor: f32,
    /// The score gains log₂(1 + this × the exact channel's variance).
    pub exact_weight: f32,
    /// The penalty for each squared bit of branching beyond what is allowed, times the bits of the
    /// list's target: a longer list has more ways to shrink again.
    pub excess_penalty: f32,
    /// Unlikely hypotheses take as much room as likely ones, so this share of a question's branching
    /// is averaged evenly over the states, and not by their probability.
    pub even_share: f32,

    /// The Lagrange multiplier on branching starts from this.
    pub first_multiplier: f32,
    /// It stays above this. The floor is negative because a list that is too short starves later
    /// queries, so that branching is then worth paying for.
    pub multiplier_floor: f32,
    /// The least by which it lies above that floor.
    pub least_multiplier_height: f32,
    /// The most by which it does so: no less than the least.
    pub most_multiplier_height: f32,
    /// By what share one search moves that height, for each bit of branching too many or too few.
    pub multiplier_rate: f32,

    /// The noise on the scores falls by this from pass to pass, so a longer search starts hotter.
    pub cooling: f32,
    /// The noise in its last two passes, which only breaks ties.
    pub last_temperature: f32,

    /// An item is judged by true entropy if its score is within this of the pick's,
    pub rival_margin: f32,
    /// and it is among this many of the best.
    pub most_rivals: usize,
    /// As `multiplier_rate`, but for each pass on the true entropy.
    pub polish_multiplier_rate: f32,
    /// By how much the surcharge on the multiplier rises, for each bit of branching that polishing
    /// has added to a query.
    pub surcharge_rate: f32,
    /// The surcharge stays at least this,
    pub least_surcharge: f32,
    /// and at most this.
    pub most_surcharge: f32,

    /// Digits that occur in the same pieces of a slot ask much the same, so only this many are tried.
    pub digits_of_a_kind: usize,
    /// The digits' probabilities are blurred by up to this share. Slots that are all asked the same
    /// digit would answer much like a constant, since exactly ten slots have it.
    pub digit_jitter: f32,
    /// For the same reason, a digit's chance is divided by 1 + `wear` × the times that it has been
    /// dealt to new blocks in this turn.
    pub wear: f32,

    /// The bonus for each bit of branching in the split of a block, which sets slots free.
    pub split_bonus: f32,
    /// The penalty on a split for each member: a large block is worth asking whole for longer.
    pub split_penalty: f32,
    /// The bonus for each bit of branching in a new block.
    pub new_block_bonus: f32,
    /// A new block branches by at least about this much, which limits how many are worth a menu.
    pub new_block_branching: f32,
    /// The size of a new block falls evenly, from ten with 100 open slots to this, 1 to 10, with none.
    pub least_block: usize,

    /// In the endgame a query can be one of about this many secrets, and still tell the rest apart.
    pub easily_told_apart: f32,
    /// Beyond that, each doubling of the secrets costs this many queries.
    pub queries_a_doubling: f32,
}

impl Tuning {
    /// The values that every effort plays with.
    pub const FITTED: Self = Self {
        smoothing: 3.0,
        gap_to_close: 0.85,
        most_branching: 14.0,
        caution_after_overflow: 2.0,
        first_entropy: 4.5,
        entropy_recency: 0.2,
        entropy_shortfall: 0.02,
        variance_floor: 0.12,
        exact_weight: 0.25,
        excess_penalty: 0.22,
        even_share: 0.25,
        first_multiplier: 0.1,
        multiplier_floor: -0.05,
        least_multiplier_height: 0.01,
        most_multiplier_height: 0.5,
        multiplier_rate: 0.9,
        cooling: 0.011,
        last_temperature: 1e-5,
        rival_margin: 0.16,
        most_rivals: 12,
        polish_multiplier_rate: 0.04,
        surcharge_rate: 0.005,
        least_surcharge: -0.05,
        most_surcharge: 0.2,
        digits_of_a_kind: 2,
        digit_jitter: 0.15,
        wear: 0.3,
        split_bonus: 0.045,
        split_penalty: 0.0022,
        new_block_bonus: 0.006,
        new_block_branching: 2.5,
        least_block: 8,
        easily_told_apart: 6.0,
        queries_a_doubling: 0.22,
    };
}
