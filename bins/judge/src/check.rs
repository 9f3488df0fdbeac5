//! `judge check`: finds a failing case and shrinks it.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish};

use crate::{
    case::{Case, Problem, Ruling, generate_cases},
    error::Error,
    report::write_failure,
    shrink::list_smaller_cases,
    solution::{Run, Solution, install_signal_handler},
    verdict::{FailureKind, classify_failure},
};

const SHRINK_TIME_LIMIT: Duration = Duration::from_secs(15);
/// A ruling gets one case for this many ordinary ones.
const CASES_PER_RULING_CASE: usize = 20;

pub(crate) struct CheckOptions {
    pub(crate) solution: Solution,
    pub(crate) case_count: usize,
    pub(crate) seed: u64,
    pub(crate) output_path: Option<PathBuf>,
}

struct Failure<P: Problem> {
    case: Case<P>,
    kind: FailureKind,
    run: Run,
}

pub(crate) fn check_solution<P: Problem>(options: &CheckOptions) -> Result<ExitCode, Error> {
    install_signal_handler()?;
    let checker = Checker { options, has_leftover_child: AtomicBool::new(false) };
    let mut output = io::stdout();
    let failure = checker.find_shrunk_failure::<P>(options.case_count, None)?;
    if let Some(Failure { case, run, .. }) = &failure {
        write_failure(&mut output, case, run)?;
        if let Some(path) = &options.output_path {
            fs::write(path, case.format_input())
                .map_err(|source| Error::Write { path: path.clone(), source })?;
        }
    } else {
        writeln!(output, "Passed {0} of {0} cases.", options.case_count)?;
        let case_count = options.case_count.div_ceil(CASES_PER_RULING_CASE);
        for &ruling in P::RULINGS {
            if let Some(failure) = checker.find_shrunk_failure::<P>(case_count, Some(ruling))? {
                writeln!(output, "\nNote: the problem leaves this open, but here {ruling}.")?;
                write_failure(&mut output, &failure.case, &failure.run)?;
            }
        }
    }
    if checker.has_leftover_child.into_inner() {
        writeln!(output, "Note: the solution left a child process running, which was killed.")?;
    }
    Ok(if failure.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

struct Checker<'a> {
    options: &'a CheckOptions,
    has_leftover_child: AtomicBool,
}

impl Checker<'_> {
    fn find_shrunk_failure<P: Problem>(
        &self,
        case_count: usize,
        ruling: Option<Ruling>,
    ) -> Result<Option<Failure<P>>, Error> {
        let cases = generate_cases::<P>(self.options.seed, case_count, ruling);
        let progress = ProgressBar::new(case_count as u64).with_finish(ProgressFinish::AndClear);
        let first_failure = self.find_first_failure(&cases, &|_| true, &|| {
            progress.inc(1);
            true
        })?;
        let Some(mut failure) = first_failure else { return Ok(None) };

        let (start, kind) = (Instant::now(), failure.kind);
        while let Some(smaller) = self.find_first_failure(
            &list_smaller_cases(&failure.case, ruling),
            &|candidate_kind| candidate_kind == kind,
            &|| start.elapsed() < SHRINK_TIME_LIMIT,
        )? {
            failure = smaller;
        }
        Ok(Some(failure))
    }

    /// Returns the failure of the lowest index whose kind `is_relevant`, whatever the thread
    /// count. `should_run` is called before each case, and can end the search.
    fn find_first_failure<P: Problem>(
        &self,
        mut cases: &[Case<P>],
        is_relevant: &(dyn Fn(FailureKind) -> bool + Sync),
        should_run: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Failure<P>>, Error> {
        let run_case = |case: &Case<P>| -> Result<_, Error> {
            let run = self.options.solution.run_with_input(&case.format_input())?;
            self.has_leftover_child.fetch_or(run.has_leftover_child, Relaxed);
            let kind = classify_failure(&run, &case.evaluate_lines());
            let kind = kind.filter(|&kind| is_relevant(kind));
            Ok(kind.map(|kind| Failure { case: case.clone(), kind, run }))
        };
        while let Some((index, result)) =
            find_map_in_parallel(cases, should_run, |case| run_case(case).transpose())
        {
            let failure: Failure<P> = result?;
            if failure.kind != FailureKind::Timeout {
                return Ok(Some(failure));
            }
            // The concurrent runs may have caused the timeout.
            if let Some(failure) = run_case(&cases[index])? {
                return Ok(Some(failure));
            }
            cases = &cases[index + 1..];
        }
        Ok(None)
    }
}

/// Returns the first index of `items` that `map` returns a value for, using all cores.
fn find_map_in_parallel<T: Sync, R: Send>(
    items: &[T],
    should_run: &(dyn Fn() -> bool + Sync),
    map: impl Fn(&T) -> Option<R> + Sync,
) -> Option<(usize, R)> {
    let next_index = AtomicUsize::new(0);
    let run_worker = || loop {
        let index = next_index.fetch_add(1, Relaxed);
        if let Some(result) = map(items.get(index).filter(|_| should_run())?) {
            next_index.store(items.len(), Relaxed);
            break Some((index, result));
        }
    };
    thread::scope(|scope| {
        let thread_count = thread::available_parallelism().map_or(1, Into::into);
        let workers: Vec<_> = (0..thread_count).map(|_| scope.spawn(run_worker)).collect();
        let results = workers.into_iter().map(|worker| worker.join().expect("no worker panics"));
        results.flatten().min_by_key(|&(index, _)| index)
    })
}
