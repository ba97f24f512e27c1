//! Crowds and races through a session's messages, against the library's own answers.

use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use wanhua::crowd::{self, Crowd, Goal, Race, RaceOptions};
use wanhua::formats::Map;
use wanhua::session::Session;
use wanhua::{Cell, Grid, Moves};

/// The maps here have an origin of their own, so that a cell left in the grid's terms shows.
const ORIGIN: Cell = Cell::new(100, -50);

fn own(cell: impl Into<Cell>) -> Value {
    let cell = cell.into();
    json!([cell.x + ORIGIN.x, cell.y + ORIGIN.y])
}

fn session_on(mut map: Map) -> Session {
    map.frame.origin = ORIGIN;
    Session::new(map)
}

fn yard(width: usize, height: usize) -> Session {
    session_on(Grid::new(width, height, Moves::Four).unwrap().into())
}

fn ask(session: &mut Session, request: Value) -> Value {
    serde_json::to_value(session.reply(request.to_string().as_bytes())).unwrap()
}

fn refusal(session: &mut Session, request: Value) -> String {
    ask(session, request)["message"].as_str().expect("it is refused").to_owned()
}

#[test]
fn a_session_moves_its_crowd_as_the_library_does() {
    let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let session = &mut yard(7, 6);
    let mut twin = Crowd::new(session.world.navigator().grid()).unwrap();
    let (mut refused, mut arrivals) = (0, 0);
    for _ in 0..4000 {
        let [cell, other] =
            [(); 2].map(|()| Cell::new(random.random_range(0..7), random.random_range(0..6)));
        let agent = random.random_range(0..12);
        let (goal, spelled) = match random.random_range(0..6) {
            0 => (Goal::Steered, json!("steered")),
            1 => (Goal::Chase(agent), json!({"chase": agent})),
            2 | 3 => (Goal::Exit(other), json!({"exit": own(other)})),
            _ => (Goal::Stay(other), json!({"stay": own(other)})),
        };
        let (request, expected) = match random.random_range(0..9) {
            0 => (
                json!({"op": "crowd_join", "agents": [{"at": own(cell), "goal": spelled}]}),
                twin.join(cell, goal).map(drop),
            ),
            1 => (json!({"op": "crowd_leave", "agents": [agent, agent]}), twin.leave(agent)),
            2 => (
                json!({"op": "crowd_set_goal", "agents": [{"agent": agent / 2, "goal": spelled}]}),
                twin.set_goal(agent / 2, goal),
            ),
            3 => (
                json!({"op": "crowd_set_period", "agents": [agent], "period": 2}),
                twin.set_period(agent, 2),
            ),
            4 => (
                json!({"op": "crowd_steer", "agent": agent, "to": own(cell)}),
                twin.steer(agent, cell),
            ),
            5 => (json!({"op": "block", "cells": [own(cell)]}), twin.block([cell])),
            6 => {
                (json!({"op": "open", "cells": [own(cell), own(other)]}), twin.open([cell, other]))
            }
            _ => {
                let tick = twin.tick();
                let (moved, cells): (Vec<usize>, Vec<Value>) =
                    tick.moved.iter().map(|&(agent, cell)| (agent, own(cell))).unzip();
                let expected = json!({"status": "ok", "tick": twin.ticks(), "moved": moved, "cells": cells, "arrived": tick.arrived});
                assert_eq!(ask(session, json!({"op": "crowd_tick"})), expected);
                arrivals += tick.arrived.len();
                continue;
            }
        };
        let to_own = |cell: Cell| Cell::new(cell.x + ORIGIN.x, cell.y + ORIGIN.y);
        let message = expected.err().map(|error| error.with_cell(to_own).to_string());
        refused += usize::from(message.is_some());
        assert_eq!(ask(session, request)["message"], json!(message));
    }
    assert!(refused > 100 && arrivals > 50, "{refused} refusals, {arrivals} arrivals");
}

