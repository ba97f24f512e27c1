//! Noise, and the caves that smoothing makes of it.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::canvas::Canvas;
use crate::Cell;

const SMOOTHING_ROUNDS: usize = 5;

/// Leaves each cell a wall with this chance.
pub(super) fn scatter(
    canvas: &mut Canvas,
    random: &mut ChaCha8Rng,
    density: f64,
    progress: &mut impl FnMut(f64),
) {
    for y in 0..canvas.height {
        for x in 0..canvas.width {
            if !random.random_bool(density) {
                canvas.open(Cell::new(x, y));
            }
        }
        progress(f64::from(y) / f64::from(canvas.height));
    }
}

/// Lets each cell follow the majority of the nine around it, where all beyond the edge is wall.
pub(super) fn smooth(canvas: &mut Canvas) {
    let stride = canvas.words_per_row;
    for _ in 0..SMOOTHING_ROUNDS {
        let before = canvas.words.clone();
        let word = |row: usize, column: usize| {
            let inside = row < canvas.height as usize && column < stride;
            if inside { before[row * stride + column] } else { 0 }
        };
        for (index, cells) in canvas.words.iter_mut().enumerate() {
            let (row, column) = (index / stride, index % stride);
            let around = [row.wrapping_sub(1), row, row + 1].into_iter().flat_map(|row| {
                let (left, here) = (word(row, column.wrapping_sub(1)), word(row, column));
                [here << 1 | left >> 63, here, here >> 1 | word(row, column + 1) << 63]
            });
            *cells = five_or_more(around);
        }
    }
}

/// The bits that are set in at least five of the words.
fn five_or_more(words: impl Iterator<Item = u64>) -> u64 {
    let mut at_least = [u64::MAX, 0, 0, 0, 0, 0];
    for word in words {
        for count in (1..at_least.len()).rev() {
            at_least[count] |= at_least[count - 1] & word;
        }
    }
    at_least[5]
}
