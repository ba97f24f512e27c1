//! Unpacking the tiles of a layer, a row at a time, and never more than the layer's size.

use std::io::{self, Read};

use base64::Engine;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use wanhua_grid::{Cell, Grid};

use super::model::{Data, Layer};
use crate::error::{FormatError, Result, quote};
use crate::level::{Area, Run, Tally, Workload};

/// The highest four bits of a tile's number say how it is flipped.
pub(super) const UNFLIPPED: u32 = u32::MAX >> 4;

/// The tiles of a whole layer, or of one chunk.
pub(super) struct Block<'a> {
    pub(super) area: Area,
    data: &'a Data,
}

/// No sum of two coordinates within this overflows.
pub(super) const FARTHEST: i32 = 1 << 29;

/// The cell at a point, unless it is past [`FARTHEST`].
pub(super) fn near_cell(point: [f64; 2]) -> Result<Cell> {
    match point.iter().find(|along| along.is_nan() || along.abs() > f64::from(FARTHEST)) {
        Some(far) => Err(FormatError::new(format!(
            "a layer, chunk or object at {far} is too far from 0; move it closer"
        ))),
        None => Ok(point.map(|along| along as i32).into()),
    }
}

/// The blocks of a layer on a map of this size, moved by `shift` cells.
pub(super) fn blocks(layer: &Layer, size: [usize; 2], shift: [f64; 2]) -> Result<Vec<Block<'_>>> {
    let size = [layer.width.unwrap_or(size[0]), layer.height.unwrap_or(size[1])];
    let whole = layer.data.iter().map(|data| (data, [0, 0], size));
    let chunks = layer.chunks.iter().map(|chunk| {
        (&chunk.data, [chunk.x, chunk.y], [chunk.width, chunk.height].map(usize::from))
    });
    let block = |(data, [x, y], [width, height]): (_, [i32; 2], [usize; 2])| {
        Grid::check_size(width, height)?;
        let corner = [f64::from(x) + layer.x + shift[0], f64::from(y) + layer.y + shift[1]];
        Ok(Block { area: Area { origin: near_cell(corner)?, width, height }, data })
    };
    whole.chain(chunks).map(block).collect()
}

/// Where each tile of a layer lies. Tile 0 is no tile.
pub(super) fn tally(
    layer: &Layer,
    blocks: &[Block],
    workload: &mut Workload,
) -> Result<Tally<u32>> {
    let mut tally = Tally::new();
    for block in blocks {
        let Area { origin, width, height } = block.area;
        let damaged = |error: io::Error| {
            let cause = match error.kind() {
                io::ErrorKind::UnexpectedEof => "there are too few".to_owned(),
                _ => error.to_string(),
            };
            FormatError::new(format!(
                "the {width} × {height} tiles of layer {} cannot be read ({cause}); \
                 save the map again from Tiled",
                quote(&layer.name)
            ))
        };
        workload.count(width * height)?;
        let mut unpacked = unpack(layer, block.data).map_err(damaged)?;
        // Runs count towards the limit only where they outnumber the bits that were stored.
        let mut uncounted = block.data.0.len().saturating_mul(8);
        let (mut bytes, mut row) = (vec![0; 4 * width], Vec::new());
        for y in (origin.y..).take(height) {
            unpacked.read_exact(&mut bytes).map_err(damaged)?;
            row.clear();
            row.extend(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid) & UNFLIPPED));
            let (runs, kinds) = (row.chunk_by(u32::eq).count(), tally.values.len());
            workload.count(size_of::<Run>() * runs.saturating_sub(uncounted))?;
            workload.hold(size_of::<Run>() * runs)?;
            uncounted = uncounted.saturating_sub(runs);
            tally.add_row(Cell::new(origin.x, y), &row);
            workload.add(NEW_TILE * (tally.values.len() - kinds))?;
        }
        if unpacked.read(&mut [0]).map_err(damaged)? > 0 {
            return Err(damaged(io::Error::other("there are too many")));
        }
    }
    Ok(tally)
}

/// The bytes that a tally takes for each different tile.
const NEW_TILE: usize = 128;

fn unpack(layer: &Layer, data: &Data) -> io::Result<Box<dyn Read>> {
    let packed = io::Cursor::new(decode(&layer.encoding, &data.0)?);
    Ok(match layer.compression.as_str() {
        _ if layer.encoding != "base64" => Box::new(packed),
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        other => return Err(io::Error::other(format!("{} is no compression", quote(other)))),
    })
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
