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

use tempfile::TempDir;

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

/// Fails if Ctrl-C was pressed.
pub(crate) fn check_interrupt() -> Result<(), Error> {
    if IS_INTERRUPTED.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}

pub(crate) struct Solution {
    /// The program and its arguments.
    pub(crate) command: Vec<OsString>,
    /// The directory that the solution was built in and runs in, if it came from a file.
    pub(crate) directory: Option<TempDir>,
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
    pub(crate) fn run_with_input(&self, input: &str, timeout: Duration) -> Result<Run, Error> {
        let run = self.supervise_process(input, timeout);
        check_interrupt()?;
        run.map_err(|source| Error::Run { program: self.command[0].clone(), source })
    }

    fn supervise_process(&self, input: &str, timeout: Duration) -> io::Result<Run> {
        // This process keeps a read end, to measure what the solution left unread.
        let (mut stdin_reader, mut stdin_writer) = io::pipe()?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(stdin_reader.try_clone()?);
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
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
            if status.is_some() || must_stop || start.elapsed() > timeout {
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
                None => Termination::TimedOut(timeout),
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

/// The start and the end of a stream that a thread reads.
struct Capture {
    buffer: Arc<Mutex<Buffer>>,
    reader: JoinHandle<io::Result<u64>>,
}

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    has_overflowed: bool,
}

struct BufferWriter(Arc<Mutex<Buffer>>);

impl Write for BufferWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut buffer = self.0.lock().expect("no holder panics");
        buffer.bytes.extend_from_slice(bytes);
        if buffer.bytes.len() > OUTPUT_LIMIT {
            buffer.bytes.drain(OUTPUT_LIMIT / 4..OUTPUT_LIMIT / 4 * 3);
            buffer.has_overflowed = true;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Capture {
    fn spawn(mut stream: impl Read + Send + 'static) -> Self {
        let buffer = Arc::default();
        let mut writer = BufferWriter(Arc::clone(&buffer));
        Self { buffer, reader: thread::spawn(move || io::copy(&mut stream, &mut writer)) }
    }

    fn is_finished(&self) -> bool {
        self.reader.is_finished()
    }

    fn has_overflowed(&self) -> bool {
        self.buffer.lock().expect("no holder panics").has_overflowed
    }

    fn to_text(&self) -> String {
        String::from_utf8_lossy(&self.buffer.lock().expect("no holder panics").bytes).into_owned()
    }
}
