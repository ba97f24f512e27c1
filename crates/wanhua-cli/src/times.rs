//! How long each of many like calls took.

use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Times(Vec<Duration>);

impl Times {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let clock = Instant::now();
        let result = std::hint::black_box(work());
        self.0.push(clock.elapsed());
        result
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn sum(&self) -> Duration {
        self.0.iter().sum()
    }

    /// The least time that so many in a hundred do not exceed; zero if there are none.
    pub fn percentile(&mut self, percent: usize) -> Duration {
        self.0.sort_unstable();
        let rank = (self.0.len() * percent).div_ceil(100);
        rank.checked_sub(1).map_or(Duration::ZERO, |index| self.0[index])
    }
}

#[test]
fn percentiles_go_by_nearest_rank() {
    let mut times = Times((1..=200).rev().map(Duration::from_secs).collect());
    assert_eq!([50, 99, 100].map(|percent| times.percentile(percent).as_secs()), [100, 198, 200]);
    assert_eq!(Times::default().percentile(50), Duration::ZERO);
}
