//! An existing file keeps its identity, and a failed write loses nothing.

use std::fs;
use std::os::unix::fs::MetadataExt;

use crate::scratch::Scratch;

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
        scratch.run("sh -c 'seq 9999 > alone; seq 9999 > linked; ln linked twin'", 0);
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
    scratch.write("game", "old");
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
    scratch.write("picture", "old");
    scratch.run("python3 acl.py set", 0);
    let inode = || fs::metadata(scratch.path("picture")).unwrap().ino();
    let before = inode();
    scratch.run("dungeon replay game --svg picture", 0);
    scratch.run("python3 acl.py check", 0);
    assert!(inode() == before && scratch.read("picture").contains("<svg"));
    assert_eq!(names(&scratch), ["acl.py", "game", "picture"]);
}

#[test]
fn a_file_that_is_bind_mounted_is_written() {
    let scratch = Scratch::new();
    scratch.run("touch a.txt b.txt", 0);
    let mounted = "unshare --map-root-user --mount sh -c 'mount --bind a.txt b.txt";
    if !scratch.command(&format!("{mounted}'")).output().is_ok_and(|ran| ran.status.success()) {
        eprintln!("skipped: this system lets no user mount a file");
        return;
    }
    let judge = "dungeon judge --time-limit 60 --transcript b.txt -- dungeon solve --effort safe";
    scratch.run(&format!("{mounted} && {judge}'"), 0);
    assert!(scratch.read("a.txt").ends_with("<0 0 100\n"));
}
