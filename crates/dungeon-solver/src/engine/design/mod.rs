//! Choosing a query.
//!
//! The feedback's two channels should vary as much as they can. Against that stands *branching*:
//! what the answers leave open even given a hypothesis, and so how many refinements it will have.
//! Each variable gets a [menu] of questions ([slots], [blocks]), and a [search] picks one from each
//! to maximise the [objective]: first with the feedback taken to be normal, which is cheap, and then
//! with its true entropy in a sample of [worlds].

mod blocks;
mod menu;
mod moments;
mod objective;
mod search;
mod slots;
#[cfg(test)]
mod tests;
mod worlds;

use dungeon_model::Rng;

use super::budget::Settings;
use super::inquiry::{Draft, Question};
use super::knowledge::Knowledge;
use super::priors::Priors;
use super::sample::Sample;
use super::tuning::Tuning;
use super::variable::{Domain, PerVariable};
use menu::{Menus, Topic};
use objective::Objective;
use search::Search;

/// What the choice of query reads.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) knowledge: &'a Knowledge,
    pub(super) priors: &'a Priors,
    pub(super) sample: &'a Sample,
    pub(super) settings: Settings,
    pub(super) tuning: &'a Tuning,
}

/// What one choice hands on to the next.
pub(super) struct Designer {
    /// The Lagrange multiplier on branching.
    multiplier: f32,
    /// What a bit of branching costs while polishing, beyond the multiplier. See [`Self::polish`].
    surcharge: f32,
    /// The entropy predicted for recent feedback. That much branching keeps the list at its length.
    entropy: f32,
}

impl Designer {
    pub(super) fn new(tuning: &Tuning) -> Self {
        Self { multiplier: tuning.first_multiplier, surcharge: 0.0, entropy: tuning.first_entropy }
    }

    /// A query for a list whose target is 2^`bits` rows, and which is `room` bits short of that.
    pub(super) fn design(&mut self, view: View, bits: f32, room: f32, rng: &mut Rng) -> Draft {
        let tuning = view.tuning;
        let allowed = (self.entropy + tuning.gap_to_close * room).clamp(0.0, tuning.most_branching);
        let menus = menus(&view, allowed, rng);
        let penalty = tuning.excess_penalty / bits.max(1.0);
        let objective = Objective { allowed, multiplier: self.multiplier, penalty, tuning };
        let mut search = Search::new(&menus, view.sample, objective);
        search.anneal(view.settings.passes, rng);
        self.multiplier = search.objective.multiplier;
        self.polish(&mut search, view, rng);

        let shortfall = tuning.entropy_shortfall * bits;
        let entropy = search.objective.normal_entropy(search.covariance) - shortfall;
        self.entropy += tuning.entropy_recency * (entropy - self.entropy);
        draft(view.knowledge, &menus, &search.picks)
    }

    /// Polishes the picks at about the branching that they have.
    ///
    /// A sample's histogram is ragged, so its entropy comes out low, and any fresh answer smooths
    /// it. Polishing therefore overrates branching, the more so the smaller the sample, and would
    /// let the list outgrow its target. The surcharge learns that error from turn to turn.
    fn polish(&mut self, search: &mut Search, view: View, rng: &mut Rng) {
        let Tuning { surcharge_rate, least_surcharge, most_surcharge, .. } = *view.tuning;
        let annealed = search.branching;
        search.objective.multiplier += self.surcharge;
        search.polish(view.settings.polish_passes, rng);
        self.surcharge += surcharge_rate * (search.branching - annealed);
        self.surcharge = self.surcharge.clamp(least_surcharge, most_surcharge);
    }
}

/// A menu for each variable that has something to answer, and some for new blocks.
fn menus<'a>(view: &'a View, allowed: f32, rng: &mut Rng) -> Menus<'a> {
    let knowledge = view.knowledge;
    let (mut menus, mut for_new_blocks) = (Menus::new(view), Vec::new());
    let open_slots = knowledge.open_slots().count();
    // A slot with no more candidates than two crossing lines hold is best asked on its own.
    let two_lines = 2 * usize::from(knowledge.base.radix()) - 1;
    for (id, variable) in knowledge.variables.entries() {
        match &variable.domain {
            Domain::Lone(lone) => {
                let candidates = knowledge.candidates[lone.slot].len();
                let is_idle = variable.domain.live_states().count() == 1;
                if is_idle && candidates > two_lines && open_slots > view.settings.lone_slots {
                    for_new_blocks.push(lone.slot);
                } else if candidates > 1 {
                    slots::offer(&mut menus, view, id, lone, rng);
                }
            }
            // All its members have left, but its field stays in the rows until they are refined.
            Domain::Block(block) if block.members.is_empty() => {}
            Domain::Block(block) => blocks::offer(&mut menus, view, id, block),
        }
    }
    blocks::offer_new(&mut menus, view, for_new_blocks, open_slots, allowed, rng);
    menus
}

/// The draft that asks the picked item of each menu.
fn draft(knowledge: &Knowledge, menus: &Menus, picks: &[usize]) -> Draft {
    let mut questions = PerVariable::from(vec![Question::Nothing; knowledge.variables.len()]);
    let mut new_blocks = Vec::new();
    for (menu, &pick) in menus.menus.iter().zip(picks) {
        match (&menu.topic, &menus.items[pick].question) {
            (Topic::Variable(id), question) => questions[*id] = question.clone(),
            (Topic::NewBlock(members), Question::Members(asked)) => {
                new_blocks.push(members[asked.clone()].to_vec());
            }
            (Topic::NewBlock(_), Question::Nothing) => {}
            (Topic::NewBlock(_), Question::Guess(_)) => unreachable!("a question suits its topic"),
        }
    }
    Draft { questions, new_blocks }
}
