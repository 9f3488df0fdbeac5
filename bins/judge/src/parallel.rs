//! A parallel search whose result does not depend on the number of threads.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

/// Returns the first index of `items` that `map` returns a value for, with that value. Every thread
/// has finished when this returns.
pub(crate) fn find_map_first<T: Sync, R: Send>(
    items: &[T],
    thread_count: usize,
    map: impl Fn(&T) -> Option<R> + Sync,
) -> Option<(usize, R)> {
    let next_index = AtomicUsize::new(0);
    let run_worker = || loop {
        let index = next_index.fetch_add(1, Relaxed);
        if let Some(result) = map(items.get(index)?) {
            next_index.store(items.len(), Relaxed);
            break Some((index, result));
        }
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..thread_count).map(|_| scope.spawn(run_worker)).collect();
        let results = workers.into_iter().map(|worker| worker.join().expect("no worker panics"));
        results.flatten().min_by_key(|&(index, _)| index)
    })
}
