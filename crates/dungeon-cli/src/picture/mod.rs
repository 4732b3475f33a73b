//! A game as an SVG picture: slots against queries, and the replies beneath.

mod canvas;
mod grid;

use std::fmt::{self, Display};

use dungeon_judge::Review;

use self::canvas::{Anchor, Area, Canvas};
use self::grid::Grid;
use crate::output::round_steps;

const WIDTH: f64 = 1190.0;
const HEIGHT: f64 = 742.0;

/// One pixel for each of the most columns that a grid has.
const SLOTS: Area = Area { x: 64.0, y: 100.0, width: grid::MAX_COLUMNS as f64, height: 400.0 };
const REPLIES: Area = Area { y: 566.0, height: 124.0, ..SLOTS };

const MAX_TITLE_CHARACTERS: usize = 60;

/// A legend: a colour and a meaning. The colours differ in lightness, so they need no colour vision.
type Key = (&'static str, &'static str);

const BLANK: Key = ("#ffffff", "blank");
const NONE: &str = "#ccd3dc";
const ONE: &str = "#f0a132";
const TWO: &str = "#125d7a";

const MATCHES: &[Key] =
    &[BLANK, (NONE, "0 digits right"), (ONE, "1 digit right"), (TWO, "2 digits right")];
const GIVEN: &[Key] = &[BLANK, ("#cbbbe3", "1 digit given"), ("#6b4fa0", "2 digits given")];
const COUNTS: &[Key] = &[(NONE, "p0, the rest"), (ONE, "p1"), (TWO, "p2")];

/// Prints as an SVG document.
pub(crate) struct Picture {
    grid: Grid,
    keys: &'static [Key],
    /// The count at the top of the replies' panel.
    reply_axis: usize,
    title: String,
    caption: String,
}

impl Picture {
    /// `title` must be free of control characters.
    pub(crate) fn new(review: &Review, mut title: String, mut caption: String) -> Self {
        let grid = Grid::new(review);
        if let Some((cut, _)) = title.char_indices().nth(MAX_TITLE_CHARACTERS) {
            title.replace_range(cut.., "…");
        }
        caption.push('.');
        if grid.span > 1 {
            caption += &format!(
                " A column is {} queries: each slot's best guess, and the mean reply.",
                grid.span
            );
        }
        if review.secret.is_none() {
            caption += " Secret unknown: give --case.";
        }
        let keys = if review.secret.is_some() { MATCHES } else { GIVEN };
        Self {
            reply_axis: reply_axis(&grid, review.transcript.is_won()),
            grid,
            keys,
            title,
            caption,
        }
    }

    /// The slots' panel, in units of one query by one slot. A run of equal cells is one rectangle.
    fn draw_slots(&self, canvas: &mut Canvas) -> fmt::Result {
        let grid = &self.grid;
        for (level, &(colour, _)) in self.keys.iter().enumerate().skip(1) {
            let runs = (0..grid.slots).flat_map(|slot| {
                let runs = grid.columns.chunk_by(move |a, b| a.levels[slot] == b.levels[slot]);
                runs.filter(move |run| usize::from(run[0].levels[slot]) == level).map(move |run| {
                    let (from, to) = (run[0].queries.start, run[run.len() - 1].queries.end);
                    Area { x: from as f64, y: slot as f64, width: (to - from) as f64, height: 1.0 }
                })
            });
            canvas.shapes(SLOTS, self.extent(), colour, runs)?;
        }
        Ok(())
    }

    /// Stacked bars, with p2 at the bottom, cut off at the top of the axis.
    fn draw_replies(&self, canvas: &mut Canvas) -> fmt::Result {
        let top = self.reply_axis as f64;
        for (index, &(colour, _)) in COUNTS.iter().enumerate() {
            let bars = self.grid.columns.iter().filter_map(|column| {
                let (reply, queries) = (column.reply?, &column.queries);
                let [y, bottom] = [index, index + 1]
                    .map(|from| (top - reply[from..].iter().sum::<f64>()).max(0.0));
                let (x, width) = (queries.start as f64, queries.len() as f64);
                (bottom > y).then_some(Area { x, y, width, height: bottom - y })
            });
            canvas.shapes(REPLIES, (self.extent().0, top), colour, bars)?;
        }
        for column in &self.grid.columns {
            let (x, width) =
                (self.x_of(column.queries.start as f64), self.x_of(column.queries.end as f64));
            let height = REPLIES.bottom() - SLOTS.y;
            canvas.tooltip(Area { x, width: width - x, height, ..SLOTS }, &column.describe())?;
        }
        Ok(())
    }

