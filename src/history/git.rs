//! Runs the user's own git, with no shell in between.

use std::{
    io::{self, BufRead, BufReader, Read},
    ops::ControlFlow,
    path::PathBuf,
    process::{Command, Stdio},
    thread,
};

/// These would undo `--literal-pathspecs`, or make git refuse it.
const PATHSPEC_SETTINGS: [&str; 3] =
    ["GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"];

const PIPE_BYTES: usize = 64 << 10;

/// Errors are sentences for `because`.
pub struct Git<'a> {
    program: PathBuf,
    cwd: &'a str,
    env: &'a [(String, String)],
}

impl<'a> Git<'a> {
    /// Given a bare name and its own PATH, `Command` would fork the whole Node process each time.
    pub fn find(cwd: &'a str, env: &'a [(String, String)]) -> Result<Self, String> {
        let is_path =
            |name: &str| name == "PATH" || cfg!(windows) && name.eq_ignore_ascii_case("PATH");
        let path = env.iter().find(|(name, _)| is_path(name)).map(|(_, path)| path);
        let program = which::which_in_global("git", path).ok().and_then(|mut found| found.next());
        Ok(Self { program: program.ok_or("git is not installed, or not on PATH")?, cwd, env })
    }

    /// What git printed, or nothing where it answered "no".
    pub fn ask(&self, arguments: &[&str]) -> Result<Option<String>, String> {
        let output = self.command(arguments).output().map_err(not_run)?;
        match output.status.code() {
            Some(0) => Ok(Some(String::from_utf8_lossy(&output.stdout).trim_end().into())),
            Some(1) => Ok(None),
            _ => Err(self.failure(&output.stderr)),
        }
    }

    /// The id of the object that a revision names.
    pub fn resolve(&self, revision: &str) -> Result<Option<String>, String> {
        if revision.starts_with('-') {
            return Ok(None);
        }
        let answer = self.ask(&["rev-parse", "--verify", "--quiet", revision])?;
        Ok(answer.filter(|id| id.bytes().all(|digit| digit.is_ascii_hexdigit())))
    }

    /// Gives git's output to `read` as it comes, and stops git if `read` breaks off.
    pub fn stream<T>(
        &self,
        arguments: &[&str],
        read: impl FnOnce(&mut dyn BufRead) -> io::Result<ControlFlow<T, T>>,
    ) -> Result<T, String> {
        let mut child = self.command(arguments).spawn().map_err(not_run)?;
        let (stdout, mut stderr) =
            child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        // Read meanwhile, or git would stall once it had filled that pipe.
        let complaints = thread::Builder::new().spawn(move || {
            let mut bytes = Vec::new();
            stderr.read_to_end(&mut bytes).map(|_| bytes)
        });
        let outcome = complaints.and_then(|complaints| {
            Ok((read(&mut BufReader::with_capacity(PIPE_BYTES, stdout))?, complaints))
        });
        if !matches!(outcome, Ok((ControlFlow::Continue(_), _))) {
            // It fails only where git has ended already.
            _ = child.kill();
        }
        let status = child.wait().map_err(not_run)?;
        match outcome.map_err(not_run)? {
            (ControlFlow::Continue(_), complaints) if !status.success() => {
                Err(self.failure(&complaints.join().ok().and_then(Result::ok).unwrap_or_default()))
            }
            (ControlFlow::Continue(result) | ControlFlow::Break(result), _) => Ok(result),
        }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        let env = self.env.iter().filter(|(name, _)| !PATHSPEC_SETTINGS.contains(&name.as_str()));
        command.env_clear().envs(env.map(|(name, value)| (name, value)));
        // git would otherwise write to a pipe once per commit.
        command.env("GIT_FLUSH", "0").env("LC_ALL", "C");
        command.args(["-C", self.cwd, "--literal-pathspecs"]).args(arguments);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        command
    }

    fn failure(&self, stderr: &[u8]) -> String {
        format!(
            "git could not read the history in {}: {}",
            self.cwd,
            String::from_utf8_lossy(stderr).trim()
        )
    }
}

fn not_run(cause: io::Error) -> String {
    format!("git could not be run: {cause}")
}
