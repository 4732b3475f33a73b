//! Players that use binary search or trial, as people's solutions do. Like those, they never check a reply,
//! so a false one leads them to a wrong answer.

use dungeon_model::{Base, Code, Digit, Feedback, Guess, Query};

/// Whoever answers a player's queries.
pub(super) type Ask<'a> = &'a mut dyn FnMut(Query) -> Feedback;

/// Plays up to the last query, and returns the code that it believes each slot to hold.
pub(super) type Play = fn(Base, Ask) -> Vec<Code>;

/// Asks each guess in its slots, and leaves the others blank.
pub(super) fn query(base: Base, parts: &[(Guess, &[usize])]) -> Query {
    let mut guesses = vec![Guess::BLANK; base.slots()];
    for &(guess, slots) in parts {
        for &slot in slots {
            guesses[slot] = guess;
        }
    }
    Query::new(base, guesses).unwrap()
}

pub(super) fn tens(digit: Digit) -> Guess {
    Guess { tens: Some(digit), units: None }
}

fn units(digit: Digit) -> Guess {
    Guess { tens: None, units: Some(digit) }
}

/// A binary search for the slots that match `guess`.
struct Search {
    guess: Guess,
    /// Sets of slots that hold both hits and misses, with their hits.
    open: Vec<(Vec<usize>, usize)>,
    found: Vec<usize>,
}

impl Search {
    fn new(guess: Guess, slots: &[usize], hits: usize) -> Self {
        let mut search = Self { guess, open: Vec::new(), found: Vec::new() };
        search.learn(slots, hits);
        search
    }

    fn learn(&mut self, slots: &[usize], hits: usize) {
        match hits {
            0 => {}
            _ if hits >= slots.len() => self.found.extend(slots),
            _ => self.open.push((slots.to_vec(), hits)),
        }
    }

    /// The guess, and the slots in which to ask it next.
    fn part(&self) -> (Guess, &[usize]) {
        (self.guess, self.open.last().map_or(&[], |(slots, _)| &slots[..slots.len() / 2]))
    }

    fn observe(&mut self, found: usize) {
        if let Some((slots, hits)) = self.open.pop() {
            let (asked, rest) = slots.split_at(slots.len() / 2);
            self.learn(rest, hits.saturating_sub(found));
            self.learn(asked, found);
        }
    }
}

/// Finds the slots of each guess in turn, and returns them. Each guess matches `hits` of `slots`.
fn bisect(
    base: Base,
    ask: Ask,
    guesses: &[Guess],
    slots: &[usize],
    hits: usize,
) -> Vec<Vec<usize>> {
    let mut free = slots.to_vec();
    let find = |&guess: &Guess| {
        let mut search = Search::new(guess, &free, hits);
        while !search.open.is_empty() {
            let Feedback { p1, p2, .. } = ask(query(base, &[search.part()]));
            search.observe(usize::from(if guess.code().is_some() { p2 } else { p1 }));
        }
        free.retain(|slot| !search.found.contains(slot));
        search.found
    };
    guesses.iter().map(find).collect()
}

fn bisect_digits(base: Base, ask: Ask, place: fn(Digit) -> Guess) -> Vec<Vec<usize>> {
    let guesses: Vec<_> = base.digits().map(place).collect();
    bisect(base, ask, &guesses, &Vec::from_iter(0..base.slots()), base.radix().into())
}

/// The answer of a player that has found the slots of each digit. Any other slot gets a 0.
fn answer(base: Base, by_tens: &[Vec<usize>], by_units: &[Vec<usize>]) -> Vec<Code> {
    let digit = |groups: &[Vec<usize>], slot| {
        let group = groups.iter().position(|group| group.contains(&slot)).unwrap_or(0);
        base.digits().nth(group % usize::from(base.radix())).unwrap()
    };
    (0..base.slots()).map(|slot| Code::new(digit(by_tens, slot), digit(by_units, slot))).collect()
}

/// It asks the very queries of `docs/starter/main.py`.
pub(super) fn starter(base: Base, ask: Ask) -> Vec<Code> {
    let mut answer: Vec<_> = base.codes().collect();
    let mut free: Vec<_> = (0..base.slots()).collect();
    for code in base.codes() {
        let mut slots = free.as_slice();
        while slots.len() > 1 {
            let (asked, rest) = slots.split_at(slots.len() / 2);
            slots = if ask(query(base, &[(code.into(), asked)])).p2 == 1 { asked } else { rest };
        }
        let found = slots[0];
        answer[found] = code;
        free.retain(|&slot| slot != found);
    }
    answer
}

