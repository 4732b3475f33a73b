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

#[test]
fn inputs_that_once_failed_pass() {
    for target in TARGETS {
        for path in entries(&format!("regressions/{}", target.name)) {
            let input = fs::read(&path).unwrap();
            let passed = panic::catch_unwind(|| (target.check)(&input)).is_ok();
            assert!(passed, "{} fails", path.display());
        }
    }
}

#[test]
fn no_target_or_folder_of_regressions_is_left_out() {
    let mut names = TARGETS.map(|target| target.name);
    names.sort_unstable();
    for paths in ["fuzz_targets", "regressions"].map(entries) {
        assert_eq!(paths.iter().map(|path| path.file_stem().unwrap()).collect::<Vec<_>>(), names);
    }
}
