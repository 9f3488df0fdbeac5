//! Builds a copy of a source file in a temporary directory.

use std::{
    env::consts::EXE_SUFFIX,
    ffi::OsString,
    fs, io,
    path::{MAIN_SEPARATOR, Path},
    process::{Command, Stdio},
};

use line_syntax::decode_text;
use tempfile::TempDir;

use super::{JAVA, Language, Probe, java};
use crate::{error::Error, solution::Solution};

pub(crate) enum Build {
    Success(Solution),
    /// The compiler's message.
    Failure(String),
}

/// Builds the file at `path`, which is written in `language`.
pub(crate) fn build_solution(path: &Path, language: &Language) -> Result<Build, Error> {
    let bytes = fs::read(path).map_err(|source| Error::Read { path: path.into(), source })?;
    // Several compilers reject UTF-16 and a byte order mark. Any other encoding can differ from
    // UTF-8 only in a comment or a name, because every answer is ASCII.
    let text = decode_text(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes));
    let text = text.trim_prefix('\u{feff}');
    let tool = find_tool(language)?;

    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let java_names = (language.name == JAVA).then(|| java::find_names(text));
    let stem = java_names
        .as_ref()
        .map_or(path.file_stem().unwrap_or_default(), |names| names.file_stem.as_ref());
    // With this prefix, a file name is never an option.
    let source = Path::new(".").join(stem).with_added_extension(extension);
    let directory = create_directory(&source, text, language).map_err(Error::TempDirectory)?;

    let expand = |command: &'static str| {
        let expand_word = |word| match word {
            "{tool}" => tool.clone(),
            "{source}" => source.clone().into(),
            "{executable}" => directory.path().join(format!("solution{EXE_SUFFIX}")).into(),
            "{class}" => java_names.as_ref().map_or_default(|names| (&names.main_class).into()),
            word => OsString::from(word),
        };
        command.split(' ').map(expand_word).collect::<Vec<_>>()
    };
    let (build, run) = (expand(language.build), expand(language.run));
    let output = Command::new(&build[0])
        .args(&build[1..])
        .current_dir(&directory)
        .stdin(Stdio::null())
        .output();
    let output = output.map_err(|source| Error::Run { program: build[0].clone(), source })?;
    if output.status.success() {
        return Ok(Build::Success(Solution { command: run, directory: Some(directory) }));
    }
    let message = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    Ok(Build::Failure(
        message.replace(&format!("{}{MAIN_SEPARATOR}", directory.path().display()), ""),
    ))
}

/// Returns the first of the language's tools that is installed. The probe runs in the user's
/// directory, where a version manager may select a version.
fn find_tool(language: &Language) -> Result<OsString, Error> {
    let probe_tool = |&tool: &&str| {
        let arguments = match &language.probe {
            Probe::Version(argument) => std::slice::from_ref(argument),
            Probe::ExecutablePath(arguments) => arguments,
        };
        let output = Command::new(tool).args(arguments).stdin(Stdio::null()).output().ok()?;
        output.status.success().then(|| match (&language.probe, str::from_utf8(&output.stdout)) {
            (Probe::ExecutablePath(_), Ok(path)) => path.trim().into(),
            _ => tool.into(),
        })
    };
    let Language { name, tools, .. } = *language;
    tools.iter().find_map(probe_tool).ok_or(Error::MissingToolchain { language: name, tools })
}

fn create_directory(source: &Path, text: &str, language: &Language) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let directory = builder.prefix("judge-").tempdir()?;
    fs::write(directory.path().join(source), text)?;
    for (name, text) in language.support_files {
        fs::write(directory.path().join(name), text)?;
    }
    Ok(directory)
}
