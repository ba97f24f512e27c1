//! Serving requests from a stream of lines.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use super::line::holds_snapshot;
use super::{MAX_LINE, Session};

const BUFFER: usize = 64 << 10;

/// A snapshot of the largest map, with an index at its default cap, is shorter.
const MAX_RESTORE: u64 = 8 << 30;

impl Session {
    /// Answers each line of `input` with a line of `output`, until the input ends.
    ///
    /// Replies are held back only while another whole request is already waiting. So a client that
    /// waits for each reply gets it at once, and one that sends many pays for few writes.
    pub fn serve(&mut self, input: impl Read, output: impl Write) -> io::Result<()> {
        let mut input = BufReader::with_capacity(BUFFER, input);
        let mut output = BufWriter::with_capacity(BUFFER, output);
        let mut line = Vec::new();
        while input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)? > 0 {
            let is_cut = |line: &[u8]| line.len() > MAX_LINE && line.last() != Some(&b'\n');
            if is_cut(&line) && holds_snapshot(&line) {
                // It is copied twice more on its way to a world.
                while is_cut(&line)
                    && (line.len() as u64) < MAX_RESTORE
                    && line.try_reserve(2 * line.len()).is_ok()
                    && input.by_ref().take(line.len() as u64).read_until(b'\n', &mut line)? > 0
                {
                }
            }
            if is_cut(&line) && input.skip_until(b'\n')? > 0 {
                line.fill(b' ');
            }
            line.pop_if(|last| *last == b'\n');
            serde_json::to_writer(&mut output, &self.reply(&line))?;
            output.write_all(b"\n")?;
            if !input.buffer().contains(&b'\n') {
                output.flush()?;
            }
            line.clear();
            line.shrink_to(MAX_LINE);
        }
        output.flush()
    }
}
