//! The commands and their options. Parsing, help, suggestions and completion all derive from this.

use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, ValueHint, value_parser};

use super::command_kind::CommandKind;

/// The ids of the positional arguments that `arguments` and completion recognize.
pub(crate) const IDS: &str = "ids";
pub(crate) const WORDS: &str = "words";

/// PowerShell is omitted, because its script would evaluate the line being completed.
pub(crate) const SHELLS: [&str; 4] = ["bash", "elvish", "fish", "zsh"];

const EXAMPLES: &str = "\
Examples:
  tasks add Renew my passport due:fri pri:1    add a task
  tasks add Bins +home due:thu every:1w        add one that repeats
  tasks                                        list the next tasks
  tasks done 2                                 complete a task, by its id
  tasks edit 1 3 due:jan15 +work               edit two tasks
  tasks list +home --overdue                   search
  tasks undo                                   revert the last change";

const ATTRIBUTES: &str = "\
Attributes, among the words of add, edit, rename, append and list:
  due:DATE      2027-01-15, jan15, today, tomorrow, fri, eom, or a SPAN from today
  wait:DATE     hides the task until that day
  pri:N         1 is the most urgent; H, M and L are 1, 2 and 3
  every:SPAN    repeats on a schedule: 3d, 2w, 1m, 1y, weekly, weekdays or mon
  after:SPAN    repeats that long after each completion
  project:NAME  is kept as a word of the title, like +TAG and @CONTEXT
The value `none` clears an attribute. After `--`, every word is text.";

pub(crate) fn define_cli() -> Command {
    let state = create_option("state", "PATH", "Use this state file instead of the default one");
    Command::new("tasks")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .before_help(EXAMPLES)
        .after_help(ATTRIBUTES)
        .help_template("{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}")
        .override_usage("tasks COMMAND [ID...] [WORD...]\n       tasks ID... COMMAND [WORD...]")
        .subcommand_required(true)
        .arg(state.value_parser(value_parser!(PathBuf)).global(true).display_order(100))
        .subcommands(CommandKind::ALL.map(define_command))
}

fn define_command(kind: CommandKind) -> Command {
    let command = Command::new(kind.name());
    match kind {
        CommandKind::Add => {
            add_change_options(command).about("Add a task, with the words as its title")
        }
        CommandKind::Edit => add_change_options(command.arg(create_id_list_argument()))
            .about("Set attributes, and add or remove tags")
            .visible_aliases(["modify", "mod"])
            .override_usage("tasks edit ID... [ATTRIBUTE | +TAG | -TAG]..."),
        CommandKind::Rename => {
            add_change_options(command.arg(create_id_list_argument().help("The task")))
                .about("Replace a task's title, and keep its tags and project")
        }
        CommandKind::Append => add_change_options(command.arg(create_id_list_argument()))
            .about("Append the words to a task's title"),
        CommandKind::Note => command
            .about("Add the words to a task's description")
            .visible_alias("annotate")
            .args([create_id_list_argument(), create_words_argument().help("Text")]),
        CommandKind::Postpone => command
            .about("Delay due dates by a SPAN such as 3d, or to a DATE")
            .override_usage("tasks postpone ID... SPAN|DATE")
            .arg(create_ids_argument()),
        CommandKind::Done => command.about("Complete tasks").visible_alias("do").args([
            create_ids_argument(),
            create_option(
                "on",
                "DATE",
                "Complete them on this day. mon and 2d count back from today",
            ),
        ]),
        CommandKind::Reopen => {
            command.about("Make completed tasks pending again").arg(create_ids_argument())
        }
        CommandKind::Remove => command
            .about("Remove tasks")
            .visible_aliases(["remove", "delete", "del"])
            .arg(create_ids_argument()),
        CommandKind::List => add_attribute_options(command)
            .args(create_list_options())
            .about("List the pending tasks that have all the words")
            .visible_aliases(["ls", "next"]),
        CommandKind::Show => command
            .about("Show every field of tasks")
            .visible_alias("info")
            .args([create_ids_argument(), create_json_flag()]),
        CommandKind::Tags => {
            command.about("Count the pending tasks of each tag, context and project")
        }
        CommandKind::Undo => command
            .about("Revert the last change")
            .arg(create_flag("force", "Also revert an external edit, such as by an editor or git")),
        CommandKind::Redo => command.about("Reapply the last change that undo reverted"),
        CommandKind::Import => {
            command.about("Add the tasks from todo.txt, Taskwarrior's export or a state file").arg(
                create_path_argument("FILE", "The default, or `-`, is standard input")
                    .num_args(1..),
            )
        }
        CommandKind::Export => {
            command.about("Print every task as todo.txt or as Taskwarrior's JSON").arg(
                create_option("format", "FORMAT", "The output format")
                    .value_parser(["todo.txt", "taskwarrior"])
                    .default_value("todo.txt"),
            )
        }
        CommandKind::Sync => command
            .about("Exchange changes with a git remote")
            .arg(Arg::new("URL").help("The remote repository, which is remembered")),
        CommandKind::Merge => command.about("Merge two state files, as a git merge driver").args([
            create_path_argument("BASE", "The common ancestor").required(true),
            create_path_argument("OURS", "Our version, which receives the result").required(true),
            create_path_argument("THEIRS", "Their version").required(true),
        ]),
        CommandKind::Completions => command
            .about("Print a shell's completion script")
            .arg(Arg::new("SHELL").required(true).value_parser(SHELLS)),
    }
}

