//! A directory to run `dungeon` in.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use tempfile::TempDir;

pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The game that a page holds for its script.
    pub(crate) fn page_data(&self, name: &str) -> serde_json::Value {
        let page = self.read(name);
        let data = page.split_once(r#"id="game">"#).unwrap().1.split_once("</script>").unwrap().0;
        serde_json::from_str(data).unwrap()
    }

    /// A command line as a shell would split it, with the binary under test first in `PATH`.
    pub(crate) fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let ours = Path::new(env!("CARGO_BIN_EXE_dungeon")).parent().unwrap().to_owned();
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([ours].into_iter().chain(env::split_paths(&path))).unwrap();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env("PATH", path).env_remove("CLICOLOR_FORCE");
        command.current_dir(self.0.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    #[track_caller]
    pub(crate) fn run(&self, line: &str, status: i32) -> Ran {
        Ran::new(self.command(line).output().unwrap(), status)
    }

    #[track_caller]
    pub(crate) fn feed(&self, input: &str, line: &str, status: i32) -> Ran {
        self.write("input", input);
        let input = fs::File::open(self.path("input")).unwrap();
        Ran::new(self.command(line).stdin(input).output().unwrap(), status)
    }
}

pub(crate) struct Ran {
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Ran {
    /// Checks the exit status, and that no colour or other escape went into a pipe.
    #[track_caller]
    pub(crate) fn new(output: Output, status: i32) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(output.status.code(), Some(status), "{stdout}{stderr}");
        assert!(!stdout.contains('\u{1b}') && !stderr.contains('\u{1b}'), "{stdout:?} {stderr:?}");
        Self { stdout, stderr }
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

#[cfg(target_os = "linux")]
pub(crate) mod processes {
    use std::time::Duration;

    use super::*;

    impl Scratch {
        /// Runs `line` until its contestant has written a process id into the file `pid`. Then it
        /// sends the signal, and checks that this process ends too.
        #[track_caller]
        pub(crate) fn interrupt(&self, line: &str, signal: &str, status: i32) -> Ran {
            // A script that runs the tests with `&` has them ignore SIGINT.
            let child = self.command(&format!("env --default-signal {line}")).spawn().unwrap();
            let pid = self.await_pid("pid");
            self.signal(child.id(), signal);
            eventually(|| state(pid).is_none());
            Ran::new(child.wait_with_output().unwrap(), status)
        }

        /// The process id that a script is about to write into the file `name`.
        #[track_caller]
        pub(crate) fn await_pid(&self, name: &str) -> u32 {
            eventually(|| fs::read(self.path(name)).is_ok_and(|pid| pid.ends_with(b"\n")));
            self.read(name).trim().parse().unwrap()
        }

        #[track_caller]
        pub(crate) fn signal(&self, pid: u32, signal: &str) {
            self.run(&format!("sh -c 'kill -{signal} {pid}'"), 0);
        }
    }

    /// The letter that `ps` shows, if the process is there.
    pub(crate) fn state(pid: u32) -> Option<char> {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        stat.rsplit_once(") ")?.1.chars().next()
    }

    #[track_caller]
    pub(crate) fn eventually(mut condition: impl FnMut() -> bool) {
        for _ in 0..5000 {
            std::thread::sleep(Duration::from_millis(10));
            if condition() {
                return;
            }
        }
        panic!("the condition never came true");
    }
}
