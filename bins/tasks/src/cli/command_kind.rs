//! The commands of `tasks`. `definition` and `dispatch` match on every one.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CommandKind {
    Add,
    Edit,
    Rename,
    Append,
    Note,
    Postpone,
    Done,
    Reopen,
    Remove,
    List,
    Show,
    Tags,
    Undo,
    Redo,
    Import,
    Export,
    Sync,
    Merge,
    Completions,
}

impl CommandKind {
    /// The commands in the order of the help.
    pub(super) const ALL: [Self; 19] = [
        Self::Add,
        Self::Edit,
        Self::Rename,
        Self::Append,
        Self::Note,
        Self::Postpone,
        Self::Done,
        Self::Reopen,
        Self::Remove,
        Self::List,
        Self::Show,
        Self::Tags,
        Self::Undo,
        Self::Redo,
        Self::Import,
        Self::Export,
        Self::Sync,
        Self::Merge,
        Self::Completions,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Edit => "edit",
            Self::Rename => "rename",
            Self::Append => "append",
            Self::Note => "note",
            Self::Postpone => "postpone",
            Self::Done => "done",
            Self::Reopen => "reopen",
            Self::Remove => "rm",
            Self::List => "list",
            Self::Show => "show",
            Self::Tags => "tags",
            Self::Undo => "undo",
            Self::Redo => "redo",
            Self::Import => "import",
            Self::Export => "export",
            Self::Sync => "sync",
            Self::Merge => "merge",
            Self::Completions => "completions",
        }
    }

    /// Returns the command that `word` is the name or an alias of.
    pub(super) fn find(word: &str, cli: &clap::Command) -> Option<Self> {
        let name = cli.find_subcommand(word)?.get_name();
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    pub(super) fn get_definition(self, cli: &clap::Command) -> &clap::Command {
        cli.find_subcommand(self.name()).expect("`define_cli` defines every command")
    }
}
