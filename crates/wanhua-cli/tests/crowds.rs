//! The commands `crowd` and `race`.

use crate::common::Scratch;

/// A corridor with a side pocket, and a scenario of these starts and goals.
fn corridor(tasks: &[[i32; 4]]) -> Scratch {
    let line =
        |[x, y, to_x, to_y]: &[i32; 4]| format!("0\thall.map\t5\t2\t{x}\t{y}\t{to_x}\t{to_y}\t4\n");
    let scratch = Scratch::new();
    scratch.write("hall.map", "type octile\nheight 2\nwidth 5\nmap\n.....\n@@.@@\n");
    scratch
        .write("hall.scen", format!("version 1\n{}", tasks.iter().map(line).collect::<String>()));
    scratch
}

const HEAD_ON: [[i32; 4]; 2] = [[0, 0, 4, 0], [4, 0, 0, 0]];

#[test]
fn a_plan_is_written_and_passes_the_check() {
    let scratch = corridor(&HEAD_ON);
    for budget in ["--steps 20000", "--first", "--time 0.5 --threads 2"] {
        let plan = scratch
            .run(&format!("crowd hall.map hall.scen --agents 2 {budget} --plan plan.txt --json"))
            .object();
        assert!(
            plan["status"] == "found" && plan["lower_bound"] == 8 && plan["first_ms"].is_number()
        );
        assert!(scratch.read("plan.txt").starts_with(b"0:(0,0),(4,0),\n1:"));
        let verdict = scratch.run("crowd hall.map hall.scen --check plan.txt --json").object();
        assert_eq!(
            [&verdict["sum_of_costs"], &verdict["makespan"]],
            [&plan["sum_of_costs"], &plan["makespan"]]
        );
    }
}

#[test]
fn no_plan_is_status_1_and_writes_no_file() {
    let scratch = corridor(&HEAD_ON);
    let run = scratch.run("crowd hall.map hall.scen --agents 2 --steps 1 --plan plan.txt --json");
    assert!(
        run.status == 1
            && run.object()["status"] == "stopped"
            && !scratch.path("plan.txt").exists()
    );
}

#[test]
fn a_conflict_is_named_where_the_file_has_it() {
    let scratch = corridor(&HEAD_ON);
    let run = scratch
        .write("plan.txt", "0:(0,0),(4,0),\n1:(1,0),(5,0),\n")
        .run("crowd hall.map --check plan.txt");
    assert_eq!(run.stdout, "invalid: at tick 1, agent 1 on 5,0 is in a wall or outside the map\n");
    assert_eq!(run.status, 1);
}

#[test]
fn bad_input_is_refused_by_name() {
    let scratch = corridor(&[[0, 0, 4, 0], [1, 0, 4, 0]]);
    scratch.write("plan.txt", "0:(0,0),\n1:(1 0\n");
    for (arguments, words) in [
        ("hall.scen --agents 2", "agents 0 and 1 have the same goal"),
        ("hall.scen --agents 3", "no task for agent 2"),
        ("hall.scen --agents 1 --moves 8", "--moves 8 does not combine"),
        ("--check plan.txt --moves 8", "--moves 8 does not combine with the check"),
        ("hall.scen --agents 1 --time nan", "number of seconds"),
        ("hall.scen --agents 1 --time 1 --steps 5", "cannot be used with"),
        ("hall.scen --agents 1 --ticks 5", "cannot be used with"),
        ("--lifelong --agents 7 --ticks 1", "room for 6"),
        ("hall.scen --agents 1 -o run.png", "such as run.html"),
        ("--lifelong --agents 2 --ticks 99999999 -o run.html", "too many for a replay"),
        ("--check plan.txt", "plan.txt: line 2"),
    ] {
        scratch.run(&format!("crowd hall.map {arguments}")).assert_refused(words);
    }
}

#[test]
fn a_live_crowd_s_arrivals_agree_with_its_record() {
    let scratch = Scratch::new();
    let result = scratch.run("crowd huanghua --lifelong --agents 30 --ticks 400 --plan plan.txt --arrivals goals.csv --json").object();
    assert_eq!(scratch.run("crowd huanghua --check plan.txt").status, 0);
    let ticks = wanhua::crowd::plan_file::read(&scratch.read("plan.txt")).unwrap();
    let mut reached = 0;
    for line in String::from_utf8(scratch.read("goals.csv")).unwrap().lines() {
        let numbers: Vec<usize> = line.split(',').filter_map(|field| field.parse().ok()).collect();
        let goal = wanhua::Cell::new(numbers[1] as i32, numbers[2] as i32);
        let first_there = (numbers[3]..ticks.len()).find(|&tick| ticks[tick][numbers[0]] == goal);
        assert_eq!(first_there, numbers.get(4).copied(), "{line}");
        reached += u32::from(first_there.is_some());
    }
    assert!(ticks.len() == 401 && reached > 30);
    assert_eq!(result["goals_per_tick"], f64::from(reached) / 400.0);
}

