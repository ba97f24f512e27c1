//! What the fuzz targets share: one input holds several files.

use std::io;

/// What stands between the files of an input.
const DIVIDER: &[u8] = b"\n~~~\n";

/// The first file of an input, and the rest of it.
pub fn first_file(input: &[u8]) -> (&[u8], &[u8]) {
    match input.windows(DIVIDER.len()).position(|window| window == DIVIDER) {
        Some(end) => (&input[..end], &input[end + DIVIDER.len()..]),
        None => (input, &[]),
    }
}

/// Hands out the files of an input in turn, whatever name is asked for.
pub fn companions(mut input: &[u8]) -> impl FnMut(&str) -> io::Result<Vec<u8>> {
    move |_| {
        if input.is_empty() {
            return Err(io::ErrorKind::NotFound.into());
        }
        let file;
        (file, input) = first_file(input);
        Ok(file.to_vec())
    }
}

/// The value, if there is one. An error must have words for the user.
pub fn accepted<T>(result: Result<T, impl std::error::Error>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().trim().is_empty())).ok()
}
