//! `rename`, `append` and `note`.

use insta::assert_snapshot;

use crate::support::reject;

#[test]
fn note_rejects_state_option_in_text() {
    assert_snapshot!(reject("note 1 try --state flag"), @"
    error: `--state flag` may be an option or text
    note: to keep it as text, type `tasks note 1 -- try --state flag`
    note: to use a new state file of that name, type `tasks --state flag note 1 try`
    [status 2]
    ");
}

#[test]
fn rename_rejects_attribute_inside_quotes() {
    assert_snapshot!(reject("rename 2 'New due:fri'"), @"
    error: `due:fri` is inside quotes, so it may be an attribute or text
    note: did you mean `tasks rename 2 New due:fri`?
    note: to keep it as text, type `tasks rename 2 -- 'New due:fri'`
    [status 1]
    ");
}

#[test]
fn rename_requires_words() {
    assert_snapshot!(reject("rename 1"), @"
    error: `rename` specifies no change
    note: for example, `tasks rename 1 some words`
    [status 1]
    ");
}

#[test]
fn rename_rejects_several_ids() {
    assert_snapshot!(reject("rename 1,2 Both"), @"
    error: `rename` takes one id, but got 2
    [status 1]
    ");
}

#[test]
fn append_rejects_leading_number() {
    assert_snapshot!(reject("append 2 3 +work"), @"
    error: `3` may be a second id or text
    note: to change that task too, type `tasks append 2,3 +work`
    note: to keep it as text, type `tasks append 2 -- 3 +work`
    [status 1]
    ");
}

#[test]
fn append_rejects_blank_text() {
    assert_snapshot!(reject("append 1 ' '"), @"
    error: `append` specifies no change
    note: for example, `tasks append 1 some words`
    [status 1]
    ");
}

#[test]
fn note_rejects_leading_number() {
    assert_snapshot!(reject("note 2 3 boxes"), @"
    error: `3` may be a second id or text
    note: to change that task too, type `tasks note 2,3 boxes`
    note: to keep it as text, type `tasks note 2 -- 3 boxes`
    [status 1]
    ");
}

#[test]
fn note_requires_words() {
    assert_snapshot!(reject("note 1"), @"
    error: `note` specifies no change
    note: for example, `tasks note 1 some words`
    [status 1]
    ");
}