#[test]
fn a_live_crowd_takes_diagonals_only_when_told() {
    let scratch = Scratch::new();
    scratch.write("yard.txt", "S....\n.#...\n...#.\n....G\n");
    // The most walls beside a diagonal step, if there is one.
    for (flag, most) in [("", None), ("--moves 8", Some(0)), ("--moves 8-cut", Some(1))] {
        let command = format!(
            "crowd yard.txt --lifelong --agents 4 --ticks 200 {flag} --plan plan.txt --json"
        );
        let result = scratch.run(&command).object();
        assert!(result["tick_max_ms"].as_f64().unwrap() >= result["tick_p99_ms"].as_f64().unwrap());
        let ticks = wanhua::crowd::plan_file::read(&scratch.read("plan.txt")).unwrap();
        let steps = ticks.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
        let walls =
            steps.filter(|(from, to)| from.x != to.x && from.y != to.y).map(|(from, to)| {
                let beside = [(from.x, to.y), (to.x, from.y)];
                beside.iter().filter(|cell| [(1, 1), (3, 2)].contains(cell)).count()
            });
        assert_eq!(walls.max(), most, "{flag}");
    }
}

#[test]
fn a_race_runs_to_its_end_on_any_map_with_ends() {
    let scratch = corridor(&[]);
    let events = scratch.run("race --barriers 2 --json").objects();
    assert_eq!(events.iter().filter(|event| event["event"] == "finished").count(), 4);
    let run = scratch.run("race hall.map --from 0,0 --from 2,1 --to 4,0");
    assert!(
        run.status == 0 && run.stdout.starts_with("1. lantern 1 (2,1), in round 3\n2. lantern 0"),
        "{run:?}"
    );
    scratch.run("race hall.map --from 0,1 --to 4,0").assert_refused("is in a wall");
    scratch.run("race hall.map").assert_refused("--from");
    scratch.run("race --play north").assert_refused("needs a terminal");
}

#[test]
fn a_replay_of_a_live_crowd_holds_diagonals_and_links() {
    let scratch = Scratch::new();
    scratch.write("yard.txt", "S....\n.....\n....G\n");
    scratch.run("convert yard.txt linked.wanhua --link 0,0:4,2");
    scratch.run("crowd linked.wanhua --lifelong --moves 8 --agents 3 --ticks 300 --plan plan.txt -o run.html");
    let page = String::from_utf8(scratch.read("run.html")).unwrap();
    let recording = serde_json::Deserializer::from_str(&page[page.find(r#"{"rows":"#).unwrap()..]);
    let recording: serde_json::Value = recording.into_iter().next().unwrap().unwrap();
    let (ticks, mut jumps) =
        (wanhua::crowd::plan_file::read(&scratch.read("plan.txt")).unwrap(), Vec::new());
    for (tick, pair) in ticks.windows(2).enumerate() {
        for (agent, letter) in recording["moves"][tick].as_str().unwrap().chars().enumerate() {
            let step = |has: &str| i32::from(has.contains(letter));
            let to = pair[0][agent] + (step("9E3") - step("7W1"), step("1S3") - step("7N9"));
            jumps.extend((to != pair[1][agent]).then_some([tick, agent, 14]));
        }
    }
    assert!(!jumps.is_empty() && recording["jumps"] == serde_json::json!(jumps), "{jumps:?}");
}

#[test]
fn a_replay_holds_every_move() {
    let scratch = corridor(&[[0, 0, 2, 1], [4, 0, 3, 0]]);
    assert_eq!(scratch.run("crowd hall.map hall.scen --agents 2 --first -o run.HTML").status, 0);
    let page = String::from_utf8(scratch.read("run.HTML")).unwrap();
    assert!(page.contains(r#""starts":[0,4],"moves":["EW","E.","S."],"goals":[7,3]"#));
    assert_eq!(scratch.run("race hall.map --from 0,0 --to 2,1 --lanterns 1 -o run.html").status, 0);
    let page = String::from_utf8(scratch.read("run.html")).unwrap();
    assert!(page.contains(r#"{"round":3,"over":true"#));
}

#[test]
fn plans_and_checks_keep_off_forbidden_kinds_and_refuse_finite_prices() {
    let scratch = corridor(&HEAD_ON);
    let plan = "crowd hall.map hall.scen --agents 2 --first";
    assert_eq!(scratch.run(&format!("{plan} --prices 1=wall --plan plan.txt")).status, 0);
    let run = scratch.run(&format!("{plan} --prices 0=wall"));
    assert!(run.status == 2 && run.stderr.contains("the ground is forbidden"), "{}", run.stderr);
    let checks = ["crowd hall.map hall.scen --check plan.txt", "crowd hall.map --check plan.txt"];
    for check in checks {
        assert_eq!(scratch.run(&format!("{check} --prices 1=wall")).status, 0);
        let run = scratch.run(&format!("{check} --prices 0=wall"));
        assert_eq!(run.stdout, "invalid: at tick 0, agent 0 on 0,0 is on the forbidden kind 0\n");
    }
    for command in checks.into_iter().chain([plan]) {
        let run = scratch.run(&format!("{command} --prices 1=2.5"));
        assert!(run.status == 2 && run.stderr.contains("a finite cost in `prices`"));
    }
}

#[test]
fn a_plan_on_hexagons_passes_the_check_on_hexagons_only() {
    let scratch = corridor(&[[0, 0, 2, 1]]);
    let plan = "crowd hall.map hall.scen --agents 1 --first --moves hex-even-r";
    assert_eq!(scratch.run(&format!("{plan} --plan plan.txt --json")).object()["makespan"], 2);
    assert_eq!(scratch.run("crowd hall.map --check plan.txt --moves hex-even-r").status, 0);
    assert_eq!(scratch.run("crowd hall.map --check plan.txt").status, 1);
}
