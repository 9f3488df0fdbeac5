//! The planner's output format.

use std::fmt::Write;

use cli_support::{Effect, Output};
use line_syntax::Column;
use planner_core::{Outcome, Planner, Status};

#[inline(always)]
pub(crate) fn render_outcome(outcome: Outcome<'_>, output: &mut Output) -> Effect {
    match outcome {
        Outcome::Added(_) | Outcome::Changed => return Effect::Changed,
        Outcome::Unchanged => return Effect::Unchanged("the task has those hours already"),
        Outcome::Count(count) => output.write_number(count),
        Outcome::Incomplete(hours) => output.write_spaced(hours),
        Outcome::Tasks(planner) => render_table(planner, output),
    }
    Effect::Answered
}

fn render_table(planner: &Planner, output: &mut Output) {
    let columns: [Column<'_, (usize, i32)>; _] = [
        Column::number("INDEX", |(index, _), cell| _ = write!(cell, "{index}")),
        Column::number("HOURS", |(_, hours), cell| _ = write!(cell, "{hours}")),
        Column::token("STATUS", |&(_, hours), cell| _ = write!(cell, "{}", Status::of(hours))),
    ];
    output.write_table(&columns, planner.iter().enumerate());
    output.write_line(&format!("Hours left: {}", planner.hours_left()));
}
