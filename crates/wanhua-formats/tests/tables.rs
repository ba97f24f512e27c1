//! CSV and other tables.

use wanhua_formats::{FormatError, Map, Meaning, Rule};

use crate::common::{assert_refused, damaged, picture, plain, read, resaved, rules, walls};

fn table(text: &str, wall: &str) -> Result<Map, FormatError> {
    read("a.csv", text, &walls(wall))
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let table = "1,0,-1\n0,2.5,1\n";
    let others = [
        "1;0;-1\n0;2,5;1\n",
        "1\t0\t-1\n0\t2.5\t1\n",
        "1  0  -1\n0 2.5  1\n",
        "1,0,-1,\n0,2.5,1\n,,,\n",
        "\"1\", \"0\", \"-1\"\n-0,2.50,1.0\n",
        "Level 1,,\na,b,c\n1,0,-1\n0,2.5,1\n",
    ];
    for bytes in resaved(table).into_iter().chain(others.map(Vec::from)) {
        for name in ["a.csv", "a.txt"] {
            let shown = String::from_utf8_lossy(&bytes);
            assert_eq!(picture(read(name, &bytes, &walls("0,2.5"))), ".#./##.", "{shown:?}");
        }
    }
    assert_eq!(picture(read("a.csv", table, &rules([Rule::floor("-1..0")]))), "#../.##");
}

#[test]
fn a_table_is_never_guessed_at() {
    assert_refused(plain("a.csv", "0,1\n1,0\n"), &["--wall", "`0`, `1`"]);
    let with = |text| read("a.csv", text, &walls("0"));
    assert_refused(with("0,1\n1\n"), &["line 2", "1 values"]);
    assert_refused(with("0,,1\n"), &["line 1", "value 2 is empty"]);
    assert_refused(with("0,1\n1,NaN\n"), &["line 2", "`NaN`"]);
    assert_refused(with("0,1,2,3\n1,1,0,1\n"), &["line 1", "header"]);
    assert_refused(read("a.csv", "0,1\n", &walls("7")), &["`7`"]);
}

#[test]
fn digits_with_no_separator_are_never_one_column() {
    let options = rules([Rule::wall("1"), Rule::floor("0")]);
    for name in ["a.csv", "a.txt"] {
        assert_eq!(picture(read(name, "1111\n1001\n1111\n", &options)), "####/#..#/####");
        assert_eq!(picture(read(name, "#,S\n#,G\n", &rules([]))), "#S/#G");
    }
    for text in ["111,\n101,\n", "\"111\"\n\"101\"\n"] {
        assert_refused(read("a.csv", text, &options), &["line 1", "one number"]);
    }
}

#[test]
fn an_empty_value_is_never_a_cell_and_moves_none() {
    let with = |text| read("a.csv", text, &walls("1"));
    assert_eq!(picture(with("0,1,,\n1,0,,\n")), ".#/#.");
    assert_refused(with("0,1,\n1,0,0\n"), &["line 2", "3 values"]);
    for text in [",0,1\n,1,0\n", "\t0\t1\n1\t0\t\n"] {
        assert_refused(with(text), &["line 1", "value 1 is empty"]);
    }
}

#[test]
fn an_empty_row_moves_no_other() {
    for (text, line) in [
        ("0,0,0\n,,\n0,1,0\n", "line 2"),
        ("0\t0\r\n\r\n\t\r\n0\t1\r\n", "line 3"),
        ("0;0\r0;0\r\"\";\"\"\r0;1\r", "line 3"),
        ("0\n\"\"\n1\n", "line 2"),
    ] {
        assert_refused(table(text, "1"), &[line, "this row is empty"]);
    }
    assert_refused(table("0,0\n-,-\n0,1\n", "1"), &["line 2", "`-`"]);
    assert_eq!(picture(table(",,\n0,0,0\n0,1,0\n,,\n,,\n", "1")), ".../.#.");
}

#[test]
fn tileds_flipped_tiles_are_those_tiles() {
    for flags in 1..16_u32 {
        let flipped = 5 | flags << 28;
        for written in [flipped.to_string(), flipped.cast_signed().to_string()] {
            let text = format!("-1,5,-1\n-1,{written},-1\n-1,5,-1\n");
            assert_eq!(picture(table(&text, "5")), ".#./.#./.#.", "{written}");
        }
    }
    assert_eq!(picture(table("-1,-2147483648,0,3\n", "0")), ".##.");
    assert_refused(table("3,1073741824,0\n", "0"), &["1073741824", "tile 0 flipped"]);
    for number in ["-2147483648", "2147483647", "999999999", "-9999", "4294967301"] {
        assert_eq!(picture(table(&format!("-1,{number},0,5\n"), number)), ".#..");
    }
}

