//! Runs the user's own git, with no shell in between.

use std::{
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
    process::{ChildStdout, Command, Stdio},
    sync::{Arc, Mutex, PoisonError, Weak},
    thread::{self, JoinHandle},
};

use shared_child::SharedChild;

use super::{Failure, Result};

const PIPE_BYTES: usize = 64 << 10;
const KEPT_COMPLAINT_BYTES: u64 = 4 << 10;

/// The processes of one question, so that another thread can end them.
#[derive(Clone, Default)]
pub struct Children(Arc<Mutex<Started>>);

#[derive(Default)]
struct Started {
    children: Vec<Weak<SharedChild>>,
    is_aborted: bool,
}

impl Children {
    /// Ends those that run, and lets no more start.
    pub fn abort(&self) {
        let mut started = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        started.is_aborted = true;
        // It fails only where git has ended already.
        started.children.iter().filter_map(Weak::upgrade).for_each(|child| _ = child.kill());
    }

    fn spawn(&self, command: &mut Command) -> io::Result<Arc<SharedChild>> {
        let mut started = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if started.is_aborted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let child = Arc::new(SharedChild::spawn(command)?);
        started.children.push(Arc::downgrade(&child));
        Ok(child)
    }
}

pub struct Git {
    program: PathBuf,
    pub env: Vec<(String, String)>,
    children: Children,
}

impl Git {
    /// Given a bare name and its own PATH, `Command` would fork the whole Node process each time.
    pub fn find(env: Vec<(String, String)>, children: Children) -> Result<Self> {
        let is_path =
            |name: &str| name == "PATH" || cfg!(windows) && name.eq_ignore_ascii_case("PATH");
        let path = env.iter().find(|(name, _)| is_path(name)).map(|(_, path)| path);
        let program = which::which_in_global("git", path).ok().and_then(|mut found| found.next());
        let missing = || Failure::no_repository("git is not installed, or not on PATH".into());
        Ok(Self { program: program.ok_or_else(missing)?, env, children })
    }

    pub fn start(&self, cwd: &Path, arguments: &[&str]) -> Result<Process> {
        let mut command = Command::new(&self.program);
        command.env_clear().envs(self.env.iter().map(|(name, value)| (name, value)));
        // git would otherwise write to a pipe once per commit.
        command.env("GIT_FLUSH", "0").env("LC_ALL", "C");
        command.arg("-C").arg(cwd).args(arguments);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        let child = self.children.spawn(&mut command)?;
        let (stdout, mut stderr) =
            child.take_stdout().zip(child.take_stderr()).expect("both are piped");
        let output = BufReader::with_capacity(PIPE_BYTES, stdout);
        let mut process = Process { output, child, cwd: cwd.into(), complaints: None };
        // Read meanwhile, or git would stall once it had filled that pipe.
        process.complaints = Some(thread::Builder::new().spawn(move || {
            let mut bytes = Vec::new();
            stderr.by_ref().take(KEPT_COMPLAINT_BYTES).read_to_end(&mut bytes)?;
            io::copy(&mut stderr, &mut io::sink()).map(|_| bytes)
        })?);
        Ok(process)
    }
}

/// A running git, which is ended when this is dropped.
pub struct Process {
    pub output: BufReader<ChildStdout>,
    child: Arc<SharedChild>,
    cwd: PathBuf,
    complaints: Option<JoinHandle<io::Result<Vec<u8>>>>,
}

impl Process {
    /// What git printed, without its last line end, or nothing where it answered "no".
    pub fn answer(mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        self.output.read_to_end(&mut bytes)?;
        bytes.pop_if(|last| *last == b'\n');
        if self.child.wait()?.code() == Some(1) {
            return Ok(None);
        }
        self.finish().map(|()| Some(super::path::from_git(&bytes)))
    }

    /// Output that has ended is whole only if this succeeds.
    pub fn finish(&mut self) -> Result<()> {
        let status = self.child.wait()?;
        if status.success() {
            return Ok(());
        }
        let complaints = self.complaints.take().and_then(|thread| thread.join().ok()?.ok());
        let complaints = String::from_utf8_lossy(&complaints.unwrap_or_default()).trim().to_owned();
        let is_outside = complaints.contains("fatal: not a git repository");
        let cause = if complaints.is_empty() { status.to_string() } else { complaints };
        let because = format!("git could not read the history in {}: {cause}", self.cwd.display());
        Err(if is_outside { Failure::no_repository(because) } else { because.into() })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