fn create_list_options() -> [Arg; 9] {
    [
        create_option("not", "WORD", "Exclude the tasks that have this word")
            .action(ArgAction::Append)
            .allow_hyphen_values(true),
        create_flag("overdue", "Only the tasks that were due before today")
            .conflicts_with_all(["done", "since"]),
        create_flag("waiting", "Only the tasks whose wait date is still to come")
            .conflicts_with_all(["done", "since", "overdue"]),
        create_flag("all", "Include completed and waiting tasks")
            .short('a')
            .conflicts_with_all(["done", "since"]),
        create_flag("done", "Only the completed tasks, the latest first"),
        create_option(
            "since",
            "DATE",
            "Only the tasks completed since then. mon and 2w count back",
        ),
        create_option("sort", "KEY", "Order by this field first").value_parser(["due", "priority"]),
        create_flag("table", "Print the terminal's table even into a pipe"),
        create_json_flag().conflicts_with("table"),
    ]
}

/// Adds the words and the options of a command that sets attributes.
fn add_change_options(command: Command) -> Command {
    let description = create_option("description", "TEXT", "Replace the description");
    add_attribute_options(command).arg(description.allow_hyphen_values(true))
}

/// Adds the words and the attribute options. Each option may repeat, so that the error for a
/// duplicate can suggest both alternatives.
fn add_attribute_options(command: Command) -> Command {
    let options = [
        create_option("due", "DATE", "The same as due:DATE").short('d'),
        create_option("priority", "N", "The same as pri:N").short('p').allow_negative_numbers(true),
        create_option("every", "SPAN", "The same as every:SPAN"),
    ];
    let options = options.map(|option| option.action(ArgAction::Append));
    command.arg(create_words_argument()).args(options).after_help(ATTRIBUTES)
}

fn create_words_argument() -> Arg {
    Arg::new(WORDS).value_name("WORD").num_args(1..).help("Text, tags and attributes")
}

fn create_ids_argument() -> Arg {
    Arg::new(IDS).value_name("ID").num_args(1..).required(true).help("The tasks, as in 4 7 or 4,7")
}

fn create_id_list_argument() -> Arg {
    Arg::new(IDS).value_name("ID").required(true).help("The task, or several joined as 4,7")
}

fn create_path_argument(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath).help(help)
}

fn create_json_flag() -> Arg {
    create_flag("json", "Print a JSON array")
}

fn create_flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn create_option(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).action(ArgAction::Set).help(help)
}

/// Whether `command` has the argument `id`.
pub(crate) fn has_argument(command: &Command, id: &str) -> bool {
    command.get_arguments().any(|argument| argument.get_id() == id)
}

#[cfg(test)]
mod tests {
    #[test]
    fn definition_is_consistent() {
        super::define_cli().debug_assert();
    }
}
