//! Execution of the solution with bounded time and memory.

use std::{
    ffi::OsString,
    io::{self, Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::error::Error;

/// Bytes retained per output stream. The longest correct output is about 15 KiB.
pub(crate) const OUTPUT_LIMIT: usize = 1 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// How long a descendant that escaped the kill may hold an output pipe open.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(250);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C kill running solutions, which are outside the terminal's process group.
pub(crate) fn install_signal_handler() -> Result<(), Error> {
    Ok(ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Relaxed))?)
}

pub(crate) struct Solution {
    pub(crate) program: OsString,
    pub(crate) arguments: Vec<OsString>,
    pub(crate) timeout: Duration,
}

#[derive(Clone, Copy)]
pub(crate) enum Termination {
    Exited(ExitStatus),
    TimedOut(Duration),
    OutputLimitExceeded,
}

pub(crate) struct Run {
    pub(crate) termination: Termination,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub(crate) is_stdin_unread: bool,
    pub(crate) has_leftover_child: bool,
}

impl Solution {
    pub(crate) fn run_with_input(&self, input: &str) -> Result<Run, Error> {
        let run = self.supervise_process(input).map_err(|source| Error::Run {
            program: self.program.to_string_lossy().into_owned(),
            source,
        })?;
        if IS_INTERRUPTED.load(Relaxed) { Err(Error::Interrupted) } else { Ok(run) }
    }

    fn supervise_process(&self, input: &str) -> io::Result<Run> {
        // This process keeps a read end, to measure what the solution left unread.
        let (mut stdin_reader, mut stdin_writer) = io::pipe()?;
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).stdin(stdin_reader.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let start = Instant::now();
        let bytes = input.as_bytes().to_vec();
        thread::spawn(move || stdin_writer.write_all(&bytes));
        let stdout = Capture::spawn(child.stdout.take().expect("stdout is piped"));
        let stderr = Capture::spawn(child.stderr.take().expect("stderr is piped"));

        let status = loop {
            let status = child.try_wait()?;
            let must_stop = stdout.has_overflowed() || IS_INTERRUPTED.load(Relaxed);
            if status.is_some() || must_stop || start.elapsed() > self.timeout {
                break status;
            }
            thread::sleep(POLL_INTERVAL);
        };
        let has_leftover_child = kill_process_group(&mut child) && status.is_some();
        child.wait()?;
        let deadline = Instant::now() + DRAIN_TIMEOUT;
        while !(stdout.is_finished() && stderr.is_finished()) && Instant::now() < deadline {
            thread::sleep(POLL_INTERVAL);
        }
        Ok(Run {
            termination: match status {
                _ if stdout.has_overflowed() => Termination::OutputLimitExceeded,
                Some(status) => Termination::Exited(status),
                None => Termination::TimedOut(self.timeout),
            },
            stdout: stdout.to_text(),
            stderr: stderr.to_text(),
            is_stdin_unread: stdin_reader.read_to_end(&mut Vec::new())? == input.len(),
            has_leftover_child,
        })
    }
}

/// Kills `child` and its descendants, and returns whether any was running.
#[cfg(unix)]
fn kill_process_group(child: &mut Child) -> bool {
    use rustix::process::{self, Pid, Signal};
    process::kill_process_group(Pid::from_child(child), Signal::KILL).is_ok()
}

/// Kills `child` alone: this platform has no process groups.
#[cfg(not(unix))]
fn kill_process_group(child: &mut Child) -> bool {
    matches!(child.try_wait(), Ok(None)) && child.kill().is_ok()
}

/// The end of a stream that a thread reads.
struct Capture {
    tail: Arc<Mutex<Tail>>,
    reader: JoinHandle<io::Result<u64>>,
}

#[derive(Default)]
struct Tail {
    bytes: Vec<u8>,
    has_overflowed: bool,
}

struct TailWriter(Arc<Mutex<Tail>>);

impl Write for TailWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut tail = self.0.lock().expect("no holder panics");
        tail.bytes.extend_from_slice(bytes);
        if tail.bytes.len() > OUTPUT_LIMIT {
            tail.bytes.drain(..OUTPUT_LIMIT / 2);
            tail.has_overflowed = true;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Capture {
    fn spawn(mut stream: impl Read + Send + 'static) -> Self {
        let tail = Arc::default();
        let mut writer = TailWriter(Arc::clone(&tail));
        Self { tail, reader: thread::spawn(move || io::copy(&mut stream, &mut writer)) }
    }

    fn is_finished(&self) -> bool {
        self.reader.is_finished()
    }

    fn has_overflowed(&self) -> bool {
        self.tail.lock().expect("no holder panics").has_overflowed
    }

    fn to_text(&self) -> String {
        String::from_utf8_lossy(&self.tail.lock().expect("no holder panics").bytes).into_owned()
    }
}
