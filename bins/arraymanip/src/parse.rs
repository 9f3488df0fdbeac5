//! The array manipulator's grammar.

use arraymanip_core::{Command, Parity};
use line_syntax::{Choice, Grammar, Rule};

pub(crate) const GRAMMAR: Grammar<Command> = Grammar::new(&[
    Rule::new("exchange INDEX", "cuts the array after INDEX and swaps the two parts", &|words| {
        Ok(Command::Exchange { index: words.parse_number("INDEX")? })
    }),
    Rule::new(
        "max even|odd",
        "prints the index of the largest such element, the rightmost if tied",
        &|words| Ok(Command::Max(words.parse_choice(&PARITY)?)),
    ),
    Rule::new(
        "min even|odd",
        "prints the index of the smallest such element, the rightmost if tied",
        &|words| Ok(Command::Min(words.parse_choice(&PARITY)?)),
    ),
    Rule::new(
        "first COUNT even|odd",
        "prints the first COUNT such elements, or as many as there are",
        &|words| {
            Ok(Command::First {
                count: words.parse_number("COUNT")?,
                parity: words.parse_choice(&PARITY)?,
            })
        },
    ),
    Rule::new(
        "last COUNT even|odd",
        "prints the last COUNT such elements in array order, or as many as there are",
        &|words| {
            Ok(Command::Last {
                count: words.parse_number("COUNT")?,
                parity: words.parse_choice(&PARITY)?,
            })
        },
    ),
    Rule::new("show", "prints the array", &|_| Ok(Command::Show)),
    Rule::last("end", "prints the array, and stops", &|_| Ok(Command::Show)),
]);

const PARITY: Choice<Parity> = Choice::new(&[("even", Parity::Even), ("odd", Parity::Odd)]);
