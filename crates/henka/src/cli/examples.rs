//! The examples at the foot of each command's help.

use clap::Command;

/// A command line each, and after a gap what it is for.
const EXAMPLES: &str = include_str!("../../help/examples.txt");
/// The commands whose first example is in the main help.
const FIRST_STEPS: [&str; 5] = ["list", "play", "new", "serve", "manual"];

fn line_and_remark(example: &str) -> (&str, &str) {
    example.split_once("  ").map_or((example, ""), |(line, remark)| (line, remark.trim()))
}

fn examples_of(path: &str) -> impl Iterator<Item = &'static str> {
    EXAMPLES.lines().filter(move |example| format!("{example} ").starts_with(&format!("{path} ")))
}

fn section(examples: impl Iterator<Item = &'static str>) -> String {
    let shown = examples.map(|example| match line_and_remark(example) {
        (line, "") => format!("\n  {line}"),
        (line, remark) => format!("\n  # {remark}\n  {line}"),
    });
    format!("Examples:{}", shown.collect::<String>())
}

/// The command, with examples in its own help and in that of all beneath it.
pub fn with_examples(henka: Command) -> Command {
    fn beneath(parent: Command, path: &str) -> Command {
        parent.mut_subcommands(|command| {
            let path = format!("{path} {}", command.get_name());
            beneath(command, &path).after_help(section(examples_of(&path)))
        })
    }
    let first = FIRST_STEPS.iter().filter_map(|name| examples_of(&format!("henka {name}")).next());
    beneath(henka, "henka").after_help(section(first))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_a_valid_command_line() {
        for (line, _) in EXAMPLES.lines().map(line_and_remark) {
            if let Err(error) = crate::command().try_get_matches_from(line.split(' ')) {
                panic!("{line}: {error}");
            }
        }
    }

    #[test]
    fn every_command_has_an_example() {
        let mut commands = vec![crate::command()];
        while let Some(command) = commands.pop() {
            let help = command.get_after_help().unwrap().to_string();
            assert!(help.contains("  henka "), "{}", command.get_name());
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
