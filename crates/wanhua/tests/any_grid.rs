//! What only a world adds to hexagons and rules on steps: its own coordinates, and stored states.

use wanhua::formats::{Frame, Map, Scale};
use wanhua::{Cell, Grid, Moves, Options, World};

const PLAIN: &Options = &Options::new();

#[test]
fn axial_coordinates_and_pixels_fit_the_neighbours_from_any_origin() {
    for moves in [Moves::HexOddR, Moves::HexEvenR, Moves::HexOddQ, Moves::HexEvenQ] {
        for (origin, in_pixels) in [((0, 0), false), ((-3, 5), false), ((4, -1), true)] {
            let frame = Frame { origin: origin.into(), scale: Scale::new(16.0, 16.0), in_pixels };
            let world = World::new(Map { frame, ..Grid::new(4, 4, moves).unwrap().into() });
            // The box round a regular hexagon whose neighbours are 30 pixels away.
            let mut size = [30.0, 60.0 / 3f64.sqrt()];
            size.rotate_left(moves.lattice().shifts_columns().into());
            for cell in world.grid().cells().map(|cell| world.to_own(cell)) {
                let (axial, pixel) =
                    (world.to_axial(cell).unwrap(), world.to_pixel(cell, size).unwrap());
                assert_eq!(
                    world.from_axial([axial.x, axial.y].map(f64::from)).unwrap(),
                    Some(cell)
                );
                assert_eq!(world.from_pixel(pixel, size).unwrap(), Some(cell));
                for next in world.neighbours(cell).unwrap() {
                    let (Cell { x, y }, [across, down]) =
                        (world.to_axial(next).unwrap(), world.to_pixel(next, size).unwrap());
                    let (q, r) = (x - axial.x, y - axial.y);
                    assert_eq!(q.abs() + r.abs() + (q + r).abs(), 2, "{moves} {cell} {next}");
                    assert!(((across - pixel[0]).hypot(down - pixel[1]) - 30.0).abs() < 1e-9);
                    assert_eq!(world.distance(cell, next, PLAIN).unwrap().cost, Some(1.0));
                }
            }
            for far in [f64::MAX, f64::MIN] {
                assert_eq!(world.from_pixel([far, -far], size).unwrap(), None);
                assert_eq!(world.from_axial([far, far]).unwrap(), None);
            }
            assert!(world.from_pixel([f64::NAN, 0.0], size).is_err());
            assert!(world.from_axial([f64::INFINITY, 0.0]).is_err());
        }
    }
}

/// The file was written when version 2 was new, and is never written again.
#[test]
fn a_state_of_version_2_opens_whole() {
    let stored = include_bytes!("version-2.snapshot");
    assert_eq!(stored[8..12], 2u32.to_le_bytes());
    let mut world = World::from_snapshot(stored).unwrap();
    assert_eq!((world.grid().moves(), world.indexes()[0].state), (Moves::HexOddR, "ready"));
    let rules = world.step_rules().map(|rule| (rule.from.x, rule.to.x, rule.is_blocked, rule.cost));
    let rules = Vec::from_iter(rules);
    assert_eq!(rules.len(), 4);
    for rule in [(1, 2, true, 0.0), (2, 1, true, 0.0), (4, 3, true, 0.0), (0, 1, false, 0.25)] {
        assert!(rules.contains(&rule), "{rule:?} is not among {rules:?}");
    }

    let route = world.route_named("orc").unwrap();
    assert_eq!(world.step_route(route).unwrap().position, Cell::new(1, 2));
    // Its next search shows that it still ends beside its goal, and pays for turns.
    world.block([(3, 2)]).unwrap();
    world.step_route(route).unwrap();
    let ahead = world.route_ahead(route).unwrap();
    assert!(world.neighbours((5, 2)).unwrap().contains(&ahead.waypoints().last().unwrap()));
    assert!(ahead.waypoints().len() <= 2);

    let mut search =
        |name: &str| world.advance_search(world.search_named(name).unwrap(), 999).unwrap();
    assert_eq!(search("turning").cost(), Some(2.5));
    assert_eq!(search("capped").limit(), Some(wanhua::search::Limit::Cost));
    assert_eq!(search("seeing").cost(), Some(1.0));
}
