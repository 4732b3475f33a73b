//! A game as an SVG picture: panels of knowledge, guesses and replies over one axis of queries.

mod canvas;
mod grid;

use std::fmt::{self, Display};

use self::canvas::{Anchor, Area, Canvas};
use self::grid::{Column, Grid};
use crate::explanation::Explanation;
use crate::format::round_steps;

const WIDTH: f64 = 1190.0;

/// The top panel. It has one pixel for each of the most columns that a grid has.
const KNOWLEDGE: Area = Area { x: 64.0, y: 100.0, width: grid::MAX_COLUMNS as f64, height: 240.0 };

const MAX_TITLE_CHARACTERS: usize = 60;

/// A legend: a colour and a meaning. The colours differ in lightness, so they need no colour vision.
type Key = (&'static str, &'static str);

const BLANK: Key = ("#ffffff", "blank");
const NONE: &str = "#ccd3dc";
const ONE: &str = "#f0a132";
const TWO: &str = "#125d7a";
const WRONG: &str = "#b3261e";

const MATCHES: &[Key] =
    &[BLANK, (NONE, "0 digits right"), (ONE, "1 digit right"), (TWO, "2 digits right")];
const GIVEN: &[Key] = &[BLANK, ("#cbbbe3", "1 digit given"), ("#6b4fa0", "2 digits given")];
const COUNTS: [Key; 3] = [(TWO, "p2"), (ONE, "p1"), (NONE, "p0, the rest")];

/// Bands of slots by their number of candidates: the most that a band's slots have, and its key.
const BANDS: [(usize, Key); 5] = [
    (1, ("#14452f", "solved")),
    (10, ("#2f855a", "2 to 10 codes left")),
    (30, ("#74c095", "11 to 30")),
    (60, ("#bfe3cb", "31 to 60")),
    (100, ("#f0f7f2", "more")),
];

/// Prints as an SVG document.
pub(crate) struct Picture<'a> {
    game: &'a Explanation<'a>,
    grid: Grid,
    title: String,
    shows_guesses: bool,
}

impl<'a> Picture<'a> {
    /// `title` must be free of control characters.
    pub(crate) fn new(game: &'a Explanation, title: &str) -> Self {
        let mut title = title.to_owned();
        if let Some((cut, _)) = title.char_indices().nth(MAX_TITLE_CHARACTERS) {
            title.replace_range(cut.., "…");
        }
        Self { game, grid: Grid::new(game), title, shows_guesses: false }
    }

    /// Adds a panel of slots against queries.
    pub(crate) fn with_guesses(self) -> Self {
        Self { shows_guesses: true, ..self }
    }

    fn caption(&self) -> String {
        let mut caption = format!("{}.", self.game.ending);
        if self.grid.span > 1 {
            let span = self.grid.span;
            caption += &format!(
                " A column is {span} queries: each slot's best guess, and the mean reply."
            );
        }
        if self.game.secret().is_none() && !self.game.is_wrongly_scored {
            caption += " Secret unknown: give --case.";
        }
        caption
    }

    fn draw_knowledge(&self, canvas: &mut Canvas) -> fmt::Result {
        let keys = BANDS.map(|(_, key)| key);
        let legend_end = draw_legend(canvas, KNOWLEDGE, "Known", &keys)?;
        if !self.game.sees_knowledge() {
            let remark = "The analysis cannot follow such dense queries.";
            canvas.text(legend_end, KNOWLEDGE.y - 11.0, Anchor::Start, remark)?;
        }
        self.draw_stacks(canvas, KNOWLEDGE, self.grid.slots, keys, |column| {
            let within = |most| column.candidates.iter().filter(|&&count| count <= most).count();
            BANDS.map(|(most, _)| within(most) as f64)
        })
    }

    /// In units of one query by one slot. A run of equal cells is one rectangle.
    fn draw_guesses(&self, canvas: &mut Canvas, panel: Area) -> fmt::Result {
        let grid = &self.grid;
        let keys = if self.game.secret().is_some() { MATCHES } else { GIVEN };
        let legend_end = draw_legend(canvas, panel, "Guesses", keys)?;
        for (level, &(colour, _)) in keys.iter().enumerate().skip(1) {
            let mut areas = Vec::new();
            for slot in 0..grid.slots {
                for run in grid.columns.chunk_by(|a, b| a.levels[slot] == b.levels[slot]) {
                    if usize::from(run[0].levels[slot]) == level {
                        let (from, to) = (run[0].queries.start, run[run.len() - 1].queries.end);
                        let width = (to - from) as f64;
                        areas.push(Area { x: from as f64, y: slot as f64, width, height: 1.0 });
                    }
                }
            }
            canvas.shapes(panel, (self.queries(), grid.slots as f64), colour, areas.into_iter())?;
        }
        let y_of = |slot: usize| panel.y + panel.height * (slot as f64 + 0.5) / grid.slots as f64;
        for slot in ticks(grid.slots, 10) {
            canvas.tick_left(panel.x, y_of(slot - 1), slot)?;
        }
        let wrong_slots = self.game.marked_slots();
        if !wrong_slots.is_empty() {
            canvas.pointer(legend_end, panel.y - 16.0, WRONG)?;
            let meaning = "wrong in the last full guess";
            canvas.text(legend_end + 18.0, panel.y - 11.0, Anchor::Start, meaning)?;
        }
        for slot in wrong_slots {
            canvas.pointer(panel.x + panel.width + 2.0, y_of(slot), WRONG)?;
        }
        self.draw_frame(canvas, panel, "slot")
    }

