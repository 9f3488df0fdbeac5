//! Drops the longest tasks until the rest fit into a working day.

use planner_core::{Error, Planner, Status};

const WORKING_DAY: i64 = 8;

fn main() -> Result<(), Error> {
    let mut planner = Planner::from_iter([3, 1, 5, 2, 4]);
    planner.complete(1)?;

    while planner.hours_left() > WORKING_DAY
        && let Some((index, hours)) = planner.iter().enumerate().max_by_key(|&(_, hours)| hours)
    {
        println!("dropping task {index}, which needs {hours} hours");
        planner.drop_task(index)?;
    }

    println!("{} tasks left: {:?}", planner.count(Status::Incomplete), planner.incomplete());
    Ok(())
}
