//! The `dungeon` tool: arguments, progress, tables and pictures. The rules live in the libraries.

mod bench;
mod escape;
mod explanation;
mod files;
mod format;
mod generate;
mod interactor;
mod interrupt;
mod judge;
mod options;
mod output;
mod picture;
mod play;
mod relay;
mod replay;
mod solve;
mod watcher;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The exit status when the tool itself cannot run, as for clap's own errors.
const CANNOT_RUN: u8 = 2;

/// Play, judge and benchmark yukicoder No.624, "Santa Claus and The Last Dungeon"
#[derive(Parser)]
#[command(name = "dungeon", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  dungeon play --html game.html       Let the built-in solver play, and write a page of its game
  dungeon judge -- python3 main.py    Judge your own solution
  dungeon bench --contest -- ./a.out  Try it on 36 cases with the contest's limits";

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Solve(solve::Solve),
    Judge(judge::Judge),
    Bench(bench::Bench),
    Interactor(interactor::Interactor),
    Gen(generate::Gen),
    Replay(replay::Replay),
}

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => {
            let _ = error.print();
            return interactor::usage_status(std::env::args_os()).unwrap_or(CANNOT_RUN).into();
        }
        Err(help) => help.exit(),
    };
    let result = match arguments.command {
        Command::Play(command) => command.run(),
        Command::Solve(command) => Ok(command.run()),
        Command::Judge(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Interactor(command) => Ok(command.run()),
        Command::Gen(command) => command.run(),
        Command::Replay(command) => command.run(),
    };
    let status = result.unwrap_or_else(|error| {
        output::error(format_args!("{error:#}"));
        CANNOT_RUN.into()
    });
    interrupt::end_if_signalled();
    status
}