#[test]
fn cells_have_names_once_a_rule_names_one() {
    for bytes in resaved("-1,wall,-1\n-1,wall,-1\n") {
        assert_eq!(picture(read("a.csv", bytes, &walls("wall"))), ".#./.#.");
    }
    assert_eq!(picture(table("wall,wall,wall\ngrass,-1,Wall\n", "wall")), "###/..#");
    assert_eq!(picture(table("grass;wall\nwall;\"a;b\"\n", "wall")), ".#/#.");
    assert_eq!(picture(table("```\n-1,wall\na;b,-1\n```\n", "wall")), ".#/..");
    assert_eq!(picture(table(",a,b\n0,True,False\n1,False,False\n", "True")), "#./..");
    assert_refused(table("0,1\nO,1\n", "1"), &["line 2", "`O`", "--wall"]);
    assert_refused(plain("a.csv", "-1,wall\n"), &["`wall`", "--wall"]);
    for text in ["sky,sky,sky\n-1,wall,-1\n", "sun,sky,moon\n-1,wall,-1\n"] {
        assert_refused(table(text, "wall"), &["line 1", "a header or cells"]);
        let options = rules([Rule::wall("wall"), Rule::floor("sky")]);
        assert_eq!(picture(read("a.csv", text, &options)), ".../.#.");
    }
    assert_refused(table("sky,sky\nsun,bird\n-1,5\n", "5"), &["line 1", "a header or cells"]);
    assert_refused(table("sky 2 2\n-1 5 2\n", "5"), &["line 1", "`sky`"]);
}

