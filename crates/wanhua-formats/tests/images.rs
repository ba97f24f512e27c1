//! PNG, PBM, PGM and PPM images.

use png::{BitDepth, ColorType};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wanhua_formats::{Format, Map, ReadOptions, Rule};
use wanhua_grid::{Cell, Grid, Moves};

use crate::common::{assert_refused, damaged, picture, plain, read, rules, walls};

/// A PNG whose pixels have these samples. A palette runs from white down to black.
fn png(width: usize, colour: ColorType, depth: BitDepth, samples: &[u16]) -> Vec<u8> {
    let (bits, mut bytes) = (depth as usize, Vec::new());
    let rows = samples.chunks(width * colour.samples());
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, rows.len() as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        let last = (1 << bits) - 1;
        let palette = (0..=last).flat_map(|index| [(255 - index * 255 / last) as u8; 3]);
        encoder.set_palette(palette.collect::<Vec<u8>>());
    }
    let pack = |row: &[u16]| -> Vec<u8> {
        let row: Vec<u16> =
            row.iter().flat_map(|s| (0..bits).rev().map(move |b| s >> b & 1)).collect();
        row.chunks(8)
            .map(|bits| bits.iter().zip(0..).map(|(&b, i)| (b as u8) << (7 - i)).sum())
            .collect()
    };
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&rows.flat_map(pack).collect::<Vec<_>>())
        .unwrap();
    bytes
}

fn rgb(width: usize, pixels: &[[u16; 3]]) -> Vec<u8> {
    png(width, ColorType::Rgb, BitDepth::Eight, pixels.as_flattened())
}

fn free_cells(map: &Map) -> Vec<bool> {
    map.grid.cells().map(|cell| map.grid.is_free(cell)).collect()
}

#[test]
fn every_sort_of_png_gives_the_same_walls() {
    use {BitDepth::*, ColorType::*};
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let sorts = [
        (Grayscale, &[One, Two, Four, Eight, Sixteen][..]),
        (Indexed, &[One, Two, Four, Eight]),
        (GrayscaleAlpha, &[Eight, Sixteen]),
        (Rgb, &[Eight, Sixteen]),
        (Rgba, &[Eight, Sixteen]),
    ];
    for (colour, depths) in sorts {
        for (&depth, width) in
            depths.iter().flat_map(|depth| (1..20).map(move |width| (depth, width)))
        {
            let free: Vec<bool> = (0..width * 3).map(|_| random.random()).collect();
            let full = u16::MAX >> (16 - depth as u8);
            let samples = free.iter().flat_map(|&free| match (colour, free) {
                (Indexed, _) => vec![if free { 0 } else { full }],
                // Clear black is floor.
                (GrayscaleAlpha, _) => vec![0, if free { 0 } else { full }],
                (Rgba, _) => vec![0, 0, 0, if free { 0 } else { full }],
                _ => vec![if free { full } else { 0 }; colour.samples()],
            });
            let bytes = png(width, colour, depth, &samples.collect::<Vec<_>>());
            assert_eq!(free_cells(&plain("a.png", bytes).unwrap()), free, "{colour:?} {depth:?}");
        }
    }
}

#[test]
fn written_maps_read_back_with_their_ends() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..100 {
        let (width, height) = (random.random_range(3..20), random.random_range(1..9));
        let is_free = |cell: Cell| (cell.y == 0 && cell.x < 3) || random.random();
        let grid = Grid::from_fn(width, height, Moves::Eight, is_free).unwrap();
        let goals = vec![Cell::new(0, 0), Cell::new(1, 0)];
        let map = Map { start: Some(Cell::new(2, 0)), goals, ..Map::from(grid) };
        for format in [Format::Png, Format::Text] {
            let again = plain("a", wanhua_formats::write(&map, format));
            assert_eq!(picture(again), picture(Ok(map.clone())));
            assert_eq!(format.losses(&map), []);
        }
    }
}

#[test]
fn grey_areas_are_asked_about_and_grey_edges_are_not() {
    let areas = "P2 4 1 255 0 205 205 254";
    assert_refused(plain("a", areas), &["#cdcdcd", "--threshold 206"]);
    let at = |threshold| ReadOptions { threshold: Some(threshold), ..ReadOptions::default() };
    assert_eq!(picture(read("a", areas, &at(206))), "###.");
    assert_eq!(picture(read("a", areas, &at(205))), "#...");
    assert_eq!(picture(read("a", areas, &walls("#CDCDCD"))), "###.");
    assert_eq!(picture(read("a", areas, &walls("200..210"))), "###.");

    let edges = format!("P2 100 1 255 10 100 160 {}", "250 ".repeat(97));
    assert_eq!(plain("a", edges).unwrap().grid.free_count(), 98);
}

