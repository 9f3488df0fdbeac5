//! Distributions that favor boundaries and repetition.

use std::ops::RangeInclusive;

use fastrand::Rng;

pub(super) fn choose_item<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// Returns a length from 1 to `size` percent of `limit`.
pub(super) fn choose_length(rng: &mut Rng, size: usize, limit: usize) -> usize {
    let maximum = (limit * size).div_ceil(100);
    if rng.u8(..3) == 0 { maximum } else { rng.usize(1..=maximum) }
}

/// Returns a number in `range`, and an endpoint or its neighbor in a third of the calls.
pub(super) fn choose_number(rng: &mut Rng, range: RangeInclusive<i32>) -> i32 {
    let (low, high) = range.clone().into_inner();
    if rng.u8(..3) == 0 {
        choose_item(rng, &[low, low + 1, high - 1, high]).clamp(low, high)
    } else {
        rng.i32(range)
    }
}

/// Returns an index that is usually valid for `list`.
pub(super) fn choose_index(rng: &mut Rng, list: &[i32]) -> i32 {
    let length = get_length(list);
    match rng.u8(..5) {
        0 => choose_item(rng, &[-1, -1, length, length, length + 1, -length, i32::MIN, i32::MAX]),
        _ => choose_number(rng, 0..=length - 1),
    }
}

pub(super) fn get_length<T>(list: &[T]) -> i32 {
    list.len().try_into().expect("a list has at most 100 items")
}

/// Returns `count` commands, some of which repeat an earlier one to expose stale state.
pub(super) fn generate_commands<C: Copy>(
    rng: &mut Rng,
    count: usize,
    mut generate_command: impl FnMut(&mut Rng) -> C,
) -> Vec<C> {
    let mut commands = Vec::new();
    while commands.len() < count {
        let recent = &commands[commands.len().saturating_sub(3)..];
        let is_repeat = !recent.is_empty() && rng.u8(..5) == 0;
        commands.push(if is_repeat { choose_item(rng, recent) } else { generate_command(rng) });
    }
    commands
}
