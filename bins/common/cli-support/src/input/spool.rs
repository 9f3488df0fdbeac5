//! Buffers the input in memory while the program waits for a lock.
//!
//! In `a | b`, where `b` waits for a lock that `a` holds, a full pipe would be a deadlock.

use std::{
    io::{self, Cursor, Read},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

use super::prefetch::join_and_propagate_panic;

type Source = Box<dyn Read + Send>;

/// Maximum number of bytes spooled. Beyond it, the writing process blocks.
const LIMIT: usize = 256 << 20;

/// A reader of the spooled bytes followed by the rest of the source.
pub(super) struct Spool {
    current: Source,
    parts: Receiver<io::Result<Source>>,
    /// Joined only after the channel disconnects, because the thread may be blocked on a read.
    thread: Option<JoinHandle<()>>,
}

impl Spool {
    pub(super) fn during<T>(source: Source, wait: impl FnOnce() -> T) -> io::Result<(Self, T)> {
        let (sender, parts) = mpsc::channel();
        let is_waiting = Arc::new(AtomicBool::new(true));
        let flag = Arc::clone(&is_waiting);
        let thread = thread::Builder::new().spawn(move || spool_source(source, &flag, &sender))?;
        let value = wait();
        is_waiting.store(false, Relaxed);
        Ok((Self { current: Box::new(io::empty()), parts, thread: Some(thread) }, value))
    }
}

/// Sends each chunk read while `is_waiting` is set, and then `source` itself. A send fails only if
/// the `Spool` was dropped.
fn spool_source(mut source: Source, is_waiting: &AtomicBool, parts: &Sender<io::Result<Source>>) {
    let mut buffer = vec![0; 64 << 10];
    let mut total = 0;
    while is_waiting.load(Relaxed) && total < LIMIT {
        match source.read(&mut buffer) {
            Ok(0) => return,
            Ok(len) => {
                _ = parts.send(Ok(Box::new(Cursor::new(buffer[..len].to_vec()))));
                total += len;
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                _ = parts.send(Err(error));
                return;
            }
        }
    }
    _ = parts.send(Ok(source));
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let len = self.current.read(buffer)?;
            if len > 0 {
                return Ok(len);
            }
            let Ok(part) = self.parts.recv() else { break };
            self.current = part?;
        }
        if let Some(thread) = self.thread.take() {
            join_and_propagate_panic(thread);
        }
        Ok(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Signals its first read on the channel, and then panics.
    struct PanickingReader(Sender<()>);

    impl Read for PanickingReader {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.send(()).unwrap();
            panic!("a faulty source");
        }
    }

    #[test]
    #[should_panic(expected = "a faulty source")]
    fn read_propagates_thread_panic() {
        let (sender, was_read) = mpsc::channel();
        let wait = || was_read.recv().unwrap();
        let (mut spool, ()) = Spool::during(Box::new(PanickingReader(sender)), wait).unwrap();
        spool.read_to_end(&mut Vec::new()).unwrap();
    }
}