pub(super) fn each_place_alone(base: Base, ask: Ask) -> Vec<Code> {
    answer(base, &bisect_digits(base, ask, tens), &bisect_digits(base, ask, units))
}

pub(super) fn tens_then_units(base: Base, ask: Ask) -> Vec<Code> {
    let guesses: Vec<_> = base.digits().map(units).collect();
    let by_tens = bisect_digits(base, ask, tens);
    let by_code = by_tens.iter().flat_map(|group| bisect(base, ask, &guesses, group, 1));
    answer(base, &by_tens, &by_code.collect::<Vec<_>>())
}

/// Seeks a tens digit with `p1 + p2`, and in the same queries the codes of the last one with `p2`.
pub(super) fn two_channels(base: Base, ask: Ask) -> Vec<Code> {
    let (mut free, mut group) = (Vec::from_iter(0..base.slots()), Vec::new());
    let (mut by_tens, mut by_units) = (Vec::new(), vec![Vec::new(); base.radix().into()]);
    let mut codes = Vec::new();
    let idle = || Search::new(Guess::BLANK, &[], 0);
    for digit in base.digits().map(Some).chain([None]) {
        let mut wide =
            digit.map_or_else(idle, |it| Search::new(tens(it), &free, base.radix().into()));
        let mut narrow = idle();
        loop {
            if narrow.open.is_empty() {
                group.retain(|slot| !narrow.found.contains(slot));
                if let Some(units) = narrow.guess.units {
                    by_units[usize::from(units.value())].append(&mut narrow.found);
                }
                if let Some(code) = codes.pop() {
                    narrow = Search::new(Guess::from(code), &group, 1);
                    continue;
                }
                if wide.open.is_empty() {
                    break;
                }
            }
            let Feedback { p1, p2, .. } = ask(query(base, &[wide.part(), narrow.part()]));
            wide.observe(usize::from(p1 + p2).saturating_sub(narrow.part().1.len()));
            narrow.observe(p2.into());
        }
        free.retain(|slot| !wide.found.contains(slot));
        group = wide.found;
        by_tens.push(group.clone());
        codes = base.codes().filter(|code: &Code| Some(code.tens()) == digit).collect();
    }
    answer(base, &by_tens, &by_units)
}

/// Numbers the free slots, and reads the number of each code's slot a bit at a time from `p2`. No
/// query depends on the replies to the others about that code.
pub(super) fn bit_by_bit(base: Base, ask: Ask) -> Vec<Code> {
    let mut answer: Vec<_> = base.codes().collect();
    let mut free: Vec<_> = (0..base.slots()).collect();
    for code in base.codes() {
        let mut number = 0;
        for bit in (0..).map(|place| 1 << place).take_while(|&bit| bit < free.len()) {
            let numbers = (0..free.len()).filter(|number| number & bit != 0);
            let asked: Vec<_> = numbers.map(|number| free[number]).collect();
            if ask(query(base, &[(code.into(), &asked)])).p2 > 0 {
                number |= bit;
            }
        }
        answer[free.remove(number % free.len())] = code;
    }
    answer
}

/// Tries `00`, `11`, `22` and so on in one slot at a time, until both of its digits have shown in `p1`,
/// and then asks which comes first. It does not use that the secret is a permutation.
pub(super) fn slot_by_slot(base: Base, ask: Ask) -> Vec<Code> {
    let find = |slot| {
        let mut ask = |code: Code| ask(query(base, &[(code.into(), &[slot])]));
        let mut seen = Vec::new();
        for digit in base.digits() {
            let double = Code::new(digit, digit);
            match ask(double) {
                Feedback { p2: 1.., .. } => return double,
                Feedback { p1: 1.., .. } => seen.push(digit),
                _ => {}
            }
            if let [low, high] = seen[..] {
                let rising = Code::new(low, high);
                return if ask(rising).p2 > 0 { rising } else { Code::new(high, low) };
            }
        }
        let digit = seen.pop().or(base.digits().next()).unwrap();
        Code::new(digit, digit)
    };
    (0..base.slots()).map(find).collect()
}
