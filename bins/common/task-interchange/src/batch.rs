//! Detects the format of each input, and parses it into records.

use std::path::PathBuf;

use line_syntax::{Diagnostic, decode_text};
use state_file::Document;
use task_file::{Clock, FORMAT, TaskList, identity::DistinctUids};
use taskmgr_core::{Details, Task, Uid};

use crate::{
    detect::{InputFormat, detect_format},
    record::{ImportError, MAX_TASK_COUNT, Record, rebuild_task},
    taskwarrior, todo_txt,
};

/// One input of an import.
#[derive(Debug)]
pub struct InputFile {
    /// The name that errors show.
    pub path: PathBuf,
    /// The file's contents, in UTF-8 or UTF-16.
    pub bytes: Vec<u8>,
}

/// The records of all inputs of one import.
#[derive(Debug, Default)]
pub struct Batch {
    pub(crate) records: Vec<Record>,
    /// The names of the input formats, without duplicates.
    pub(crate) formats: Vec<&'static str>,
    pub(crate) deleted_count: usize,
    pub(crate) expired_count: usize,
}

impl Batch {
    /// Parses `files`, each of which is todo.txt, Taskwarrior's JSON or a state file.
    ///
    /// # Errors
    ///
    /// If a file is malformed, or the files have more than [`MAX_TASK_COUNT`] records in total.
    pub fn parse(files: &[InputFile], clock: &Clock) -> Result<Self, Diagnostic> {
        let mut batch = Self::default();
        // Taskwarrior's records refer to each other, so all of its files are converted together.
        let mut objects = Vec::new();
        for InputFile { path, bytes } in files {
            let to_diagnostic =
                |error: ImportError| Diagnostic::new(error.to_string()).with_path(path);
            let text = decode_text(bytes).map_err(|diagnostic| diagnostic.with_path(path))?;
            let limit = MAX_TASK_COUNT - batch.records.len() - objects.len();
            let format = match detect_format(&text) {
                InputFormat::StateFile => {
                    let lines = text.lines().map(str::trim_start);
                    if lines.filter(|line| line.starts_with(char::is_numeric)).nth(limit).is_some()
                    {
                        return Err(to_diagnostic(ImportError::TooManyTasks));
                    }
                    let list = TaskList::decode(&Document::new(path, FORMAT, bytes)?)?;
                    if list.manager().len() > limit {
                        return Err(to_diagnostic(ImportError::TooManyTasks));
                    }
                    let uids = DistinctUids::new(list.manager(), None);
                    batch.records.extend(
                        list.manager()
                            .iter()
                            .map(|task| convert_stored_task(task, uids.get_uid(task))),
                    );
                    "a state file"
                }
                InputFormat::Json => {
                    objects
                        .extend(taskwarrior::parse_objects(&text, limit).map_err(to_diagnostic)?);
                    "Taskwarrior"
                }
                InputFormat::EmbeddedJson => return Err(to_diagnostic(ImportError::EmbeddedJson)),
                InputFormat::TodoTxt => {
                    batch
                        .records
                        .extend(todo_txt::parse(&text, limit, clock).map_err(to_diagnostic)?);
                    "todo.txt"
                }
            };
            if !batch.formats.contains(&format) {
                batch.formats.push(format);
            }
        }
        if !objects.is_empty() {
            let converted = taskwarrior::convert_objects(objects, clock)
                .map_err(|error| Diagnostic::new(error.to_string()))?;
            batch.records.extend(converted.records);
            (batch.deleted_count, batch.expired_count) =
                (converted.deleted_count, converted.expired_count);
        }
        Ok(batch)
    }

    /// Whether there is no record to add.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }
}

fn convert_stored_task(task: &Task, uid: Uid) -> Record {
    let sanitize = |text: &str| text.replace(|c: char| c.is_control() && c != '\t', " ").into();
    let (title, description) = (sanitize(task.title()), sanitize(task.description()));
    let copy = rebuild_task(task, Details { title, description, ..task.details() }, task.status());
    Record { task: copy.with_uid(Some(uid)), text_fields: Vec::new() }
}
