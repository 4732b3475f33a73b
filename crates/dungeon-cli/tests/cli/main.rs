//! The `dungeon` binary, used as a user would.

mod explain;
mod false_replies;
mod files;
mod play;
mod replacing;
mod replay;
mod scratch;

#[cfg(target_os = "linux")]
mod bench;
#[cfg(target_os = "linux")]
mod coins;
#[cfg(target_os = "linux")]
mod comparisons;
#[cfg(target_os = "linux")]
mod crashes;
#[cfg(target_os = "linux")]
mod debugging;
#[cfg(target_os = "linux")]
mod diagnoses;
#[cfg(target_os = "linux")]
mod drafts;
#[cfg(target_os = "linux")]
mod floods;
#[cfg(target_os = "linux")]
mod inheritance;
#[cfg(target_os = "linux")]
mod interactor;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(target_os = "linux")]
mod losses;
#[cfg(target_os = "linux")]
mod readers;
#[cfg(target_os = "linux")]
mod rebuilds;
#[cfg(target_os = "linux")]
mod recursion;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod sandboxes;
#[cfg(target_os = "linux")]
mod signals;
#[cfg(target_os = "linux")]
mod starvation;
#[cfg(target_os = "linux")]
mod terminal;
