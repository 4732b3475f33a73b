//! The bytes that wait for a reader: the newest in memory, and older ones in unnamed files.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, Take, Write};
use std::thread::{self, JoinHandle};

/// The unit in which bytes are held and handed out.
const PAGE_BYTES: usize = 64 << 10;

/// What each file holds.
const FILE_BYTES: usize = 16 << 20;

/// No file is made until this much waits. It is more than a file takes, so that the end of the
/// notes needs no disk.
const MEMORY_BYTES: usize = 24 << 20;

/// 1 GiB in all, so that a program that prints without end does not fill the disk.
const MAX_FILES: usize = (1 << 30) / FILE_BYTES;

/// A queue of bytes: those in `files`, then those of the `spill`, and then those in `pages`.
/// Where room is short the oldest give way, because the cause of a crash comes last.
#[derive(Default)]
pub(super) struct Backlog {
    /// The unread part of each.
    files: VecDeque<Take<File>>,
    /// A thread that is writing the next file, while the game goes on.
    spill: Option<JoinHandle<io::Result<File>>>,
    /// All but the last are full.
    pages: VecDeque<Vec<u8>>,
    dropped_bytes: u64,
    /// How many of those have been handed out as gaps.
    marked_bytes: u64,
}

/// The oldest part of a backlog.
pub(super) enum Piece {
    Bytes(Vec<u8>),
    /// This many bytes were dropped here.
    Gap(u64),
}

impl Backlog {
    pub(super) fn push(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            match self.pages.back_mut() {
                Some(page) if page.len() < PAGE_BYTES => {
                    let (fitting, rest) = bytes.split_at(bytes.len().min(PAGE_BYTES - page.len()));
                    page.extend(fitting);
                    bytes = rest;
                }
                _ => self.pages.push_back(Vec::with_capacity(PAGE_BYTES)),
            }
        }
        if self.pages.len() > MEMORY_BYTES / PAGE_BYTES {
            self.start_spill();
        }
    }

    pub(super) fn pop(&mut self) -> Option<Piece> {
        loop {
            if self.files.is_empty() {
                self.finish_spill();
            }
            let gap = self.dropped_bytes - self.marked_bytes;
            if gap > 0 {
                self.marked_bytes += gap;
                return Some(Piece::Gap(gap));
            }
            let Some(file) = self.files.front_mut() else {
                return self.pages.pop_front().map(Piece::Bytes);
            };
            let mut page = vec![0; PAGE_BYTES];
            match file.read(&mut page) {
                Ok(0) | Err(_) => self.drop_oldest_file(),
                Ok(length) => {
                    page.truncate(length);
                    return Some(Piece::Bytes(page));
                }
            }
        }
    }

    /// How many of all the bytes pushed so far found no room.
    pub(super) fn dropped_bytes(&mut self) -> u64 {
        self.finish_spill();
        self.dropped_bytes
    }

    fn start_spill(&mut self) {
        self.finish_spill();
        if self.files.len() == MAX_FILES {
            self.drop_oldest_file();
        }
        let pages: Vec<_> = self.pages.drain(..FILE_BYTES / PAGE_BYTES).collect();
        match thread::Builder::new().spawn(|| file_of(pages)) {
            Ok(spill) => self.spill = Some(spill),
            Err(_) => self.give_up_the_disk(),
        }
    }

    fn finish_spill(&mut self) {
        let Some(spill) = self.spill.take() else { return };
        match spill.join().expect("writing a file does not panic") {
            Ok(file) => self.files.push_back(file.take(FILE_BYTES as u64)),
            Err(_) => self.give_up_the_disk(),
        }
    }

    /// Drops a spill that failed, and all before it. The game's transcript may need that room.
    fn give_up_the_disk(&mut self) {
        while !self.files.is_empty() {
            self.drop_oldest_file();
        }
        self.dropped_bytes += FILE_BYTES as u64;
    }

    fn drop_oldest_file(&mut self) {
        if let Some(file) = self.files.pop_front() {
            self.dropped_bytes += file.limit();
        }
    }
}

fn file_of(pages: Vec<Vec<u8>>) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    for page in pages {
        file.write_all(&page)?;
    }
    file.rewind()?;
    Ok(file)
}
