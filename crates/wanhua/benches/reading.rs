//! What loading a large map costs beyond the work that no reader can avoid: reading and decoding
//! the file's bytes, and building the grid. The target is a ratio under 2.
//!
//! `cargo bench -p wanhua --features readers,draw --bench reading [-- SIDE]`

use std::error::Error;
use std::hint::black_box;
use std::io::Cursor;
use std::path::Path;
use std::time::Instant;

use png::{BitDepth, ColorType};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua::formats::Map;
use wanhua::{Cell, Grid, Moves, files};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PASSES: usize = 5;

fn main() -> Result<()> {
    let side = std::env::args().skip(1).find_map(|argument| argument.parse().ok()).unwrap_or(4096);
    let folder = tempfile::tempdir()?;
    println!("{side} × {side} cells, best of {PASSES}, in ms\n");
    println!("| Map | File | Bytes | Grid | Load | Ratio |\n|---|---|--:|--:|--:|--:|");
    // Large blocks make the grid cheapest to build, and so are the hardest case for a reader.
    for (name, block) in [("noise", 1), ("blocks", 32)] {
        let free = scatter(side, block);
        let build = || Grid::from_fn(side, side, Moves::Eight, |cell| free[place(cell, side)]);
        let grid_ms = best_ms(|| Ok(build()?))?;
        let map = Map::from(build()?);
        for file in ["octile.map", "palette.png", "grey.png", "rgb.png", "rgba.png"] {
            let path = folder.path().join(file);
            match file {
                "grey.png" => save_png(&path, &free, side, ColorType::Grayscale)?,
                "rgb.png" => save_png(&path, &free, side, ColorType::Rgb)?,
                "rgba.png" => save_png(&path, &free, side, ColorType::Rgba)?,
                _ => drop(files::save(&path, &map)?),
            }
            let loaded = files::load(&path)?.grid;
            assert!(map.grid.cells().all(|cell| loaded.is_free(cell) == free[place(cell, side)]));
            let bytes_ms = best_ms(|| decode(&path))?;
            let load_ms = best_ms(|| Ok(files::load(&path)?))?;
            let ratio = load_ms / (bytes_ms + grid_ms);
            println!(
                "| {name} | {file} | {bytes_ms:.1} | {grid_ms:.1} | {load_ms:.1} | {ratio:.2} |"
            );
        }
    }
    Ok(())
}

fn place(cell: Cell, side: usize) -> usize {
    cell.y as usize * side + cell.x as usize
}

/// Square blocks, a quarter of which are walls.
fn scatter(side: usize, block: usize) -> Vec<bool> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let across = side.div_ceil(block);
    let blocks: Vec<bool> = (0..across * across).map(|_| random.random_ratio(3, 4)).collect();
    (0..side * side).map(|i| blocks[i / side / block * across + i % side / block]).collect()
}

fn save_png(path: &Path, free: &[bool], side: usize, colour: ColorType) -> Result<()> {
    let pixel = |&free| if free { [255; 4] } else { [0, 0, 0, 255] };
    let samples = free.iter().flat_map(|free| pixel(free).into_iter().take(colour.samples()));
    let mut encoder = png::Encoder::new(std::fs::File::create(path)?, side as u32, side as u32);
    encoder.set_color(colour);
    encoder.set_depth(BitDepth::Eight);
    Ok(encoder.write_header()?.write_image_data(&samples.collect::<Vec<u8>>())?)
}

/// A text's characters, or an image's samples as they are stored.
fn decode(path: &Path) -> Result<Vec<u8>> {
    if path.extension().is_some_and(|extension| extension == "map") {
        return Ok(std::fs::read_to_string(path)?.into_bytes());
    }
    let mut reader = png::Decoder::new(Cursor::new(std::fs::read(path)?)).read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("the image is too large")?];
    reader.next_frame(&mut samples)?;
    Ok(samples)
}

fn best_ms<T>(mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    (0..PASSES).try_fold(f64::INFINITY, |best, _| {
        let started = Instant::now();
        let _kept = black_box(work()?);
        Ok(best.min(started.elapsed().as_secs_f64() * 1e3))
    })
}