#[test]
fn a_refused_request_changes_nothing() {
    let session = &mut yard(5, 1);
    let idler = |x| json!({"at": own((x, 0)), "goal": "steered"});
    ask(session, json!({"op": "block", "cells": [own((4, 0))]}));
    ask(session, json!({"op": "crowd_join", "agents": [idler(0), idler(1)]}));
    let before = ask(session, json!({"op": "crowd_agents"}));
    let order = |agent, x| json!({"agent": agent, "goal": {"stay": own((x, 0))}});
    for (request, message) in [
        (
            json!({"op": "block", "cells": [own((2, 0)), own((1, 0))]}),
            "101,-50 cannot be blocked, as agent 1",
        ),
        (
            json!({"op": "crowd_join", "agents": [idler(2), idler(2)]}),
            "agents 2 and 3 have the same start",
        ),
        (
            json!({"op": "crowd_join", "agents": [idler(2), idler(4)]}),
            "agent 3, 104,-50, is in a wall",
        ),
        (
            json!({"op": "crowd_join", "agents": [idler(2), idler(9)]}),
            "entry 1 of `agents`: cell 109,-50",
        ),
        (
            json!({"op": "crowd_join", "agents": [idler(2), {"at": own((3, 0)), "goal": {"chase": 3}}]}),
            "no agent 3",
        ),
        (
            json!({"op": "crowd_join", "agents": [{"at": own((3, 0)), "goal": {"go": 3}}]}),
            "a goal must be",
        ),
        (json!({"op": "crowd_set_goal", "agents": [order(1, 3), order(0, 4)]}), "goal of agent 0"),
        (json!({"op": "crowd_leave", "agents": [0, 7]}), "no agent 7"),
        (json!({"op": "crowd_set_period", "agents": [0], "period": 0}), "nonzero"),
        (json!({"op": "crowd_tick", "ticks": 2}), "unknown field `ticks`"),
    ] {
        let refusal = refusal(session, request);
        assert!(refusal.contains(message), "{refusal}");
    }
    assert_eq!(ask(session, json!({"op": "crowd_agents"})), before);
    assert_eq!(ask(session, json!({"op": "crowd_tick"}))["moved"], json!([]));
    assert!(session.world.navigator().grid().is_free((2, 0)));
    let chaser = json!({"at": own((3, 0)), "goal": {"chase": 2}});
    let joined = ask(session, json!({"op": "crowd_join", "agents": [idler(2), chaser]}));
    assert_eq!(joined["agents"], json!([2, 3]));
    ask(session, json!({"op": "crowd_clear"}));
    assert_eq!(ask(session, json!({"op": "block", "cells": [own((1, 0))]}))["status"], "ok");
}

#[test]
fn plans_and_evasions_see_the_map_as_it_is_now() {
    let session = &mut yard(3, 2);
    let (left, middle, right) = (own((0, 0)), own((1, 0)), own((2, 0)));
    let agents = json!([{"from": left, "to": right}, {"from": right, "to": left}]);
    let plan = json!({"op": "crowd_plan", "agents": agents, "steps": 20_000});
    let patrols = json!([{"cells": [middle], "loops": false}]);
    let evade = json!({"op": "crowd_evade", "from": left, "to": right, "patrols": patrols});
    let found = ask(session, plan.clone());
    assert_eq!((&found["sum_of_costs"], &found["paths"][1][0]), (&json!(6), &right));
    assert_eq!(ask(session, evade.clone())["cells"][2], own((1, 1)));
    let hasty = json!({"op": "crowd_plan", "agents": agents, "steps": 0});
    assert_eq!(ask(session, hasty)["status"], "stopped");

    ask(session, json!({"op": "block", "cells": [own((1, 1))]}));
    assert_eq!(ask(session, plan)["status"], "unreachable");
    assert_eq!(ask(session, evade)["status"], "unreachable");
}

#[test]
fn a_session_runs_the_race_of_the_library() {
    let map = wanhua::builtin::huanghua();
    let gates: Vec<Cell> = crowd::gates(&map).into_iter().map(|gate| gate.1).collect();
    let options = RaceOptions { barriers: 2, fade: 9, seed: 3 };
    let mut twin = Race::new(&map.grid, &gates, map.goals[0], options).unwrap();
    let session = &mut session_on(map);
    assert!(refusal(session, json!({"op": "race_round"})).contains("race_start"));
    assert!(refusal(session, json!({"op": "race_start", "lanterns": 1u64 << 31})).contains("256"));
    ask(session, json!({"op": "race_start", "barriers": 2, "fade": 9, "seed": 3}));
    let edit = json!({"op": "open", "cells": [own((0, 0))]});
    assert!(refusal(session, edit.clone()).contains("race_stop"));
    assert!(
        refusal(session, json!({"op": "set_moves", "moves": "hex-odd-r"})).contains("race_stop")
    );
    assert_eq!(ask(session, json!({"op": "set_moves", "moves": "4"}))["status"], "ok");
    while !twin.is_over() {
        let (events, report) = (twin.play_round(), ask(session, json!({"op": "race_round"})));
        assert_eq!(report["events"].as_array().unwrap().len(), events.len());
        for (number, lantern) in twin.lanterns().iter().enumerate() {
            assert_eq!(report["lanterns"][number]["cell"], json!(lantern.cell.map(own)));
        }
    }
    assert_eq!(ask(session, json!({"op": "race_round"}))["round"], twin.rounds());
    assert_eq!(ask(session, edit)["status"], "ok");
}

