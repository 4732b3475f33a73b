//! A player's last attempt at the secret, and what was wrong with it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use dungeon_model::{Code, Feedback, Guess, Query, Secret};

use crate::Transcript;

/// A query with no blank. In a lost game, the last one may show what the player believed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FullGuess {
    /// The number of its query, counted from 1.
    pub query: u32,
    /// The code that it gives each slot. Unlike a secret's, they may repeat.
    pub codes: Vec<Code>,
    /// For each slot, the last query with blanks that asked about it or about its code here. That
    /// is when a player usually makes up its mind. To keep a guess just where the query before had it
    /// is not to ask.
    pub last_asked: Vec<Option<u32>>,
    /// The earliest reply before it that would have been different if this guess were right.
    pub contradiction: Option<Contradiction>,
    /// The earliest whose `p2` would have been. A player that ignores `p1` went wrong only here.
    pub p2_contradiction: Option<Contradiction>,
    /// The first of the queries that sent it in a row. A program that loops until it wins sends its
    /// answer again, and it believed that answer before it had the replies to those copies.
    pub(crate) first_sent: u32,
}

/// A reply that had ruled a guess out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contradiction {
    /// The number of its query, counted from 1.
    pub query: u32,
    /// What the judge replied.
    pub reply: Feedback,
    /// What the judge would have replied if the guess were right.
    pub implied: Feedback,
}

impl FullGuess {
    /// The last one of a game, answered or not.
    pub fn last(transcript: &Transcript) -> Option<Self> {
        let exchanges = transcript.exchanges();
        let queries = exchanges.iter().map(|(query, _)| query).chain(transcript.unanswered());
        let (query, codes) = (1..)
            .zip(queries)
            .filter_map(|(number, query)| Some((number, spelled(query)?)))
            .last()?;
        let earlier = &exchanges[..exchanges.len().min(query as usize - 1)];
        let contradiction = contradictions(earlier, &codes).next();
        let p2_contradiction =
            contradictions(earlier, &codes).find(|found| found.reply.p2 != found.implied.p2);
        let last_asked = last_asked(earlier, &codes);
        let is_copy = |(asked, _): &&(Query, Feedback)| spelled(asked).as_ref() == Some(&codes);
        let first_sent = query - earlier.iter().rev().take_while(is_copy).count() as u32;
        Some(Self { query, codes, last_asked, contradiction, p2_contradiction, first_sent })
    }

    /// The earliest reply whose `p2` it contradicts, since most programs go by that count, or else
    /// the earliest that it contradicts at all. The replies to its own copies do not count.
    pub fn leading_contradiction(&self) -> Option<Contradiction> {
        let mut firsts = self.p2_contradiction.into_iter().chain(self.contradiction);
        firsts.find(|found| found.query < self.first_sent)
    }

    /// Whether it looks meant to win. A probe repeats most of its codes, or else is far from the
    /// secret, and either opens the game or is followed by other queries. A guess that repeats any
    /// code is a probe too if it was first sent past Q, which cut the search off.
    pub(crate) fn is_answer(&self, transcript: &Transcript) -> bool {
        let is_most = |count: usize| 2 * count > self.codes.len();
        let distinct = BTreeSet::from_iter(&self.codes).len();
        let sent = transcript.exchanges().len() + transcript.unanswered().len();
        let exchange = transcript.exchanges().get(self.query as usize - 1);
        let came_close = exchange.is_some_and(|(_, reply)| is_most(reply.p2.into()));
        let ends_a_search = self.first_sent > 1 && self.query as usize == sent;
        let is_cut_off = self.first_sent > transcript.limit().get() && distinct < self.codes.len();
        is_most(distinct) && (ends_a_search || came_close) && !is_cut_off
    }

    /// The replies before it was first sent that would have been different if it were right,
    /// oldest first.
    pub(crate) fn contradictions(
        &self,
        transcript: &Transcript,
    ) -> impl Iterator<Item = Contradiction> {
        contradictions(transcript.exchanges(), &self.codes)
            .take_while(|found| found.query < self.first_sent)
    }

    /// The slots at which it differs from `secret`, counted from 0. Those that were settled first
    /// come first, since one mistake tends to cause the next.
    pub fn wrong_slots(&self, secret: &Secret) -> Vec<usize> {
        let is_wrong = |&slot: &usize| self.codes[slot] != secret.codes()[slot];
        let mut slots: Vec<_> = (0..self.codes.len()).filter(is_wrong).collect();
        slots.sort_by_key(|&slot| self.last_asked[slot].unwrap_or(self.query));
        slots
    }

    /// The codes that it uses more than once, in ascending order.
    pub fn repeated_codes(&self) -> Vec<Code> {
        let mut codes = self.codes.clone();
        codes.sort_unstable();
        codes.chunk_by(Code::eq).filter(|uses| uses.len() > 1).map(|uses| uses[0]).collect()
    }
}

fn spelled(query: &Query) -> Option<Vec<Code>> {
    query.guesses().iter().map(|guess| guess.code()).collect()
}

fn contradictions(
    exchanges: &[(Query, Feedback)],
    codes: &[Code],
) -> impl Iterator<Item = Contradiction> {
    (1..).zip(exchanges).filter_map(|(query, (asked, reply))| {
        let implied = score(codes, asked);
        (implied != *reply).then_some(Contradiction { query, reply: *reply, implied })
    })
}

fn last_asked(exchanges: &[(Query, Feedback)], codes: &[Code]) -> Vec<Option<u32>> {
    let mut by_slot = vec![None; codes.len()];
    let mut by_code = BTreeMap::new();
    let blanks = vec![Guess::BLANK; codes.len()];
    let mut before = &blanks[..];
    for (number, (query, _)) in (1..).zip(exchanges) {
        if spelled(query).is_some() {
            continue;
        }
        let changes = before.iter().zip(query.guesses()).filter(|(old, new)| old != new);
        let moved: HashSet<&Guess> = changes.flat_map(|(old, new)| [old, new]).collect();
        for (last, guess) in by_slot.iter_mut().zip(query.guesses()) {
            if *guess != Guess::BLANK && moved.contains(guess) {
                *last = Some(number);
                by_code.extend(guess.code().map(|code| (code, number)));
            }
        }
        before = query.guesses();
    }
    by_slot
        .into_iter()
        .zip(codes)
        .map(|(last, code)| last.max(by_code.get(code).copied()))
        .collect()
}

/// As [`Secret::score`], for codes that need not be a permutation.
fn score(codes: &[Code], query: &Query) -> Feedback {
    let mut counts = [0; 3];
    for (guess, &code) in query.guesses().iter().zip(codes) {
        counts[usize::from(guess.matches(code))] += 1;
    }
    let [p0, p1, p2] = counts;
    Feedback { p0, p1, p2 }
}
