//! Picking one item from each menu, by annealed coordinate ascent.

use dungeon_model::Rng;

use super::menu::{Item, Menu, Menus};
use super::spread::{Pair, Spread};
use crate::engine::sample::Sample;

/// The penalty for each squared bit of fresh entropy beyond what is allowed.
const EXCESS_PENALTY: f32 = 0.025;
/// The price of a fresh bit stays above this. It is negative because a list that is too short
/// starves later queries, so that fresh entropy is then worth paying for.
const PRICE_FLOOR: f32 = -0.05;
/// The least and the most by which the price lies above its floor.
const PRICE_MARGINS: (f32, f32) = (0.01, 0.5);
/// By what share one search moves that margin, for each bit by which it misses the allowance.
const PRICE_RATE: f32 = 0.9;
/// The noise on the scores of the first pass, in bits. It falls evenly to almost none.
const HEAT: f32 = 0.03;
const LAST_HEAT: f32 = 1e-5;

/// What fresh entropy costs.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// The bits that would bring the list towards its target.
    pub(super) allowed: f32,
    /// Bits of feedback for each fresh bit. The search adjusts it to meet the allowance.
    pub(super) price: f32,
}

impl Terms {
    #[inline]
    fn score(self, spread: Spread, fresh: f32) -> f32 {
        let excess = (fresh - self.allowed).max(0.0);
        spread.worth() - self.price * fresh - EXCESS_PENALTY * excess * excess
    }

    fn adjust(&mut self, fresh: f32, rate: f32) {
        let miss = (rate * (fresh - self.allowed)).clamp(-1.0, 1.0);
        // (2 + x) / (2 - x) is close to exp(x).
        let margin = (self.price - PRICE_FLOOR) * (2.0 + miss) / (2.0 - miss);
        self.price = PRICE_FLOOR + margin.clamp(PRICE_MARGINS.0, PRICE_MARGINS.1);
    }
}

/// The present picks, with running sums that make it cheap to try another item.
pub(super) struct Search<'a> {
    menus: &'a Menus,
    /// Between each two of the menus' states; 0 within one variable.
    covariances: Vec<f32>,
    /// For each channel and state: its covariance with what the other variables are asked.
    pulls: [Vec<f32>; 2],
    pub(super) picks: Vec<usize>,
    pub(super) spread: Spread,
    fresh: f32,
    pub(super) terms: Terms,
}

impl<'a> Search<'a> {
    /// Starts by asking nothing.
    pub(super) fn new(menus: &'a Menus, sample: &Sample, terms: Terms) -> Self {
        let len = menus.states.len();
        let mut covariances = vec![0.0; len * len];
        for menu in &menus.menus {
            for one in menu.states.clone() {
                for other in 0..menu.states.start {
                    let covariance = sample.covariance(menus.states[one], menus.states[other]);
                    covariances[one * len + other] = covariance;
                    covariances[other * len + one] = covariance;
                }
            }
        }
        Self {
            menus,
            covariances,
            pulls: [vec![0.0; len], vec![0.0; len]],
            picks: menus.menus.iter().map(|menu| menu.items.start).collect(),
            spread: Spread::default(),
            fresh: 0.0,
            terms,
        }
    }

    pub(super) fn run(&mut self, passes: usize, rng: &mut Rng) {
        let mut order: Vec<usize> = (0..self.picks.len()).collect();
        for pass in 0..passes {
            rng.shuffle(&mut order);
            if pass == 0 {
                // What is open already costs nothing fresh, so it gets the first word.
                order.sort_by_key(|&menu| self.menus.menus[menu].states.is_empty());
            }
            let heat = HEAT * passes.saturating_sub(pass + 2) as f32 / passes as f32;
            for &menu in &order {
                self.improve(menu, heat + LAST_HEAT, rng);
            }
            // The first pass starts from silence, and so overspends at any price.
            if pass > 0 {
                self.terms.adjust(self.fresh, PRICE_RATE / passes as f32);
            }
        }
    }

    /// Gives one menu its best item, with scores blurred by `heat`.
    fn improve(&mut self, index: usize, heat: f32, rng: &mut Rng) {
        let menu = &self.menus.menus[index];
        let old = self.picks[index];
        let rest = self.spread - self.contribution(menu, old);
        let rest_fresh = self.fresh - self.menus.items[old].fresh;
        let mut best = (f32::NEG_INFINITY, old, self.spread);
        for item in menu.items.clone() {
            let spread = rest + self.contribution(menu, item);
            let Item { fresh, credit, .. } = self.menus.items[item];
            let score = self.terms.score(spread, rest_fresh + fresh) + credit;
            if score + heat > best.0 {
                let score = score + heat * rng.fraction() as f32;
                if score > best.0 {
                    best = (score, item, spread);
                }
            }
        }

        let (_, new, spread) = best;
        if new != old {
            let len = self.menus.states.len();
            let changes = self.means(menu, new).iter().zip(self.means(menu, old));
            for (state, (new, old)) in menu.states.clone().zip(changes) {
                for (channel, pulls) in self.pulls.iter_mut().enumerate() {
                    let change = new[channel] - old[channel];
                    if change != 0.0 {
                        let covariances = &self.covariances[state * len..][..len];
                        pulls.iter_mut().zip(covariances).for_each(|(pull, c)| *pull += change * c);
                    }
                }
            }
            (self.picks[index], self.spread) = (new, spread);
            self.fresh = rest_fresh + self.menus.items[new].fresh;
        }
    }

    fn means(&self, menu: &Menu, item: usize) -> &'a [Pair] {
        &self.menus.means[self.menus.items[item].means..][..menu.states.len()]
    }

    /// What an item adds to the feedback's covariance, beside the other menus' picks.
    #[inline]
    fn contribution(&self, menu: &Menu, item: usize) -> Spread {
        let [hits, exact] = [0, 1].map(|channel| &self.pulls[channel][menu.states.clone()]);
        let mut shared = Spread::default();
        for ((&mean, &hits), &exact) in self.means(menu, item).iter().zip(hits).zip(exact) {
            shared = shared + Spread::product(mean, [hits, exact]);
        }
        self.menus.items[item].spread + shared.times(2.0)
    }
}
