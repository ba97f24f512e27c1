//! Reading files from memory, and showing what was read.

use std::io;

use wanhua_formats::{Format, FormatError, Map, ReadOptions, Rule};

pub fn rules(rules: impl IntoIterator<Item = Rule>) -> ReadOptions {
    ReadOptions { rules: rules.into_iter().collect(), ..ReadOptions::default() }
}

pub fn walls(what: &str) -> ReadOptions {
    rules([Rule::wall(what)])
}

/// Serves companion files by name.
pub fn folder<'a>(files: &'a [(&str, &str)]) -> impl FnMut(&str) -> io::Result<Vec<u8>> + 'a {
    |path| {
        let file = files.iter().find(|(name, _)| *name == path);
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }
}

pub fn read(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: &ReadOptions,
) -> Result<Map, FormatError> {
    wanhua_formats::read(name, bytes.as_ref(), options, &mut wanhua_formats::no_companions)
}

pub fn plain(name: &str, bytes: impl AsRef<[u8]>) -> Result<Map, FormatError> {
    read(name, bytes, &ReadOptions::default())
}

/// The map as a text maze, with `/` between its rows.
#[track_caller]
pub fn picture(map: Result<Map, FormatError>) -> String {
    let text = wanhua_formats::write(&map.unwrap(), Format::Text);
    String::from_utf8(text).unwrap().trim_end().replace('\n', "/")
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, FormatError>, words: &[&str]) {
    let message = result.unwrap_err().to_string();
    for word in words {
        assert!(message.contains(word), "no {word:?} in: {message}");
    }
}

/// A text as other systems and editors save it.
pub fn resaved(text: &str) -> Vec<Vec<u8>> {
    let texts = [
        text.to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "  \n"),
        text.replace('\n', "\n\n"),
        text.trim_end().to_owned(),
        format!("\u{feff}{text}"),
        format!("\n\n{text}\n\n"),
        format!("My first level\n\n{text}"),
    ];
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

/// Every start of a file, and the file with each byte in turn made wrong.
pub fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..bytes.len()).flat_map(move |place| {
        let with = move |byte: u8| [&bytes[..place], &[byte], &bytes[place + 1..]].concat();
        b"09- \n\xc3".map(with).into_iter().chain([bytes[..place].to_vec()])
    })
}
