//! What a contestant does not inherit from the judge's caller, since it would change the verdict.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use std::{env, io};

use nix::libc::rlim_t;
use nix::sys::resource::{Resource, getrlimit, setrlimit};

/// The variables that can turn a runtime's buffering off. They would hide a missing flush.
const BUFFERING_VARIABLES: [&str; 9] = [
    "PYTHONUNBUFFERED",
    "PERLIO",
    // `stdbuf` sets these, for the library that it preloads.
    "_STDBUF_I",
    "_STDBUF_O",
    "_STDBUF_E",
    // The C library of macOS and NetBSD.
    "STDBUF",
    "STDBUF1",
    "GFORTRAN_UNBUFFERED_ALL",
    "GFORTRAN_UNBUFFERED_PRECONNECTED",
];

/// Writing the core of a large program would turn RE into TLE. Where Linux pipes cores to a program,
/// it ignores every limit but that of exactly one byte.
const CORE_BYTES: rlim_t = if cfg!(target_os = "linux") { 1 } else { 0 };

/// Leaves the program's buffering to the program and its command.
pub(super) fn withhold_buffering(command: &mut Command) {
    for variable in BUFFERING_VARIABLES {
        command.env_remove(variable);
    }
    // The library of `stdbuf` goes too, since AddressSanitizer refuses to start behind it.
    let Some(preloaded) = env::var_os("LD_PRELOAD") else { return };
    let is_other = |library: &&OsStr| !Path::new(library).ends_with("libstdbuf.so");
    let others: Vec<_> = libraries(&preloaded).filter(is_other).collect();
    if others.is_empty() {
        command.env_remove("LD_PRELOAD");
    } else {
        command.env("LD_PRELOAD", others.join(OsStr::new(":")));
    }
}

/// The items of `LD_PRELOAD`. The loader splits it at spaces and colons, and knows no escape.
fn libraries(preloaded: &OsStr) -> impl Iterator<Item = &OsStr> {
    let items = preloaded.as_bytes().split(|byte| matches!(byte, b' ' | b':'));
    items.filter(|item| !item.is_empty()).map(OsStr::from_bytes)
}

/// A contestant's soft limit on a resource. The hard one stays, so its command can still set another.
#[derive(Clone, Copy)]
pub(super) struct SoftLimit {
    resource: Resource,
    soft: rlim_t,
    hard: rlim_t,
}

impl SoftLimit {
    /// Leaves the stack to the memory limit, as Kattis and DOMjudge do. Runtimes take any finite limit
    /// for a size to reserve: glibc for each thread, and Ruby, which may also fill it, at its start.
    pub(super) fn stack() -> io::Result<Self> {
        let resource = Resource::RLIMIT_STACK;
        let (_, hard) = getrlimit(resource)?;
        Ok(Self { resource, soft: hard, hard })
    }

    /// Lets a crash dump no core.
    pub(super) fn core() -> io::Result<Self> {
        let resource = Resource::RLIMIT_CORE;
        let (_, hard) = getrlimit(resource)?;
        Ok(Self { resource, soft: CORE_BYTES.min(hard), hard })
    }

    /// Sets it for this process, with one system call. A system that refuses can still judge most programs.
    pub(super) fn apply(self) {
        let _ = setrlimit(self.resource, self.soft, self.hard);
    }
}
