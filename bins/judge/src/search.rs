//! Finds a case on which a solution fails, confirms it, and shrinks it.
//!
//! Cases run in parallel, which can make a correct solution fail: it may be slowed down, or share a
//! scratch file. So a failure counts only once it has occurred with nothing else running.

use std::{
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish};

use crate::{
    case::{Case, Problem, Ruling, Scope},
    cases::list_cases,
    error::Error,
    parallel::find_map_first,
    shrink::list_smaller_cases,
    solution::{Run, Solution, Termination},
    verdict::{FailureKind, classify_failure},
};

const SHRINK_TIME_LIMIT: Duration = Duration::from_secs(15);
/// The limit for shrinking a timeout, where each step takes the short timeout.
const TIMEOUT_SHRINK_TIME_LIMIT: Duration = Duration::from_secs(3);
/// A ruling gets one case for this many ordinary ones.
const CASES_PER_RULING_CASE: usize = 40;

pub(crate) struct SearchOptions {
    pub(crate) case_count: usize,
    pub(crate) seed: u64,
    pub(crate) timeout: Duration,
}

/// How much a report says about a failure.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    VerdictOnly,
    Explanation,
}

pub(crate) struct Verdict<P: Problem> {
    pub(crate) failure: Option<Failure<P>>,
    /// Each ruling that a solution with no failure resolves differently.
    pub(crate) differences: Vec<(Ruling, Failure<P>)>,
    pub(crate) has_leftover_child: bool,
}

pub(crate) struct Failure<P: Problem> {
    pub(crate) case: Case<P>,
    pub(crate) scope: Scope,
    pub(crate) kind: FailureKind,
    pub(crate) run: Run,
    /// Whether the solution passes the case without its last command.
    pub(crate) needs_last_command: bool,
}

pub(crate) fn find_verdict<P: Problem>(
    solution: &Solution,
    options: &SearchOptions,
    detail: Detail,
) -> Result<Verdict<P>, Error> {
    let job_count = thread::available_parallelism().map_or(1, Into::into);
    let mut search = Search { solution, options, job_count, observations: Mutex::default() };
    let mut failure = search.find_failure(Scope::Check, options.case_count, detail)?;
    let mut differences = Vec::new();
    for &ruling in P::RULINGS {
        if failure.is_some() {
            break;
        }
        let case_count = options.case_count.div_ceil(CASES_PER_RULING_CASE);
        if let Some(difference) =
            search.find_failure::<P>(Scope::Ruling(ruling), case_count, Detail::Explanation)?
        {
            // If shrinking removed the need for the ruling, the cause is an ordinary mistake.
            if difference.case.is_within(Scope::Check) {
                failure = search.run_case(&difference.case, Scope::Check, options.timeout)?;
            }
            differences.push((ruling, difference));
        }
    }
    if failure.is_some() {
        differences.clear();
    }
    let has_leftover_child = search.observe(|observations| observations.has_leftover_child);
    Ok(Verdict { failure, differences, has_leftover_child })
}

struct Search<'a> {
    solution: &'a Solution,
    options: &'a SearchOptions,
    /// The number of cases that run at once. It becomes 1 once that has caused a failure.
    job_count: usize,
    observations: Mutex<Observations>,
}

#[derive(Default)]
struct Observations {
    /// The longest run that has finished.
    longest_run: Option<Duration>,
    has_leftover_child: bool,
}

/// A failure that may have been caused by the other runs or by a shortened timeout.
struct Suspect<P: Problem> {
    index: usize,
    failure: Failure<P>,
}

