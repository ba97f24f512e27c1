//! A crowd that is written as bytes and read back goes on as the original does.

use rand::RngExt;

use crate::common::game::Game;
use crate::common::*;

#[test]
fn a_crowd_that_is_read_back_stays_in_step() {
    let mut moves = 0;
    for seed in 0..40 {
        let random = &mut random(seed);
        let mut game = Game::random(random, if seed == 0 { 150 } else { 14 });
        // Searches and surveys then take several ticks.
        game.crowd.set_tick_steps((seed % 2 == 0).then_some(300));
        let mut twin = game.clone();
        for _ in 0..200 {
            let outcome = game.change(&mut random.clone());
            assert_eq!(twin.change(random), outcome);
            if random.random_ratio(1, 4) {
                let bytes = borsh::to_vec(&(&twin.map, &twin.crowd)).unwrap();
                assert!(bytes == borsh::to_vec(&(&game.map, &game.crowd)).unwrap());
                (twin.map, twin.crowd) = borsh::from_slice(&bytes).unwrap();
            }
            let tick = game.tick();
            assert_eq!(twin.tick(), tick);
            moves += tick.moved.len();
        }
    }
    assert!(moves > 3000, "{moves}");
}