#[test]
fn a_lantern_walks_towards_a_cell_round_a_barrier() {
    let session = &mut yard(4, 2);
    ask(
        session,
        json!({"op": "race_start", "from": [own((0, 0))], "to": own((3, 1)), "lanterns": 1, "barriers": 1}),
    );
    let mut play = |action: &Value| {
        let steer = json!({"op": "race_steer", "lantern": 0, "action": action});
        assert_eq!(ask(session, steer)["status"], "ok");
        ask(session, json!({"op": "race_round"}))["lanterns"][0]["cell"].take()
    };
    assert_eq!(play(&json!({"barrier": own((1, 0))})), own((0, 0)));
    for cell in [(0, 1), (1, 1), (2, 1), (2, 0), (2, 0)] {
        assert_eq!(play(&json!({"towards": own((2, 0))})), own(cell));
    }
    assert_eq!(play(&json!("wait")), own((2, 0)));
    assert_eq!(play(&json!({"step": own((3, 0))})), own((3, 0)));
    ask(session, json!({"op": "race_release", "lantern": 0}));
    assert_eq!(ask(session, json!({"op": "race_round"}))["over"], true);
}

#[test]
fn a_plan_takes_the_forbidden_kinds_of_the_default_prices_unless_it_has_its_own() {
    let mut grid = Grid::new(3, 2, Moves::Four).unwrap();
    grid.set_kinds([((1, 0), 1), ((1, 1), 2)]).unwrap();
    let session = &mut session_on(grid.into());
    let defaults = wanhua::Options::new().prices([(1, f64::INFINITY), (2, 5.0)]);
    session.world.set_defaults(defaults).unwrap();
    let agents = json!([{"from": own((0, 0)), "to": own((2, 0))}]);
    let plan = |prices| json!({"op": "crowd_plan", "agents": agents, "prices": prices});
    assert_eq!(ask(session, plan(json!(null)))["sum_of_costs"], 4);
    assert_eq!(ask(session, plan(json!({})))["sum_of_costs"], 2);
    for field in ["size", "speed", "moves"] {
        let request = json!({"op": "crowd_plan", "agents": agents, field: 8});
        assert!(refusal(session, request).contains(field));
    }
}

fn block(session: &mut Session, cells: &[(i32, i32)]) {
    let cells = Vec::from_iter(cells.iter().map(|&cell| own(cell)));
    assert_eq!(ask(session, json!({"op": "block", "cells": cells}))["status"], "ok");
}

#[test]
fn agents_make_room_only_where_they_could_walk() {
    // The empty row below the wall is nearer than the end of the queue, and out of reach.
    let session = &mut yard(6, 3);
    block(session, &Vec::from_iter((0..6).map(|x| (x, 1))));
    let standing = |x| json!({"at": own((x, 0)), "goal": {"stay": own((x, 0))}});
    ask(session, json!({"op": "crowd_join", "agents": Vec::from_iter((0..5).map(standing))}));
    assert_eq!(ask(session, json!({"op": "crowd_tick"}))["arrived"], json!([0, 1, 2, 3, 4]));
    let request = json!({"op": "crowd_make_room", "cells": [own((0, 0)), own((1, 0))]});
    assert_eq!(
        ask(session, request),
        json!({"status": "ok", "moved": [0], "cells": [own((5, 0))], "taken": [own((1, 0))]})
    );
    block(session, &[(0, 0)]);
    assert_eq!(ask(session, json!({"op": "crowd_tick"}))["arrived"], json!([]));
    let outside = json!({"op": "crowd_make_room", "cells": [own((1, 0)), own((6, 0))]});
    assert!(refusal(session, outside).contains("106,-50"));
}