    fn draw_replies(&self, canvas: &mut Canvas, panel: Area) -> fmt::Result {
        draw_legend(canvas, panel, "Replies", &COUNTS)?;
        self.draw_stacks(canvas, panel, reply_axis(&self.grid), COUNTS, |column| {
            column.reply.map_or([0.0; 3], |[p0, p1, p2]| [p2, p2 + p1, p2 + p1 + p0])
        })
    }

    /// Stacked bars of slots, cut off at `axis`. `tops` gives the height at which each key ends.
    fn draw_stacks<const N: usize>(
        &self,
        canvas: &mut Canvas,
        panel: Area,
        axis: usize,
        keys: [Key; N],
        tops: impl Fn(&Column) -> [f64; N],
    ) -> fmt::Result {
        let ceiling = axis as f64;
        // Each bar stands on the floor, so the taller ones are drawn first.
        for (index, (colour, _)) in keys.into_iter().enumerate().rev() {
            let bars = self.grid.columns.iter().filter_map(|column| {
                let height = tops(column)[index].min(ceiling);
                let (x, width) = (column.queries.start as f64, column.queries.len() as f64);
                (height > 0.0).then_some(Area { x, y: ceiling - height, width, height })
            });
            canvas.shapes(panel, (self.queries(), ceiling), colour, bars)?;
        }
        for count in [0, axis / 2, axis] {
            canvas.tick_left(
                panel.x,
                panel.bottom() - panel.height * count as f64 / ceiling,
                count,
            )?;
        }
        self.draw_frame(canvas, panel, "slots")
    }

    fn draw_frame(&self, canvas: &mut Canvas, panel: Area, label: &str) -> fmt::Result {
        canvas.frame(panel, "none")?;
        for query in ticks(self.grid.queries, 12) {
            canvas.tick_below(self.x_of(query as f64 - 0.5), panel.bottom(), query)?;
        }
        canvas.side_label(panel, label)
    }

    fn queries(&self) -> f64 {
        self.grid.queries.max(1) as f64
    }

    fn x_of(&self, queries: f64) -> f64 {
        KNOWLEDGE.x + KNOWLEDGE.width * queries / self.queries()
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let below = |above: Area, height| Area { y: above.bottom() + 66.0, height, ..above };
        let guesses = self.shows_guesses.then(|| below(KNOWLEDGE, 400.0));
        let replies = below(guesses.unwrap_or(KNOWLEDGE), 124.0);

        let mut canvas = Canvas::open(f, WIDTH, replies.bottom() + 52.0, &self.title)?;
        canvas.heading(KNOWLEDGE.x, 32.0, &self.title)?;
        canvas.text(KNOWLEDGE.x, 55.0, Anchor::Start, &self.caption())?;
        if let Some(end) = self.game.early_end() {
            canvas.text(KNOWLEDGE.x, 72.0, Anchor::Start, &format!("The analysis {end}."))?;
        }
        self.draw_knowledge(&mut canvas)?;
        if let Some(panel) = guesses {
            self.draw_guesses(&mut canvas, panel)?;
        }
        self.draw_replies(&mut canvas, replies)?;
        canvas.text(
            replies.x + replies.width / 2.0,
            replies.bottom() + 40.0,
            Anchor::Middle,
            "query",
        )?;
        for column in &self.grid.columns {
            let [x, end] =
                [column.queries.start, column.queries.end].map(|at| self.x_of(at as f64));
            let height = replies.bottom() - KNOWLEDGE.y;
            canvas.tooltip(
                Area { x, width: end - x, height, ..KNOWLEDGE },
                &column.describe(self.game),
            )?;
        }
        canvas.close()
    }
}

/// Room for every p1 + p2 but those of the last query and of near misses, which would flatten all
/// the others. Replies that climb steadily past half the slots are no near misses.
fn reply_axis(grid: &Grid) -> usize {
    let replies = grid.columns.iter().rev().skip(1).filter_map(|column| column.reply);
    let counts = replies.map(|[_, p1, p2]| (p1 + p2).round() as usize);
    let highest = counts.filter(|count| 2 * count <= grid.slots).max();
    let axis = highest.map(|count| count.max(1).next_multiple_of(10));
    axis.filter(|axis| 2 * axis < grid.slots).unwrap_or(grid.slots)
}

/// Returns where a further key would start.
fn draw_legend(
    canvas: &mut Canvas,
    panel: Area,
    name: &str,
    keys: &[Key],
) -> Result<f64, fmt::Error> {
    const CHARACTER_WIDTH: f64 = 7.0;
    let baseline = panel.y - 11.0;
    canvas.text(panel.x, baseline, Anchor::Start, name)?;
    let mut x = panel.x + 80.0;
    for (colour, meaning) in keys {
        canvas.frame(Area { x, y: baseline - 12.0, width: 14.0, height: 14.0 }, colour)?;
        canvas.text(x + 20.0, baseline, Anchor::Start, meaning)?;
        x += 44.0 + CHARACTER_WIDTH * meaning.len() as f64;
    }
    Ok(x)
}

/// 1, then round numbers up to `last`: no more than `most` of those.
fn ticks(last: usize, most: usize) -> impl Iterator<Item = usize> {
    let step =
        round_steps().map(|step| step as usize).find(|step| last / step <= most).unwrap_or(last);
    (1..=last).filter(move |&tick| tick == 1 || tick % step == 0)
}
