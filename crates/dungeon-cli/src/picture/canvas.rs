//! The few SVG elements that a picture needs. All text passes through here, and is escaped.

use std::fmt::{self, Display, Formatter};

const INK: &str = "#24292f";
const RULE: &str = "#6e7781";
const TICK_LENGTH: f64 = 4.0;

/// A rectangle, from its top left corner.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Area {
    pub(super) fn bottom(self) -> f64 {
        self.y + self.height
    }

    fn attributes(self) -> String {
        let [x, y, width, height] = [self.x, self.y, self.width, self.height].map(Short);
        format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

pub(super) struct Canvas<'a, 'b>(&'a mut Formatter<'b>);

impl<'a, 'b> Canvas<'a, 'b> {
    /// The background is white of its own, so that the picture reads on a dark page too.
    pub(super) fn open(
        f: &'a mut Formatter<'b>,
        width: f64,
        height: f64,
        title: &str,
    ) -> Result<Self, fmt::Error> {
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(f, r#"viewBox="0 0 {width} {height}" role="img" "#)?;
        writeln!(f, r#"font-family="sans-serif" font-size="14" fill="{INK}">"#)?;
        writeln!(f, "<title>{}</title>", escape(title))?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        Ok(Self(f))
    }

    pub(super) fn close(self) -> fmt::Result {
        writeln!(self.0, "</svg>")
    }

    pub(super) fn heading(&mut self, x: f64, y: f64, text: &str) -> fmt::Result {
        writeln!(
            self.0,
            r#"<text x="{x}" y="{y}" font-size="18" font-weight="bold">{}</text>"#,
            escape(text)
        )
    }

    pub(super) fn text(&mut self, x: f64, y: f64, anchor: Anchor, text: &str) -> fmt::Result {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let (x, y, text) = (Short(x), Short(y), escape(text));
        writeln!(self.0, r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{text}</text>"#)
    }

    pub(super) fn side_label(&mut self, panel: Area, text: &str) -> fmt::Result {
        let (x, y) = (panel.x - 42.0, panel.y + panel.height / 2.0);
        writeln!(self.0, r#"<g transform="rotate(-90 {x} {y})">"#)?;
        self.text(x, y, Anchor::Middle, text)?;
        writeln!(self.0, "</g>")
    }

    pub(super) fn tick_below(&mut self, x: f64, y: f64, value: usize) -> fmt::Result {
        writeln!(self.0, r#"<path d="M{} {y}v{TICK_LENGTH}" stroke="{RULE}"/>"#, Short(x))?;
        self.text(x, y + 19.0, Anchor::Middle, &value.to_string())
    }

    pub(super) fn tick_left(&mut self, x: f64, y: f64, value: usize) -> fmt::Result {
        writeln!(self.0, r#"<path d="M{x} {}h-{TICK_LENGTH}" stroke="{RULE}"/>"#, Short(y))?;
        self.text(x - 8.0, y + 5.0, Anchor::End, &value.to_string())
    }

    /// A triangle that points left, at `x` and `y`.
    pub(super) fn pointer(&mut self, x: f64, y: f64, fill: &str) -> fmt::Result {
        writeln!(self.0, r#"<path d="M{} {}l11 -5v10z" fill="{fill}"/>"#, Short(x), Short(y))
    }

    pub(super) fn frame(&mut self, area: Area, fill: &str) -> fmt::Result {
        writeln!(self.0, r#"<rect {} fill="{fill}" stroke="{RULE}"/>"#, area.attributes())
    }

    /// An invisible area that shows `text` under the pointer.
    pub(super) fn tooltip(&mut self, area: Area, text: &str) -> fmt::Result {
        let (area, text) = (area.attributes(), escape(text));
        writeln!(self.0, r#"<rect {area} opacity="0"><title>{text}</title></rect>"#)
    }

    /// Rectangles of one colour as one path, in units that make `panel` as large as `extent`.
    pub(super) fn shapes(
        &mut self,
        panel: Area,
        extent: (f64, f64),
        fill: &str,
        areas: impl Iterator<Item = Area>,
    ) -> fmt::Result {
        let (across, down) = (panel.width / extent.0, panel.height / extent.1);
        write!(self.0, r#"<path fill="{fill}" shape-rendering="crispEdges" "#)?;
        write!(self.0, r#"transform="matrix({across} 0 0 {down} {} {})" d=""#, panel.x, panel.y)?;
        for area in areas {
            let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(Short);
            write!(self.0, "M{x} {y}h{width}v{height}h-{width}z")?;
        }
        writeln!(self.0, r#""/>"#)
    }
}

/// A coordinate with two decimals at most.
struct Short(f64);

impl Display for Short {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0, the sum of nothing, into 0.
        ((self.0 * 100.0).round() / 100.0 + 0.0).fmt(f)
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