    fn draw_axes(&self, canvas: &mut Canvas) -> fmt::Result {
        let slots = self.grid.slots;
        for panel in [SLOTS, REPLIES] {
            canvas.frame(panel, "none")?;
            for query in ticks(self.grid.queries, 12) {
                canvas.tick_below(self.x_of(query as f64 - 0.5), panel.bottom(), query)?;
            }
        }
        for slot in ticks(slots, 10) {
            canvas.tick_left(
                SLOTS.x,
                SLOTS.y + SLOTS.height * (slot as f64 - 0.5) / slots as f64,
                slot,
            )?;
        }
        for count in [0, self.reply_axis / 2, self.reply_axis] {
            let y = REPLIES.bottom() - REPLIES.height * count as f64 / self.reply_axis as f64;
            canvas.tick_left(REPLIES.x, y, count)?;
        }
        canvas.side_label(SLOTS, "slot")?;
        canvas.side_label(REPLIES, "slots")?;
        canvas.text(SLOTS.x + SLOTS.width / 2.0, HEIGHT - 12.0, Anchor::Middle, "query")
    }

    fn extent(&self) -> (f64, f64) {
        (self.grid.queries.max(1) as f64, self.grid.slots as f64)
    }

    fn x_of(&self, queries: f64) -> f64 {
        SLOTS.x + SLOTS.width * queries / self.extent().0
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut canvas = Canvas::open(f, WIDTH, HEIGHT, &self.title)?;
        canvas.heading(SLOTS.x, 32.0, &self.title)?;
        canvas.text(SLOTS.x, 55.0, Anchor::Start, &self.caption)?;
        draw_legend(&mut canvas, SLOTS, "Guesses", self.keys)?;
        draw_legend(&mut canvas, REPLIES, "Replies", COUNTS)?;
        self.draw_slots(&mut canvas)?;
        self.draw_replies(&mut canvas)?;
        self.draw_axes(&mut canvas)?;
        canvas.close()
    }
}

/// Room for every p1 + p2 but the win's, which would flatten all the others.
fn reply_axis(grid: &Grid, won: bool) -> usize {
    let before_the_win = &grid.columns[..grid.columns.len() - usize::from(won)];
    let counts = before_the_win.iter().filter_map(|column| column.reply).map(|[_, p1, p2]| p1 + p2);
    (counts.fold(1.0, f64::max).round() as usize).next_multiple_of(10).min(grid.slots)
}

fn draw_legend(canvas: &mut Canvas, panel: Area, name: &str, keys: &[Key]) -> fmt::Result {
    const CHARACTER_WIDTH: f64 = 7.0;
    let baseline = panel.y - 11.0;
    canvas.text(panel.x, baseline, Anchor::Start, name)?;
    let mut x = panel.x + 80.0;
    for (colour, meaning) in keys {
        canvas.frame(Area { x, y: baseline - 12.0, width: 14.0, height: 14.0 }, colour)?;
        canvas.text(x + 20.0, baseline, Anchor::Start, meaning)?;
        x += 44.0 + CHARACTER_WIDTH * meaning.len() as f64;
    }
    Ok(())
}

/// 1, then round numbers up to `last`: no more than `most` of those.
fn ticks(last: usize, most: usize) -> impl Iterator<Item = usize> {
    let step =
        round_steps().map(|step| step as usize).find(|step| last / step <= most).unwrap_or(last);
    (1..=last).filter(move |&tick| tick == 1 || tick % step == 0)
}
