//! An order-preserving `map` that moves work to a worker thread once the input is large.
//!
//! The worker produces the items. It also maps them while the queue is long, and otherwise sends
//! them unmapped, which balances the load. The bounded queue limits memory use.

use std::{
    hint::black_box,
    iter, mem, panic,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver},
    },
    thread::{self, JoinHandle},
};

const QUEUE_CAPACITY: usize = 6;
/// Queue length at which the worker thread also applies `map`.
const MIN_QUEUE_LEN: usize = 3;
/// Minimum size of an item that indicates bulk input, as opposed to interactive input.
const LARGE_ITEM_BYTES: usize = 32 << 10;
/// Number of large items that are processed before the worker thread starts.
const WARM_UP_ITEMS: usize = 4;

/// Maps `items` in order. The worker starts after `WARM_UP_ITEMS` items whose `len` is large.
pub(super) fn map_prefetched<I, T>(
    items: I,
    len: impl Fn(&I::Item) -> usize,
    map: impl Fn(I::Item) -> T + Copy + Send + 'static,
) -> impl Iterator<Item = T>
where
    I: Iterator<Item: Send> + Send + 'static,
    T: Send + 'static,
{
    let mut source = Source::Inline(items);
    let mut large_items = 0;
    iter::from_fn(move || match &mut source {
        Source::Inline(items) => {
            let item = items.next()?;
            if len(&item) >= LARGE_ITEM_BYTES {
                large_items += 1;
                if large_items == WARM_UP_ITEMS {
                    raise_trim_threshold();
                    source.spawn_worker(map);
                }
            }
            Some(map(item))
        }
        Source::Worker(worker) => match worker.next()? {
            Job::Raw(item) => Some(map(item)),
            Job::Mapped(result) => Some(result),
        },
    })
}

/// Freeing one large block raises glibc's trim threshold. Otherwise each item's memory is returned
/// to the kernel and page-faulted in again.
fn raise_trim_threshold() {
    black_box(Vec::<u8>::with_capacity(2 << 20));
}

enum Job<A, B> {
    Raw(A),
    Mapped(B),
}

/// The thread that produces the items.
enum Source<I: Iterator, T> {
    Inline(I),
    Worker(Worker<Job<I::Item, T>>),
}

impl<I: Iterator<Item: Send> + Send + 'static, T: Send + 'static> Source<I, T> {
    /// Moves the iterator to a worker thread, unless there is one core or the spawn fails.
    fn spawn_worker(&mut self, map: impl Fn(I::Item) -> T + Send + 'static) {
        if thread::available_parallelism().is_ok_and(|cores| cores.get() == 1) {
            return;
        }
        // The iterator is sent by channel, so that a failed spawn does not drop it.
        let (send_items, receive_items) = mpsc::channel::<I>();
        let (send_job, queue) = mpsc::sync_channel(QUEUE_CAPACITY);
        let queue_len = Arc::new(AtomicUsize::new(0));
        let shared_queue_len = Arc::clone(&queue_len);
        let work = move || {
            let Ok(items) = receive_items.recv() else { return };
            for item in items {
                let is_queue_long = shared_queue_len.load(Relaxed) >= MIN_QUEUE_LEN;
                let job = if is_queue_long { Job::Mapped(map(item)) } else { Job::Raw(item) };
                shared_queue_len.fetch_add(1, Relaxed);
                if send_job.send(job).is_err() {
                    return;
                }
            }
        };
        let Ok(thread) = thread::Builder::new().spawn(work) else { return };
        let worker = Worker { queue, queue_len, thread: Some(thread) };
        if let Self::Inline(items) = mem::replace(self, Self::Worker(worker)) {
            // This send cannot fail: the worker is blocked on the receiver.
            _ = send_items.send(items);
        }
    }
}

struct Worker<J> {
    queue: Receiver<J>,
    queue_len: Arc<AtomicUsize>,
    /// Joined only after the queue disconnects, because the worker may be blocked on a read.
    thread: Option<JoinHandle<()>>,
}

impl<J> Worker<J> {
    fn next(&mut self) -> Option<J> {
        let Ok(job) = self.queue.recv() else {
            join_and_propagate_panic(self.thread.take()?);
            return None;
        };
        self.queue_len.fetch_sub(1, Relaxed);
        Some(job)
    }
}

/// Joins a finished thread and resumes its panic, which would otherwise look like end of input.
pub(super) fn join_and_propagate_panic(thread: JoinHandle<()>) {
    if let Err(panic) = thread.join() {
        panic::resume_unwind(panic);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn map_prefetched_preserves_order_and_spawns_only_for_large_items() {
        let caller = thread::current().id();
        let count_inline_items = |first_large| {
            let items = (0..500).map(|n| (n, thread::current().id()));
            let len = |&(n, _): &_| LARGE_ITEM_BYTES - usize::from(n < first_large);
            let results: Vec<_> =
                map_prefetched(items, len, |(n, thread)| (2 * n, thread)).collect();
            assert!(results.iter().map(|&(n, _)| n).eq((0..1000).step_by(2)));
            results.iter().filter(|&&(_, thread)| thread == caller).count()
        };
        assert_eq!(count_inline_items(500), 500);
        let has_one_core = thread::available_parallelism().unwrap().get() == 1;
        assert_eq!(count_inline_items(100), if has_one_core { 500 } else { 100 + WARM_UP_ITEMS });
    }

    #[test]
    #[should_panic(expected = "a faulty item")]
    fn map_prefetched_propagates_worker_panic() {
        let items = (0..100).inspect(|&n| assert!(n < 50, "a faulty item"));
        map_prefetched(items, |_| LARGE_ITEM_BYTES, |n| n).for_each(drop);
    }
}