impl Search<'_> {
    fn find_failure<P: Problem>(
        &mut self,
        scope: Scope,
        case_count: usize,
        detail: Detail,
    ) -> Result<Option<Failure<P>>, Error> {
        let cases = list_cases::<P>(self.options.seed, case_count, scope);
        let progress = ProgressBar::new(case_count as u64).with_finish(ProgressFinish::AndClear);
        let count_case = || {
            progress.inc(1);
            true
        };
        let Some(mut failure) = self.find_confirmed(&cases, scope, &|_| true, &count_case)? else {
            return Ok(None);
        };
        if detail == Detail::VerdictOnly {
            return Ok(Some(failure));
        }
        if failure.kind == FailureKind::AmbiguousAnswer {
            let (start, is_clear) = (Instant::now(), |kind| kind == FailureKind::WrongAnswer);
            let clearer = self.find_confirmed(&cases, scope, &is_clear, &|| {
                start.elapsed() < SHRINK_TIME_LIMIT
            })?;
            failure = clearer.unwrap_or(failure);
        }
        if failure.kind != FailureKind::Timeout {
            failure = self.shrink(failure)?;
        }

        let mut prefix = failure.case.clone();
        if prefix.commands.pop().is_some() && prefix.is_within(scope) {
            failure.needs_last_command =
                self.run_case(&prefix, scope, self.get_short_timeout())?.is_none();
        }
        Ok(Some(failure))
    }

    fn shrink<P: Problem>(&mut self, mut failure: Failure<P>) -> Result<Failure<P>, Error> {
        let (start, scope, kind) = (Instant::now(), failure.scope, failure.kind);
        while let Some(smaller) = self.find_confirmed(
            &list_smaller_cases(&failure.case, scope),
            scope,
            &|candidate_kind| candidate_kind == kind,
            &|| start.elapsed() < SHRINK_TIME_LIMIT,
        )? {
            failure = smaller;
        }
        Ok(failure)
    }

    /// Shrinks `suspect`, which exceeded the short timeout, and runs only the result with the full
    /// one. Returns `None` unless a smaller case fails then.
    fn confirm_smaller_timeout<P: Problem>(
        &self,
        suspect: &Failure<P>,
    ) -> Result<Option<Failure<P>>, Error> {
        let (start, scope, mut smallest) = (Instant::now(), suspect.scope, None);
        while let Some(smaller) = self.find_suspect(
            &list_smaller_cases(smallest.as_ref().unwrap_or(&suspect.case), scope),
            scope,
            &|kind| kind == FailureKind::Timeout,
            &|| start.elapsed() < TIMEOUT_SHRINK_TIME_LIMIT,
        )? {
            smallest = Some(smaller.failure.case);
        }
        smallest.map_or(Ok(None), |case| self.run_case(&case, scope, self.options.timeout))
    }

    /// Returns the first of `cases` that fails alone, with a kind that `is_relevant`.
    fn find_confirmed<P: Problem>(
        &mut self,
        mut cases: &[Case<P>],
        scope: Scope,
        is_relevant: &(dyn Fn(FailureKind) -> bool + Sync),
        should_run: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Failure<P>>, Error> {
        while let Some(Suspect { index, failure }) =
            self.find_suspect(cases, scope, is_relevant, should_run)?
        {
            if failure.kind == FailureKind::Timeout {
                if let Some(smaller) = self.confirm_smaller_timeout(&failure)? {
                    return Ok(Some(smaller));
                }
            } else if self.job_count == 1 {
                return Ok(Some(failure));
            }
            let confirmed = self.run_case(&failure.case, scope, self.options.timeout)?;
            let was_timeout_too_short = matches!(failure.run.termination, Termination::TimedOut(timeout) if timeout < self.get_short_timeout());
            match confirmed {
                Some(failure) if is_relevant(failure.kind) => return Ok(Some(failure)),
                None if !was_timeout_too_short => self.job_count = 1,
                _ => {}
            }
            cases = &cases[index + 1..];
        }
        Ok(None)
    }

    /// Runs `cases` with a short timeout. `should_run` is called before each one.
    fn find_suspect<P: Problem>(
        &self,
        cases: &[Case<P>],
        scope: Scope,
        is_relevant: &(dyn Fn(FailureKind) -> bool + Sync),
        should_run: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Suspect<P>>, Error> {
        let first = find_map_first(cases, self.job_count, |case| {
            let result =
                should_run().then(|| self.run_case(case, scope, self.get_short_timeout()))?;
            result.map(|failure| failure.filter(|failure| is_relevant(failure.kind))).transpose()
        });
        first.map(|(index, result)| Ok(Suspect { index, failure: result? })).transpose()
    }

    fn run_case<P: Problem>(
        &self,
        case: &Case<P>,
        scope: Scope,
        timeout: Duration,
    ) -> Result<Option<Failure<P>>, Error> {
        let start = Instant::now();
        let run = self.solution.run_with_input(&case.format_input(), timeout)?;
        self.observe(|observations| {
            observations.has_leftover_child |= run.has_leftover_child;
            if let Termination::Exited(_) = run.termination {
                observations.longest_run = observations.longest_run.max(Some(start.elapsed()));
            }
        });
        let kind = classify_failure(&run, &case.list_answers(scope));
        Ok(kind.map(|kind| Failure {
            case: case.clone(),
            scope,
            kind,
            run,
            needs_last_command: false,
        }))
    }

    /// Returns the time after which a run probably loops forever, judging by the earlier runs.
    fn get_short_timeout(&self) -> Duration {
        const FIRST_TIMEOUT: Duration = Duration::from_secs(1);
        const MARGIN: Duration = Duration::from_millis(300);
        let longest_run = self.observe(|observations| observations.longest_run);
        longest_run
            .map_or(FIRST_TIMEOUT, |duration| 3 * duration + MARGIN)
            .min(self.options.timeout)
    }

    fn observe<T>(&self, access: impl FnOnce(&mut Observations) -> T) -> T {
        access(&mut self.observations.lock().expect("no holder panics"))
    }
}
