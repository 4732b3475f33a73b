//! Picking one item from each menu, by annealed coordinate ascent.

use dungeon_model::Rng;

use super::menu::{Item, Menu, Menus};
use super::moments::{Channels, Covariance};
use super::objective::Objective;
use crate::engine::sample::Sample;

/// The present picks, with running sums that make it cheap to try another item.
pub(super) struct Search<'a> {
    menus: &'a Menus<'a>,
    pub(super) objective: Objective<'a>,
    /// For each menu, its item that is asked.
    pub(super) picks: Vec<usize>,
    /// The covariance of the feedback to the picks.
    pub(super) covariance: Covariance,
    branching: f32,
    /// The covariance matrix of the indicators, with 0 between those of one variable.
    between_indicators: Vec<f32>,
    /// For each indicator, its covariance with the hits that the other variables' picks give.
    with_hits: Vec<f32>,
    /// The same for their exact matches.
    with_exact: Vec<f32>,
}

impl<'a> Search<'a> {
    /// Starts by asking nothing.
    pub(super) fn new(menus: &'a Menus, sample: &Sample, objective: Objective<'a>) -> Self {
        let (indicators, len) = (&menus.indicators, menus.indicators.len());
        let mut between_indicators = vec![0.0; len * len];
        for menu in &menus.menus {
            for one in menu.indicators.clone() {
                for other in 0..menu.indicators.start {
                    let covariance = sample.covariance(indicators[one], indicators[other]);
                    between_indicators[one * len + other] = covariance;
                    between_indicators[other * len + one] = covariance;
                }
            }
        }
        Self {
            menus,
            objective,
            picks: menus.menus.iter().map(|menu| menu.items.start).collect(),
            covariance: Covariance::default(),
            branching: 0.0,
            between_indicators,
            with_hits: vec![0.0; len],
            with_exact: vec![0.0; len],
        }
    }

    pub(super) fn run(&mut self, passes: usize, rng: &mut Rng) {
        let tuning = self.objective.tuning;
        let mut order: Vec<usize> = (0..self.picks.len()).collect();
        for pass in 0..passes {
            rng.shuffle(&mut order);
            if pass == 0 {
                // What is open already can be asked without branching, so it gets the first word.
                order.sort_by_key(|&menu| self.menus.menus[menu].indicators.is_empty());
            }
            let warm_passes_left = passes.saturating_sub(pass + 2) as f32;
            let temperature = tuning.first_temperature * warm_passes_left / passes as f32;
            for &menu in &order {
                self.improve(menu, temperature + tuning.last_temperature, rng);
            }
            // The first pass starts from silence, and so branches too much at any multiplier.
            if pass > 0 {
                let rate = tuning.multiplier_rate / passes as f32;
                self.objective.adjust_multiplier(self.branching, rate);
            }
        }
    }

    /// Gives one menu its best item, with noise of up to `temperature` on each score.
    fn improve(&mut self, index: usize, temperature: f32, rng: &mut Rng) {
        let (menu, old) = (&self.menus.menus[index], self.picks[index]);
        let others_covariance = self.covariance - self.contribution(menu, old);
        let others_branching = self.branching - self.menus.items[old].branching;
        let (mut best, mut best_score) = (old, f32::NEG_INFINITY);
        for item in menu.items.clone() {
            let covariance = others_covariance + self.contribution(menu, item);
            let Item { branching, bonus, .. } = self.menus.items[item];
            let score = self.objective.score(covariance, others_branching + branching) + bonus;
            // Noise is drawn only if it could matter.
            if score + temperature > best_score {
                let score = score + temperature * rng.fraction() as f32;
                if score > best_score {
                    (best, best_score) = (item, score);
                }
            }
        }
        if best != old {
            self.picks[index] = best;
            self.covariance = others_covariance + self.contribution(menu, best);
            self.branching = others_branching + self.menus.items[best].branching;
            self.update_indicators(menu, old, best);
        }
    }

    /// What an item adds to the feedback's covariance, beside the other menus' picks.
    #[inline]
    fn contribution(&self, menu: &Menu, item: usize) -> Covariance {
        let [hits, exact] =
            [&self.with_hits, &self.with_exact].map(|v| &v[menu.indicators.clone()]);
        let coefficients = self.menus.coefficients(menu, item);
        let mut with_others = Covariance::default();
        for ((&coefficient, &hits), &exact) in coefficients.iter().zip(hits).zip(exact) {
            with_others = with_others + Covariance::product(coefficient, Channels { hits, exact });
        }
        self.menus.items[item].covariance + with_others.times(2.0)
    }

    /// Brings `with_hits` and `with_exact` in line with a menu's change of item.
    fn update_indicators(&mut self, menu: &Menu, old: usize, new: usize) {
        let len = self.menus.indicators.len();
        let [old, new] = [old, new].map(|item| self.menus.coefficients(menu, item));
        for (indicator, (&new, &old)) in menu.indicators.clone().zip(new.iter().zip(old)) {
            let covariances = &self.between_indicators[indicator * len..][..len];
            let Channels { hits, exact } = new - old;
            for (sums, change) in [(&mut self.with_hits, hits), (&mut self.with_exact, exact)] {
                if change != 0.0 {
                    sums.iter_mut().zip(covariances).for_each(|(sum, c)| *sum += change * c);
                }
            }
        }
    }
}
