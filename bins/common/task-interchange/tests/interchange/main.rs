//! Conversion in both directions. Today is Thursday 2027-01-07 in Berlin.

mod round_trip;
mod support;
mod taskwarrior;
mod todo_txt;