#[test]
fn making_room_heeds_thin_walls_doors_and_steered_agents() {
    let session = &mut yard(5, 1);
    let agents = json!([
        {"at": own((1, 0)), "goal": {"stay": own((1, 0))}},
        {"at": own((2, 0)), "goal": {"stay": own((2, 0))}},
        {"at": own((4, 0)), "goal": "steered"},
    ]);
    ask(session, json!({"op": "crowd_join", "agents": agents}));
    ask(session, json!({"op": "block_between", "pairs": [[own((0, 0)), own((1, 0))]]}));
    ask(session, json!({"op": "block_when_clear", "cells": [own((2, 0))]}));
    let cells = json!([own((1, 0)), own((4, 0))]);
    assert_eq!(ask(session, json!({"op": "crowd_make_room", "cells": cells}))["taken"], cells);

    // The door shuts as soon as its own cell is cleared.
    let reply = ask(session, json!({"op": "crowd_make_room", "cells": [own((2, 0))]}));
    assert_eq!(reply["cells"], json!([own((3, 0))]));
    assert!(!session.world.grid().is_free((2, 0)));
}

#[test]
fn a_mixed_crowd_stays_sound_while_walls_are_drawn_through_it() {
    let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(2);
    let session = &mut yard(16, 12);
    ask(session, json!({"op": "crowd_clear", "moves": "8"}));
    let size = |agent: usize| 1 + i32::from(agent.is_multiple_of(5));
    let joiner = |agent: usize| {
        let (at, speed) =
            (own((agent as i32 % 8 * 2, agent as i32 / 8 * 2)), [1.0, 0.4][agent % 2]);
        json!({"at": at, "goal": {"stay": at}, "size": size(agent), "speed": speed})
    };
    ask(session, json!({"op": "crowd_join", "agents": Vec::from_iter((0..40).map(joiner))}));
    let (mut moved, mut arrived) = (0, 0);
    for round in 0..600 {
        let [wall, gap, goal] =
            [(); 3].map(|()| Cell::new(random.random_range(0..15), random.random_range(0..11)));
        let square = |corner: Cell| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|by| own(corner + by));
        let room = ask(session, json!({"op": "crowd_make_room", "cells": square(wall)}));
        moved += room["moved"].as_array().unwrap().len();
        let mut cells = square(wall).to_vec();
        cells.retain(|cell| !room["taken"].as_array().unwrap().contains(cell));
        cells.truncate(1 + round % 2);
        assert_eq!(ask(session, json!({"op": "block", "cells": cells}))["status"], "ok");
        ask(session, json!({"op": "open", "cells": square(gap)}));
        let order = json!([{"agent": round % 40, "goal": {"stay": own(goal)}}]);
        let sent = ask(session, json!({"op": "crowd_set_goal", "agents": order, "nearest": true}));
        assert_eq!(sent["status"], "ok", "{sent}");
        arrived += ask(session, json!({"op": "crowd_tick"}))["arrived"].as_array().unwrap().len();

        let mut covered = std::collections::BTreeSet::new();
        for (agent, at) in session.world.crowd_agents(wanhua::world::CrowdId::MAIN).unwrap() {
            for part in 0..size(agent).pow(2) {
                let cell = at + (part % 2 - ORIGIN.x, part / 2 - ORIGIN.y);
                assert!(session.world.grid().is_free(cell) && covered.insert(cell), "{cell}");
            }
        }
    }
    assert!(moved > 300 && arrived > 100, "{moved} moved, and {arrived} arrived");
}

#[test]
fn a_goal_that_is_walled_in_gives_way_to_the_nearest_cell_in_reach() {
    let session = &mut yard(9, 3);
    block(session, &[(4, 0), (4, 1), (4, 2)]);
    let agents = [(0, 0), (8, 1), (0, 2)].map(|at| json!({"at": own(at), "goal": "steered"}));
    ask(session, json!({"op": "crowd_join", "agents": agents}));
    let send = |goal: Value, nearest| {
        let orders = [0, 1, 2].map(|agent| json!({"agent": agent, "goal": goal}));
        json!({"op": "crowd_set_goal", "agents": orders, "nearest": nearest})
    };
    let wall = json!({"stay": own((4, 1))});
    assert!(refusal(session, send(wall.clone(), false)).contains("is in a wall"));
    assert_eq!(ask(session, send(wall, true))["goals"], json!([(3, 1), (5, 1), (3, 1)].map(own)));
    assert_eq!(ask(session, send(json!("steered"), true))["goals"], json!([null, null, null]));
    let beyond = send(json!({"exit": own((7, 0))}), true);
    assert_eq!(ask(session, beyond)["goals"], json!([(3, 0), (7, 0), (3, 0)].map(own)));
    (0..10).for_each(|_| drop(ask(session, json!({"op": "crowd_tick"}))));
    assert_eq!(ask(session, json!({"op": "crowd_agents"}))["agents"], json!([]));
    assert!(refusal(session, send(json!({"stay": own((0, 0))}), true)).contains("no agent 0"));
}
