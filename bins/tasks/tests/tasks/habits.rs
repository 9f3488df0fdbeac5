//! Commands as people type them for Taskwarrior or todo.txt. None may silently do something else.

use insta::assert_snapshot;

use crate::support::{TestList, format_run, reject, run_on_sample};

/// Runs `command` on a task with `title`, and returns the new title.
fn change_title(title: &str, command: &str) -> String {
    let list = TestList::from_lines(&format!("1 pending someday 0 \"{title}\""));
    list.run(command).assert_success();
    list.read_task_lines().trim_prefix("1 pending someday 0 ").trim_matches('"').into()
}

/// Returns the command that the error for `command` offers as its correction.
fn get_correction(command: &str) -> Option<String> {
    let error = reject(command);
    Some(error.split_once("did you mean `tasks ")?.1.split_once("`?")?.0.into())
}

#[test]
fn rename_keeps_tags_contexts_and_project() {
    let cases = [
        ("rename 1 Review PR", "Review PR project:work +code @desk"),
        ("rename 1 +CODE review proj:home", "+CODE review project:home @desk"),
        ("rename 1 -- Read project:home", "Read project:home +code @desk"),
        ("rename 1 Read project:none", "Read +code @desk"),
        ("rename 1 project:home", "Review project:home +code, @desk"),
    ];
    for (command, expected) in cases {
        assert_eq!(change_title("Review project:work +code, @desk", command), expected);
    }
}

#[test]
fn task_gets_at_most_one_project() {
    assert_eq!(change_title("a project:work", "append 1 b project:home"), "a project:home b");
    assert_eq!(run_on_sample("add a project:none"), "added 20: a\n");
    assert_eq!(get_correction("add a pro:x project:y").unwrap(), "add a project:y");
}

#[test]
fn wait_date_after_due_date_applies_to_one_occurrence() {
    let list = TestList::empty();
    for command in ["add Pills due:today every:daily", "edit 1 wait:2w"] {
        list.run(command).assert_success_with("");
    }
    let list = list.with_today("2027-01-21");
    list.run("done 1").assert_success();
    assert!(
        list.read_task_lines().ends_with("\n2 pending 2027-01-21+1d 0 Pills"),
        "{}",
        list.read_task_lines()
    );
}

#[test]
fn prefix_of_attribute_sets_that_attribute() {
    assert_snapshot!(run_on_sample("add X proj:work prio:H WAI:fri eve:1w"), @"added 20: X project:work (due Fri 2027-01-08, waiting until Fri 2027-01-08, every 1w, priority 1)");
    assert_eq!(run_on_sample("add X rec:1w"), run_on_sample("add X aft:1w"));
    assert_eq!(run_on_sample("add X recu:1w"), run_on_sample("add X every:1w"));
    assert_eq!(run_on_sample("add X pr:7 projects:a"), "added 20: X pr:7 projects:a\n");
}

#[test]
fn attribute_of_another_tool_is_rejected_with_its_equivalent() {
    let cases = [
        ("add X tags:a,b", Some("add X +a +b")),
        ("add X desc:long", Some("add X --description long")),
        ("add X schedul:mon", None),
        ("add X due.before:eow", None),
        ("list status:completed", Some("list --done")),
        ("list stat:waiting milk", Some("list --waiting milk")),
        ("list project.not:work", Some("list --not project:work")),
        ("list pro.any:", Some("list -- project:")),
        ("list tags.hasnt:home", Some("list --not +home")),
        ("list limit:5", None),
        ("list due.before:eow", Some("list due:eow")),
        ("list due.before:fri", Some("list due:2027-01-07")),
        ("list due.none:", Some("list due:none")),
        ("list end.after:yesterday", Some("list --since yesterday")),
        ("list priority.above:M", None),
    ];
    for (command, expected) in cases {
        assert_eq!(get_correction(command).as_deref(), expected, "{command}");
    }
}

#[test]
fn attribute_without_value_suggests_none() {
    for (command, expected) in [
        ("list project:", "list project:none"),
        ("list pri:", "list pri:none"),
        ("mod 4 project:", "edit 4 project:none"),
    ] {
        assert_eq!(get_correction(command).unwrap(), expected);
    }
}

#[test]
fn excluding_unused_tag_suggests_excluding_word() {
    let list = TestList::from_lines("1 pending someday 0 \"milk +home\"");
    assert_snapshot!(format_run(&list.run("list -milk -BLOCKED")), @"
    ID|DUE|PRI|STATUS|TASK|DESCRIPTION|DONE|EVERY|WAIT
    1|||pending|milk +home||||
    no task has the tag `+milk`: to exclude the word, write `--not milk`
    no task has the tag `+BLOCKED`: to exclude the word, write `--not BLOCKED`
    [status 0]
    ");
    assert!(!list.run("list -home").stderr.contains("--not"));
}

#[test]
fn done_with_trailing_text_suggests_note() {
    assert_snapshot!(reject("3 done got milk"), @"
    error: `got` is not an id
    note: an id is the number at the start of a task's row
    note: to add the text as a note, type `tasks note 3 got milk`
    [status 2]
    ");
}
