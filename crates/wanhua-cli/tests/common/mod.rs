//! Running the command as a user would, in a folder of its own.

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder that is removed when dropped.
pub struct Scratch(TempDir);

/// What a run of the command left behind.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Scratch {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Runs `wanhua` with these arguments, which are split as a shell would split them.
    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    /// The same command, not yet started.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wanhua"));
        command.args(shlex::split(arguments).expect("the quotes are balanced"));
        command.current_dir(self.0.path());
        command
    }

    /// Runs it with this on standard input.
    pub fn feed(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        let Output { status, stdout, stderr } =
            assert_cmd::Command::from_std(self.command(arguments))
                .write_stdin(input)
                .output()
                .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: status.code().unwrap(), stdout: text(stdout), stderr: text(stderr) }
    }
}

impl Run {
    /// The object on each line of standard output.
    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The only object on standard output.
    #[track_caller]
    pub fn object(&self) -> Value {
        let mut objects = self.objects();
        assert_eq!(objects.len(), 1, "{self:?}");
        objects.remove(0)
    }

    /// Asserts that the input was refused, in a message that holds these words.
    #[track_caller]
    pub fn assert_refused(&self, words: &str) {
        assert!(self.status == 2 && self.stderr.contains(words), "no `{words}` in {self:?}");
    }
}
