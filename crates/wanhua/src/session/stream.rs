//! Serving requests from a stream of lines.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use super::{MAX_LINE, Session};

const BUFFER: usize = 64 << 10;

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
            if line.pop_if(|last| *last == b'\n').is_none() && line.len() > MAX_LINE {
                input.skip_until(b'\n')?;
            }
            serde_json::to_writer(&mut output, &self.reply(&line))?;
            output.write_all(b"\n")?;
            if !input.buffer().contains(&b'\n') {
                output.flush()?;
            }
            line.clear();
        }
        output.flush()
    }
}
