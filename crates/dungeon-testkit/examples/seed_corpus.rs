//! Writes the seed inputs of every fuzz target into `DIRECTORY/TARGET/`.

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs, io};

use dungeon_testkit::fuzz::TARGETS;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [directory] = &arguments[..] else {
        eprintln!("usage: seed_corpus DIRECTORY");
        return ExitCode::FAILURE;
    };
    let directory = Path::new(directory);
    if let Err(error) = write_seeds(directory) {
        eprintln!("cannot write into {}: {error}", directory.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn write_seeds(directory: &Path) -> io::Result<()> {
    for target in TARGETS {
        let folder = directory.join(target.name);
        fs::create_dir_all(&folder)?;
        for (number, seed) in (1..).zip((target.seeds)()) {
            fs::write(folder.join(format!("seed-{number:02}")), seed)?;
        }
    }
    Ok(())
}
