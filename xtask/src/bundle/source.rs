//! Rust text with the places of its tokens, and edits to it.

use std::ops::Range;

use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};

/// Text that lexes as Rust.
pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: TokenStream,
    /// The bytes of each token and bracket, in order. A doc comment is one token.
    places: Vec<Range<usize>>,
}

/// Puts `text` in place of `range`.
pub(super) struct Edit {
    pub(super) range: Range<usize>,
    pub(super) text: String,
}

impl<'a> Source<'a> {
    pub(super) fn lex(text: &'a str) -> Result<Self> {
        let tokens: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
            anyhow!("line {}: {error}", error.span().start().line)
        })?;
        let mut places = Vec::new();
        collect_places(tokens.clone(), &mut places);
        Ok(Self { text, tokens, places })
    }

    /// Whether a line that starts at `offset` may be the continuation of a string or a block
    /// comment, so that its looks say nothing about it.
    pub(super) fn is_continuation(&self, offset: usize) -> bool {
        let next = self.places.partition_point(|place| place.end <= offset);
        let in_token = self.places.get(next).is_some_and(|place| place.start < offset);
        in_token || self.text[self.gap_start(offset)..offset].contains("/*")
    }

    /// Where the comments and blank lines that lead up to the token at `offset` begin.
    pub(super) fn preamble_start(&self, offset: usize) -> usize {
        let gap = self.gap_start(offset);
        let line_end = self.text[gap..offset].find('\n').map(|length| gap + length);
        line_end.filter(|&end| !self.is_continuation(end)).unwrap_or(offset)
    }

    /// The text after `edits`. An edit within the range of another has no effect.
    pub(super) fn edited(&self, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|edit| (edit.range.start, std::cmp::Reverse(edit.range.end)));
        let (mut text, mut done) = (String::new(), 0);
        for edit in edits {
            if edit.range.start >= done {
                text += &self.text[done..edit.range.start];
                text += &edit.text;
                done = edit.range.end;
            }
        }
        text + &self.text[done..]
    }

    /// The end of the last token that ends by `offset`.
    fn gap_start(&self, offset: usize) -> usize {
        let next = self.places.partition_point(|place| place.end <= offset);
        self.places[..next].last().map_or(0, |place| place.end)
    }
}

fn collect_places(tokens: TokenStream, places: &mut Vec<Range<usize>>) {
    for token in tokens {
        let place = token.span().byte_range();
        // The lexer spells a doc comment as an attribute whose tokens all have the comment's place.
        if places.last() == Some(&place) {
            continue;
        }
        if let TokenTree::Group(group) = token {
            places.push(group.span_open().byte_range());
            collect_places(group.stream(), places);
            places.push(group.span_close().byte_range());
        } else {
            places.push(place);
        }
    }
}