#[test]
fn a_header_and_row_labels_are_no_cells() {
    let texts = [
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,1,0\n\"3\",0,0,0\n",
        ",0,1,2\n0,0,1,0\n1,0,1,0\n2,0,0,0\n",
        "\t0\t1\t2\n0\t0.0\t1.0\t0.0\n1\t0.0\t1.0\t0.0\n2\t0.0\t0.0\t0.0\n",
        ";4;5;6\n7;0;1;0\n9;0;1;0\n8;0;0;0\n",
        "y\\x,0,1,2\n0,0,1,0\n1,0,1,0\n2,0,0,0\n",
        ",1,2,3\nA,0,1,0\nB,0,1,0\nC,0,0,0\n",
        "row,a,b,c\nnorth,0,1,0\nmiddle,0,1,0\nsouth,0,0,0\n",
        "\"a, left\",\"b\nmiddle\",c\n0,1,0\n0,1,0\n0,0,0\n",
    ];
    for text in texts {
        for bytes in resaved(text) {
            let map = read("a.csv", &bytes, &walls("1"));
            assert_eq!(picture(map), ".#./.#./...", "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
    let costs = rules([Rule::new("value", Meaning::Cost(None))]);
    let map = read("a.csv", "a,b\n4,7\n", &costs).unwrap();
    assert_eq!((map.grid.height(), map.grid.cost((1, 0))), (1, Ok(7.0)));
}

#[test]
fn numbers_that_could_be_labels_are_asked_about() {
    for (text, remedy) in [("0,1,2\n0,1,0\n", "pass 2"), ("1,2,3,4,5\n5,4,1,1,2\n", "corner")] {
        assert_refused(table(text, "1"), &["line 1", "counts the columns", remedy]);
    }
    for text in ["0,0,1\n1,0,1\n2,0,0\n", "y,a,b\n1,0,1\n2,0,1\n3,0,0\n", "V1 V2\n1 0 1\n2 0 0\n"] {
        assert_refused(table(text, "1"), &["counts the rows"]);
    }
    assert_eq!(picture(table("0,1,2\n0,1,0\n", "2")), "..#/...");
    assert_eq!(picture(table("0,1,2\n2,1,0\n", "1")), ".#./.#.");
    assert_eq!(picture(table(",0,1,2\n0,0,1,2\n1,0,1,0\n", "1")), ".#./.#.");
}

#[test]
fn a_named_column_that_could_be_labels_is_asked_about() {
    for (name, rest, map) in [
        ("y", ",a,b,c\n10,1,1,1\n20,0,0,1\n30,1,1,1\n", ".../##./..."),
        ("y", ",a,b,c\n0,1,1,1\n1,0,0,1\n", ".../##."),
        ("depth", ",a,b\n0.3,1,1\n0.2,0,1\n0.1,1,1\n", "../#./.."),
    ] {
        let refused = table(&format!("{name}{rest}"), "0");
        assert_refused(refused, &["line 1", "counts the rows", &format!("delete `{name}`")]);
        assert_eq!(picture(table(rest, "0")), map);
    }
    assert_eq!(picture(table("a,b\n0,1\n1,0\n", "0")), "#./.#");
    assert_eq!(picture(table("y,z\n1,1\n1,0\n1,1\n", "0")), "../.#/..");
    assert_eq!(picture(table("a,b\n1,1\n2,0\n5,1\n", "0")), "../.#/..");
}

#[test]
fn pandas_default_header_is_asked_about() {
    let cells = "1,3,1,1\n0,0,0,1\n1,1,1,1\n";
    assert_refused(table(&format!("0,1,2,3\n{cells}"), "0"), &["line 1", "header=False", "corner"]);
    assert_eq!(picture(table(cells, "0")), "..../###./....");
    assert_eq!(picture(table(",0,1,2,3\n0,0,1,2,3\n1,1,3,1,1\n", "0")), "#.../....");
}

#[test]
fn numpys_text_is_a_table_under_any_name() {
    let (zero, one) = ("0.000000000000000000e+00", "1.000000000000000000e+00");
    let text = format!("{zero} {one}\n{zero} {zero}\n");
    for text in [format!("# 2\n{text}# seed: 5\n"), format!("Level 2 of 9\n{text}"), text] {
        for name in ["a.txt", "a.csv", "a"] {
            assert_eq!(picture(read(name, &text, &walls("1"))), ".#/..");
        }
    }
    assert_eq!(picture(read("a.txt", "1e+00 inf\n", &walls("inf"))), ".#");
}

#[test]
fn a_sign_that_may_mark_thousands_is_refused() {
    assert_refused(table("1\t1,000\n", "1"), &["`1,000`"]);
    assert_refused(table("2,5;1.200\n", "1"), &["`1.200`"]);
    for text in ["1;1.000\n", "2,5;1.000\n", "-1;1.000\n", "1\t1.000\n", "2,5\t1.000\n"] {
        assert_refused(table(text, "1"), &["value 2 is `1.000`", "write `1000` or `1`"]);
    }
    // A top row of such numbers is no header.
    for text in ["1.000;2.500\n1;4", "1.000;2.500\n1;3,5", "1,000\t2,500\n1\t4"] {
        assert_refused(table(text, "1"), &["line 1", "value 1", "`1000`"]);
    }
    assert_refused(table("1,000,000\t2,000,000\n1\t4", "1"), &["line 1", "`1,000,000`"]);
    for gap in [" ", "\u{a0}", "\u{202f}", "'"] {
        assert_refused(table(&format!("1{gap}200;2{gap}500\n1;1"), "1"), &["line 1", "200`"]);
    }
    assert_refused(table("Level 1\n\n1;2\n\n3;1.200", "1"), &["line 5", "`1200` or `1.2`"]);
    for first in ["1.414", "1234.500", ".500", "-0.500", "2.0e0"] {
        assert_eq!(picture(table(&format!("{first};1\n"), "1")), ".#", "{first}");
    }
    // Labels are not cells, so they need no decimals.
    assert_eq!(picture(table(";0;1\n0;2.500;1.000\n1;1.000;3.000\n", "1")), ".#/#.");
    assert_eq!(picture(table("2.000;1.000\n", "1")), ".#");
    assert_eq!(picture(table("2.5;1.000\n", "1")), ".#");
    assert_eq!(picture(table("2;1,000\n", "1")), ".#");
    assert_eq!(picture(table("\"0,125\",\"1,5\"\n", "1.5")), ".#");
}

#[test]
fn a_table_past_the_limits_is_refused() {
    for text in
        ["0,".repeat(16_385), "0,".repeat(3 << 20), "0,0\n".repeat(16_385), "0,0\n".repeat(40_000)]
    {
        assert_refused(table(&text, "1"), &["16384"]);
    }
}

#[test]
fn damage_never_panics_and_never_adds_a_cell() {
    let text = "é\n,0,1\n0,\"wall\",-1\n1,0,wall\n# the end\n";
    for bytes in damaged(text.as_bytes()) {
        let map = read("a.csv", &bytes, &walls("wall"));
        assert!(map.map_or(0, |map| map.grid.cells().count()) <= 9);
    }
}
