//! A contestant's stdin, stdout and stderr. No call here blocks, but for the bounded `wait`.

#![allow(unsafe_code, reason = "std cannot tell how much a pipe holds")]

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::libc::{FIONREAD, c_int, ioctl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

/// What a pipe holds, unless it has been enlarged.
pub(super) const PIPE_BYTES: usize = 64 << 10;

pub(super) struct Pipes {
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    /// Feedback that the pipe had no room for: at most Q short lines.
    unsent: VecDeque<u8>,
    buffer: Vec<u8>,
}

impl Pipes {
    pub(super) fn of(child: &mut Child) -> io::Result<Self> {
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        for pipe in [fd(&stdin), fd(&stdout), fd(&stderr)].into_iter().flatten() {
            fcntl(pipe, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        }
        Ok(Self { stdin, stdout, stderr, unsent: VecDeque::new(), buffer: vec![0; PIPE_BYTES] })
    }

    /// Waits for any pipe or for `other`, and tells whether `other` can be read.
    pub(super) fn wait(&mut self, other: BorrowedFd, longest: Duration) -> io::Result<bool> {
        let wanted = [
            (Some(other), PollFlags::POLLIN),
            (fd(&self.stdout), PollFlags::POLLIN),
            (fd(&self.stderr), PollFlags::POLLIN),
            (fd(&self.stdin).filter(|_| !self.unsent.is_empty()), PollFlags::POLLOUT),
        ];
        let watched = wanted.into_iter().filter_map(|(fd, event)| Some(PollFd::new(fd?, event)));
        let mut watched: Vec<PollFd> = watched.collect();
        match poll(&mut watched, PollTimeout::try_from(longest).unwrap_or(PollTimeout::MAX)) {
            Ok(_) | Err(Errno::EINTR) => {}
            Err(error) => return Err(error.into()),
        }
        let is_readable = watched[0].any() == Some(true);
        self.flush();
        Ok(is_readable)
    }

    pub(super) fn send_line(&mut self, line: &str) {
        if self.stdin.is_some() {
            self.unsent.extend(line.bytes().chain([b'\n']));
            self.flush();
        }
    }

    fn flush(&mut self) {
        while !self.unsent.is_empty() {
            let Some(stdin) = &mut self.stdin else { return };
            match stdin.write(self.unsent.make_contiguous()) {
                Ok(count) => {
                    self.unsent.drain(..count);
                }
                Err(error) if is_transient(&error) => return,
                // The contestant has closed its input, and is judged on its output alone.
                Err(_) => {
                    self.stdin = None;
                    self.unsent.clear();
                }
            }
        }
    }

    /// How many of the bytes that were sent still wait in the pipe, or 0 where the system does not say.
    pub(super) fn unread_bytes(&self) -> usize {
        let mut unread: c_int = 0;
        if let Some(stdin) = &self.stdin {
            // SAFETY: the descriptor is open, and this request writes one `int`.
            unsafe { ioctl(stdin.as_raw_fd(), FIONREAD, &mut unread) };
        }
        unread as usize
    }

    pub(super) fn close_stdin_once_sent(&mut self) {
        if self.unsent.is_empty() {
            self.stdin = None;
        }
    }

    pub(super) fn close_stdout(&mut self) {
        self.stdout = None;
    }

    pub(super) fn stdout_has_ended(&self) -> bool {
        self.stdout.is_none()
    }

    pub(super) fn read_stdout(&mut self) -> io::Result<&[u8]> {
        read_ready(&mut self.stdout, &mut self.buffer)
    }

    pub(super) fn read_stderr(&mut self) -> io::Result<&[u8]> {
        read_ready(&mut self.stderr, &mut self.buffer)
    }
}

/// Whether a write to the judge's own stderr would have to wait for its reader.
pub(super) fn own_stderr_is_full() -> bool {
    let stderr = io::stderr();
    poll(&mut [PollFd::new(stderr.as_fd(), PollFlags::POLLOUT)], PollTimeout::ZERO) == Ok(0)
}

fn fd(pipe: &Option<impl AsFd>) -> Option<BorrowedFd<'_>> {
    pipe.as_ref().map(AsFd::as_fd)
}

/// Reads what is there, which may be nothing, and closes the pipe at its end.
fn read_ready<'a>(pipe: &mut Option<impl Read>, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
    let Some(reader) = pipe else { return Ok(&[]) };
    match reader.read(buffer) {
        Ok(0) => {
            *pipe = None;
            Ok(&[])
        }
        Ok(count) => Ok(&buffer[..count]),
        Err(error) if is_transient(&error) => Ok(&[]),
        Err(error) => Err(error),
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
