//! `judge generate`: writes test files.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use crate::{
    case::{Problem, Scope},
    cases::list_cases,
    error::Error,
};

pub(crate) struct GenerateOptions {
    pub(crate) output_directory: PathBuf,
    pub(crate) case_count: usize,
    pub(crate) seed: u64,
}

pub(crate) fn write_test_files<P: Problem>(options: &GenerateOptions) -> Result<ExitCode, Error> {
    let GenerateOptions { output_directory, case_count, seed } = options;
    let mut files = Vec::new();
    for (number, case) in (1..).zip(list_cases::<P>(*seed, *case_count, Scope::Files)) {
        let path = output_directory.join(format!("{number:03}"));
        let expected_output = case.evaluate_lines().into_iter().map(|line| line.output).collect();
        files.push((path.with_extension("in"), case.format_input()));
        files.push((path.with_extension("out"), expected_output));
    }
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::AlreadyExists(path.clone()));
    }
    fs::create_dir_all(output_directory)
        .map_err(|source| Error::Write { path: output_directory.clone(), source })?;
    for (path, text) in files {
        File::create_new(&path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|source| Error::Write { path, source })?;
    }
    let noun = if *case_count == 1 { "case" } else { "cases" };
    writeln!(io::stdout(), "Wrote {case_count} {noun} to {}.", output_directory.display())?;
    Ok(ExitCode::SUCCESS)
}
