//! `import` and `export`.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use file_store::SIZE_LIMIT;
use line_syntax::Diagnostic;
use task_file::{ListEditor, TaskList};
use task_interchange::{Batch, Import, InputFile, taskwarrior, todo_txt};
use taskmgr_core::TaskManager;

use crate::{
    environment::Environment,
    error::CliError,
    render::{format_count, render_import_report},
    request::ExportFormat,
    storage::{IfMissing, ListChange, Storage},
};

pub(super) fn import_tasks(
    paths: &[Option<PathBuf>],
    storage: &Storage,
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    let files = paths.iter().map(|path| read_input(path.as_deref(), environment));
    let batch = Batch::parse(&files.collect::<Result<Vec<_>, _>>()?, &environment.clock)?;
    // An empty import creates neither the file nor its directory.
    if batch.is_empty() {
        let report = batch.deduplicate(&TaskManager::new()).report;
        return environment.write_stdout(&render_import_report(&report, &[]));
    }
    let (mut text, mut is_saved) = (String::new(), false);
    storage.edit_list(
        IfMissing::Create,
        environment.stderr,
        &mut environment.uid_source,
        |document, reservation| {
            let list = TaskList::decode(document)?;
            let Import { new_tasks, report } = batch.deduplicate(list.manager());
            let mut editor = ListEditor::from_list(document, list, reservation);
            let ids = editor.add_tasks(new_tasks);
            let tasks: Vec<_> = ids.iter().flat_map(|&id| editor.get_task(id)).collect();
            (text, is_saved) = (render_import_report(&report, &tasks), !tasks.is_empty());
            let label = format!("imported {}", format_count(ids.len(), "task"));
            Ok(is_saved.then_some(ListChange { editor, label }))
        },
    )?;
    environment.write_confirmation(&text, is_saved)
}

pub(super) fn export_tasks(
    format: ExportFormat,
    storage: &Storage,
    environment: &mut Environment<'_>,
) -> Result<(), CliError> {
    let list = storage.read_list()?;
    let text = match format {
        ExportFormat::TodoTxt => todo_txt::export(list.manager(), environment.clock.today()?),
        ExportFormat::Taskwarrior => taskwarrior::export(list.manager(), &environment.clock)?,
    };
    environment.write_stdout(&text)
}

/// Reads the file at `path`, which may be a pipe, or else standard input.
fn read_input(
    path: Option<&Path>,
    environment: &mut Environment<'_>,
) -> Result<InputFile, Diagnostic> {
    let name = path.unwrap_or(Path::new("standard input"));
    let bytes = if let Some(path) = path {
        read_file(path)
    } else {
        if environment.is_stdin_terminal {
            environment
                .write_stderr("Type or paste the tasks, one per line. Ctrl-D ends the input.\n");
        }
        read_up_to_limit(&mut environment.stdin)
    };
    Ok(InputFile {
        path: name.into(),
        bytes: bytes.map_err(|diagnostic| diagnostic.with_path(name))?,
    })
}

fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let file =
        File::open(path).map_err(|error| Diagnostic::from_io_error("open the file", &error))?;
    check_size(file.metadata().map_or(0, |metadata| metadata.len()))?;
    read_up_to_limit(file)
}

fn read_up_to_limit(source: impl Read) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let result = source.take(SIZE_LIMIT + 1).read_to_end(&mut bytes);
    check_size(result.map_err(|error| Diagnostic::from_io_error("read the input", &error))? as u64)?;
    Ok(bytes)
}

fn check_size(size: u64) -> Result<(), Diagnostic> {
    (size <= SIZE_LIMIT).ok_or_else(|| {
        Diagnostic::new(format!("the input exceeds the limit of {SIZE_LIMIT} bytes"))
    })
}
