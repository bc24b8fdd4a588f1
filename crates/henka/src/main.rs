//! The `henka` command. It parses arguments and prints; the crates beneath it hold the logic.

mod cli;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// The interpreter allocates for every value that a hook touches.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Plays go variants, each of which is a short script.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    folder: cli::folder::Folder,
}

#[derive(Subcommand)]
enum Command {
    Play(cli::play::Play),
    List(cli::list::List),
    Show(cli::show::Show),
    Board(cli::board::Board),
    Replay(cli::replay::Replay),
    Export(cli::export::Export),
    New(cli::new::New),
    Check(cli::check::Check),
    Test(cli::test::Test),
    Pack(cli::pack::Pack),
    Load(cli::load::Load),
    Manual(cli::manual::Manual),
    Score(cli::score::Score),
    Gtp(cli::gtp::Gtp),
    Referee(cli::referee::Referee),
    Serve(cli::serve::Serve),
    Lab(cli::lab::Lab),
    Train(cli::train::Train),
    Bench(cli::bench::Bench),
    Count(cli::count::Count),
    Solve(cli::solve::Solve),
    Completions(cli::shell::Completions),
    Man(cli::shell::Man),
}

fn command() -> clap::Command {
    cli::examples::with_examples(Arguments::command())
}

fn main() -> ExitCode {
    let arguments = Arguments::from_arg_matches(&command().get_matches());
    let arguments = arguments.unwrap_or_else(|error| error.exit());
    let catalogue = arguments.folder.catalogue();
    let done = match arguments.command {
        Command::Play(command) => command.run(&catalogue),
        Command::List(command) => command.run(&catalogue),
        Command::Show(command) => command.run(&catalogue),
        Command::Board(command) => command.run(&catalogue),
        Command::Replay(command) => command.run(&catalogue),
        Command::Export(command) => command.run(&catalogue),
        Command::New(command) => command.run(&catalogue),
        Command::Check(command) => command.run(&catalogue),
        Command::Test(command) => command.run(&catalogue),
        Command::Pack(command) => command.run(&catalogue),
        Command::Load(command) => command.run(&catalogue),
        Command::Manual(command) => command.run(),
        Command::Score(command) => command.run(&catalogue),
        Command::Gtp(command) => command.run(&catalogue),
        Command::Referee(command) => command.run(&catalogue),
        Command::Serve(command) => command.run(&catalogue),
        Command::Lab(command) => command.run(&catalogue),
        Command::Train(command) => command.run(&catalogue),
        Command::Bench(command) => command.run(&catalogue),
        Command::Count(command) => command.run(&catalogue),
        Command::Solve(command) => command.run(&catalogue),
        Command::Completions(command) => command.run(&catalogue),
        Command::Man(command) => command.run(),
    };
    let Err(error) = done else { return ExitCode::SUCCESS };
    // A reader that has seen enough, as `head` does, is no fault.
    if error.downcast_ref::<std::io::Error>().is_some_and(|it| it.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(std::io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}
