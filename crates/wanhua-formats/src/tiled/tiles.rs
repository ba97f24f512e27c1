//! Unpacking the tiles of a layer, a row at a time, and never more than the layer's size.

use std::io::{self, Read};

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use wanhua_grid::Cell;

use super::model::{Data, Layer};
use crate::error::{FormatError, Result, quote};
use crate::level::{Tally, Workload};

/// The highest four bits of a tile's number say how it is flipped.
pub(super) const UNFLIPPED: u32 = u32::MAX >> 4;

/// Where each tile lies on a layer of a map of this size. Tile 0 is no tile.
pub(super) fn tally(
    layer: &Layer,
    size: [usize; 2],
    workload: &mut Workload,
) -> Result<Tally<u32>> {
    let whole = layer.data.iter().map(|data| (data, Cell::default(), size));
    let chunks = layer.chunks.iter().map(|chunk| {
        (&chunk.data, Cell::new(chunk.x, chunk.y), [chunk.width, chunk.height].map(usize::from))
    });
    let mut tally = Tally::new();
    for (data, corner, [width, height]) in whole.chain(chunks) {
        workload.add(width.max(1) * height)?;
        add(&mut tally, layer, data, corner, [width, height]).map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::UnexpectedEof => "there are too few".to_owned(),
                _ => error.to_string(),
            };
            FormatError::new(format!(
                "the {width} × {height} tiles of layer {} cannot be read ({cause}); \
                 save the map again from Tiled",
                quote(&layer.name)
            ))
        })?;
    }
    Ok(tally)
}

fn add(
    tally: &mut Tally<u32>,
    layer: &Layer,
    data: &Data,
    corner: Cell,
    [width, height]: [usize; 2],
) -> io::Result<()> {
    let packed = decode(&layer.encoding, &data.0)?;
    let mut unpacked: Box<dyn Read> = match layer.compression.as_str() {
        _ if layer.encoding != "base64" => Box::new(&packed[..]),
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(io::Error::other)?),
        other => return Err(io::Error::other(format!("{} is no compression", quote(other)))),
    };
    let (mut bytes, mut row) = (vec![0; 4 * width], Vec::new());
    for y in (corner.y..).take(height) {
        unpacked.read_exact(&mut bytes)?;
        row.clear();
        row.extend(bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile) & UNFLIPPED));
        tally.add_row(Cell::new(corner.x, y), &row);
    }
    match unpacked.read(&mut [0])? {
        0 => Ok(()),
        _ => Err(io::Error::other("there are too many")),
    }
}

/// Four bytes for each tile, least first, which may yet be compressed.
fn decode(encoding: &str, text: &str) -> io::Result<Vec<u8>> {
    match encoding {
        "base64" => {
            let text: String = text.split_ascii_whitespace().collect();
            base64::prelude::BASE64_STANDARD.decode(text).map_err(io::Error::other)
        }
        "csv" | "" => {
            let mut bytes = Vec::new();
            for tile in text.split_terminator(',').map(str::trim) {
                let wrong = |_| io::Error::other(format!("{} is no tile's number", quote(tile)));
                bytes.extend(tile.parse::<u32>().map_err(wrong)?.to_le_bytes());
            }
            Ok(bytes)
        }
        other => Err(io::Error::other(format!("{} is no encoding", quote(other)))),
    }
}
