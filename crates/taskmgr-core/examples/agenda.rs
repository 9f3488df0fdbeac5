//! Moves every overdue task to today, and prints the agenda.

use taskmgr_core::{Date, Details, Field, TaskManager};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let today = Date::new(2027, 1, 11)?;
    let mut manager = TaskManager::from_iter([
        Details::new("Pay the rent", Date::new(2027, 2, 1)?),
        Details::new("Call the dentist", Date::new(2027, 1, 8)?),
    ]);

    let overdue: Vec<_> = manager.overdue(today).collect();
    for id in overdue {
        manager.set(id, Field::Due(today))?;
    }

    for task in manager.pending().tasks() {
        println!("{}  #{} {}", task.due(), task.id(), task.title());
    }
    Ok(())
}