#[test]
fn colours_mark_ends_unless_they_are_ground() {
    let (red, yellow, blue) = ([255, 0, 0], [255, 255, 0], [0, 0, 255]);
    let image = rgb(4, &[yellow, [255; 3], blue, red]);
    assert_eq!(picture(plain("a", &image)), "S.#G");
    let options = rules([Rule::wall("#ff0000"), Rule::floor("#0000ff")]);
    assert_eq!(picture(read("a", &image, &options)), "S..#");
    assert_refused(plain("a", rgb(20, &[red; 20])), &["#ff0000"]);
}

#[test]
fn pgm_headers_hold_comments_and_any_white() {
    assert_eq!(picture(plain("a", b"P5\n# by a robot\n3 #wide\n1\n255\n\n\xff\x20")), "#.#");
    assert_eq!(picture(plain("a", b"P5 2 1 65535\n\x00\xff\xff\x00")), "#.");
    assert_eq!(picture(plain("a", b"P5 2 1 1\n\x01\x00")), ".#");
    assert_eq!(picture(plain("a", "P2\r\n2 2\r\n15\r\n0 15\r\n15 0\r\n")), "#./.#");
}

#[test]
fn bad_images_are_refused_before_they_are_unpacked() {
    assert_refused(plain("a", b"P5 2 2 255\n\0\0\0"), &["there are 3", "truncated"]);
    assert_refused(plain("a", "P2 1 1 255 0 0"), &["there are more"]);
    assert_refused(plain("a", "P5 99999 99999 255\n"), &["16384"]);
    assert_refused(plain("a", "P5 2 2 0\n"), &["header"]);
    let wide = png(16_385, ColorType::Grayscale, BitDepth::One, &[0; 16_385]);
    assert_refused(plain("a", &wide[..45]), &["16384"]);
    assert_refused(plain("a", b"\xff\xd8\xff\xe0"), &["JPEG"]);

    let image = rgb(2, &[[0; 3], [255; 3]]);
    assert_refused(plain("a", &image[..45]), &["truncated"]);
    for map in damaged(&image).filter_map(|bytes| plain("a", bytes).ok()) {
        assert_eq!(free_cells(&map), [false, true]);
    }
}

#[test]
fn goals_that_are_too_many_to_mark_are_left_out_of_a_png() {
    let map = plain("a", format!("S#{}", "G".repeat(17))).unwrap();
    assert_eq!(Format::Png.losses(&map), [wanhua_formats::Loss::Ends]);
    let again = plain("a", wanhua_formats::write(&map, Format::Png));
    assert_eq!(picture(again), format!("S#{}", ".".repeat(17)));
}

#[test]
fn pixels_of_one_shade_keep_their_own_colours() {
    let (red, grey, white) = ([255, 0, 0], [76; 3], [255; 3]);
    let options = ReadOptions { threshold: Some(128), ..ReadOptions::default() };
    assert_eq!(picture(read("a", rgb(5, &[red, grey, grey, grey, white]), &options)), "G###.");
    assert_eq!(picture(read("a", rgb(4, &[grey, red, grey, white]), &options)), "#G#.");
    let reds = rgb(3, &[red, [200, 0, 0], white]);
    assert_eq!(plain("a", &reds).unwrap().goals.len(), 2);
    assert_eq!(read("a", &reds, &walls("#c80000")).unwrap().goals, [Cell::new(0, 0)]);
    assert_eq!(read("a", &reds, &walls("#ff0000")).unwrap().goals, [Cell::new(1, 0)]);
}

#[test]
fn bitmaps_and_pixmaps_are_images() {
    let images: [&[u8]; 7] = [
        b"P1\n2 2\n0 1\n0 0\n",
        b"P1# packed\n2 2\n0100",
        b"\xef\xbb\xbf\r\nP1\r\n2 2\r\n01\r\n00\r\n",
        b"P4 2 2\n\x7f\x20",
        b"P3 2 2 9  9 9 9  0 0 0  9 9 9  9 9 9",
        b"P6 2 2 255\n\xff\xff\xff\0\0\0\xff\xff\xff\xff\xff\xff",
        b"P6 2 2 1\n\x01\x01\x01\0\0\0\x01\x01\x01\x01\x01\x01",
    ];
    for image in images {
        assert_eq!(picture(plain("a", image)), ".#/..", "{image:?}");
        for map in damaged(image).filter_map(|bytes| plain("a", bytes).ok()) {
            assert!(map.grid.cells().count() <= 18);
        }
    }
    assert_eq!(picture(plain("a", b"P4 9 1\n\x80\x80")), "#.......#");
    assert_eq!(picture(plain("a", "P3 2 1 255 0 255 0 255 0 0")), "SG");
    assert_refused(read("a.pbm", images[0], &walls("1")), &["nothing here is called `1`"]);
    assert_refused(plain("a", "P1 2 1 0 2"), &["value 2", "0 to 1"]);
    assert_refused(plain("a", "P3 2 1 9 0 0 0 9"), &["there are 1"]);
    assert_eq!(picture(plain("a", "P1 maze\n\nS.#\n..G\n")), "S.#/..G");
}
