//! What `wanhua studio` says when it cannot start, and the replays of searches.

use std::net::TcpListener;

use crate::common::Scratch;

#[test]
fn a_port_in_use_and_a_missing_map_are_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    for (map, fault) in [("huanghua", "is in use"), ("lost.map", "lost.map")] {
        let run = Scratch::new().run(&format!("studio {map} --no-open --port {port}"));
        assert!(run.status == 2 && run.stderr.contains(fault), "{run:?}");
    }
}

#[test]
fn a_map_that_is_too_large_is_refused_before_its_tiles_are_read() {
    let map = r#"<map orientation="orthogonal" width="3000" height="3000" tilewidth="8"
        tileheight="8"><layer><data encoding="csv">damaged</data></layer></map>"#;
    let scratch = Scratch::new();
    scratch.write("a.tmx", map).run("studio a.tmx --no-open").assert_refused("2048 × 2048");
}

#[test]
fn a_replay_holds_its_searches_and_names_no_other_file() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("compare huanghua --algo bfs,navigator -o RUN.HTML").status, 0);
    let page = String::from_utf8(scratch.read("RUN.HTML")).unwrap();
    assert!(page.contains(r#""algo":"bfs""#) && page.contains(r#""algo":"navigator""#));
    assert!(!page.contains("src=") && !page.contains("://"));
}
