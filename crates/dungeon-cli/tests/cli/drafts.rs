//! An existing file keeps its identity, and a failed write loses nothing.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::MetadataExt;

use rustix::fs::{FlockOperation, fcntl_lock};

use crate::scratch::processes::eventually;
use crate::scratch::{Ran, Scratch};

const PLAY: &str = "dungeon play --effort safe --transcript";

fn names(scratch: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(scratch.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    for full_disk in ["ulimit -f 8", "trap \"\" XFSZ; ulimit -f 8"] {
        let scratch = Scratch::new();
        scratch.run(&format!("{PLAY} alone --seed 1"), 0);
        scratch.run("sh -c 'cp alone linked; ln linked twin'", 0);
        let old = scratch.read("alone");
        for name in ["alone", "linked", "new"] {
            let ran = scratch.run(&format!("sh -c '{full_disk}; {PLAY} {name}'"), 2);
            assert!(ran.stdout.starts_with("Won"));
            assert!(ran.stderr.starts_with(&format!("error: cannot write {name}: ")));
        }
        assert!(scratch.read("alone") == old && scratch.read("linked") == old);
        assert_eq!(names(&scratch), ["alone", "linked", "twin"]);
    }
}

#[test]
fn a_draft_that_cannot_be_copied_in_is_kept_and_named() {
    let scratch = Scratch::new();
    scratch.write("game", "<450\n");
    scratch.write("program", "rm game; mkdir game; exec dungeon solve --effort safe");
    let ran = scratch.run("dungeon judge --time-limit 60 --transcript game -- sh program", 2);
    let (_, draft) = ran.stderr.trim_end().split_once("is kept in ").unwrap();
    scratch.run(&format!("{PLAY} played"), 0);
    assert!(scratch.read(draft) == scratch.read("played"));
}

#[test]
fn a_file_keeps_its_acl_and_its_inode() {
    // The owner and user 1 may read and write, and nobody else.
    let acl = "import os, struct, sys
name = 'system.posix_acl_access'
entries = [(1, 6, -1), (2, 6, 1), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
acl = struct.pack('<I', 2) + b''.join(struct.pack('<HHi', *entry) for entry in entries)
if sys.argv[1] == 'set':
    os.setxattr('picture', name, acl)
assert os.getxattr('picture', name) == acl";
    let scratch = Scratch::new();
    scratch.write("acl.py", acl);
    scratch.write("game", "<450\n");
    scratch.write("picture", "");
    scratch.run("python3 acl.py set", 0);
    let inode = || fs::metadata(scratch.path("picture")).unwrap().ino();
    let before = inode();
    scratch.run("dungeon replay game --svg picture", 0);
    scratch.run("python3 acl.py check", 0);
    assert!(inode() == before && scratch.read("picture").contains("<svg"));
    assert_eq!(names(&scratch), ["acl.py", "game", "picture"]);
}

#[test]
fn a_run_waits_for_another_that_is_writing_the_file_and_leaves_one_whole_game() {
    let scratch = Scratch::new();
    let mut other = File::create(scratch.path("same")).unwrap();
    fcntl_lock(&other, FlockOperation::LockExclusive).unwrap();
    let run = scratch.command(&format!("{PLAY} same")).spawn().unwrap();
    let is_ours = |lock: &str| lock.contains("->") && lock.contains(&format!(" {} ", run.id()));
    eventually(|| fs::read_to_string("/proc/locks").unwrap().lines().any(is_ours));
    other.write_all(&[b'x'; 200_000]).unwrap();
    drop(other);
    Ran::new(run.wait_with_output().unwrap(), 0);
    scratch.run(&format!("{PLAY} alone"), 0);
    assert!(scratch.read("same") == scratch.read("alone"));
}

#[test]
fn a_lock_that_the_user_holds_around_the_command_does_not_stop_it() {
    let scratch = Scratch::new();
    scratch.run(&format!("timeout 60 flock game {PLAY} game"), 0);
    assert!(scratch.read("game").ends_with("<0 0 100\n"));
}

#[test]
#[ignore = "it mounts a file, which not every system allows; `cargo xtask ci` runs it where it can"]
fn a_file_that_is_bind_mounted_is_written() {
    let scratch = Scratch::new();
    scratch.run("touch a.txt b.txt", 0);
    let script = format!("mount --bind a.txt b.txt && {PLAY} b.txt");
    scratch.run(&format!("unshare --map-root-user --mount sh -c '{script}'"), 0);
    assert!(scratch.read("a.txt").ends_with("<0 0 100\n"));
}
