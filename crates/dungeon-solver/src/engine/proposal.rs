//! Taking feedback in two steps, so that the solver can audit it in between.

use dungeon_model::Feedback;

use super::endgame::Endgame;
use super::knowledge::Knowledge;
use super::list::{Allowance, Failure};
use super::refinement::Refinement;
use super::{Contradiction, Engine};
use crate::slots::Candidates;

/// The state that some feedback leads to. Dropping it leaves the engine as it was.
#[must_use]
pub(crate) struct Proposal<'a> {
    engine: &'a mut Engine,
    next: Next,
    work: u64,
}

enum Next {
    /// The engine's `next_list` holds the hypotheses, and this describes them.
    List { knowledge: Knowledge, endgame: Option<Endgame> },
    /// The endgame goes on with fewer secrets.
    Endgame(Endgame),
    /// The new list would be too long, too wide or too much work, so the feedback is set aside. That
    /// wastes one query, and loses neither the secret nor what was known before.
    Overflow,
}

impl Engine {
    /// Works out what follows from the feedback to the last query, and changes no state.
    pub(crate) fn propose(&mut self, feedback: Feedback) -> Result<Proposal<'_>, Contradiction> {
        if let Some(endgame) = &self.endgame {
            let next = Next::Endgame(endgame.after(feedback.into())?);
            return Ok(Proposal { engine: self, next, work: 0 });
        }

        // At most half of what is left, so that one overflow cannot end the engine's game.
        let granted = self.turn().allowance(self.list.len()).min(self.work_left() / 2);
        let mut allowance = Allowance { rows: self.budget.list_cap, work: granted };
        let refined =
            Refinement::new(&self.knowledge, &self.inquiry, feedback.into(), &self.priors)
                .and_then(|refinement| {
                    refinement.apply(&self.list, &mut self.next_list, &mut allowance)
                });
        let next = match refined {
            Ok(mut knowledge) => {
                knowledge.deduce()?;
                let most_secrets = self.turn().settings.endgame_size;
                let endgame = Endgame::start(&knowledge, &self.next_list, most_secrets)?;
                Next::List { knowledge, endgame }
            }
            Err(Failure::Empty) => return Err(Contradiction),
            Err(Failure::Overflow) => Next::Overflow,
        };
        Ok(Proposal { engine: self, next, work: granted - allowance.work })
    }
}

impl Proposal<'_> {
    /// For each slot, the codes that the feedback leaves.
    pub(crate) fn candidates(&self) -> &Candidates {
        match &self.next {
            Next::Endgame(endgame) | Next::List { endgame: Some(endgame), .. } => {
                endgame.candidates()
            }
            Next::List { knowledge, .. } => &knowledge.candidates,
            Next::Overflow => &self.engine.knowledge.candidates,
        }
    }

    /// Makes this the engine's state.
    pub(crate) fn commit(self) {
        let engine = self.engine;
        engine.usage.work += self.work;
        match self.next {
            Next::List { knowledge, endgame } => {
                (engine.knowledge, engine.endgame) = (knowledge, endgame);
                std::mem::swap(&mut engine.list, &mut engine.next_list);
                engine.usage.peak_list_len = engine.usage.peak_list_len.max(engine.list.len());
                engine.caution /= 2.0;
            }
            Next::Endgame(endgame) => engine.endgame = Some(endgame),
            Next::Overflow => {
                engine.usage.overflows += 1;
                engine.caution += engine.tuning.caution_after_overflow;
            }
        }
    }
}
