//! The fuzz targets' own checks, on their seeds and on every input that ever failed.

use std::path::{Path, PathBuf};
use std::{fs, panic};

use dungeon_testkit::fuzz::TARGETS;

fn entries(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz").join(folder);
    let entries = fs::read_dir(&folder).unwrap_or_else(|e| panic!("{}: {e}", folder.display()));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| !path.file_name().unwrap().as_encoded_bytes().starts_with(b"."));
    paths.sort();
    paths
}

#[test]
fn seeds_pass() {
    for target in TARGETS {
        let seeds = (target.seeds)();
        assert!(seeds.len() >= 10, "{} has few seeds", target.name);
        for (number, seed) in (1..).zip(&seeds) {
            let passed = panic::catch_unwind(|| (target.check)(seed)).is_ok();
            assert!(passed, "seed {number} of {} fails", target.name);
        }
    }
}

/// Checks every input in `fuzz/PARENT/TARGET/`.
fn replay(parent: &str) {
    let mut inputs = 0;
    for folder in entries(parent) {
        let target = TARGETS.iter().find(|target| folder.ends_with(target.name));
        let target = target.unwrap_or_else(|| panic!("{} is no target's", folder.display()));
        for path in entries(&format!("{parent}/{}", target.name)) {
            let input = fs::read(&path).unwrap();
            let passed = panic::catch_unwind(|| (target.check)(&input)).is_ok();
            assert!(passed, "{} fails", path.display());
            inputs += 1;
        }
    }
    assert!(inputs > 0, "fuzz/{parent} has no input");
}

#[test]
fn inputs_that_once_failed_pass() {
    replay("regressions");
}

#[test]
#[ignore = "it measures the coverage of a campaign"]
fn the_corpus_passes() {
    replay("corpus");
}

#[test]
fn no_target_is_left_out() {
    let mut names = TARGETS.map(|target| target.name);
    names.sort_unstable();
    let paths = entries("fuzz_targets");
    assert_eq!(Vec::from_iter(paths.iter().map(|path| path.file_stem().unwrap())), names);
}
