//! Pictures show the search, and keep to their size.

use wanhua::draw::{Picture, Screen};
use wanhua::generate::{Layout, Recipe, far_ends};
use wanhua::search::Budget;
use wanhua::{Cell, Grid, Moves, Navigator, Path, Query, Searcher, SlicedSearch, Strategy};

/// `S#G` over `...` over `##.`.
fn hook() -> (Grid, Query, Path) {
    let walls = [(1, 0), (0, 2), (1, 2)].map(Cell::from);
    let grid = Grid::from_fn(3, 3, Moves::Four, |cell| !walls.contains(&cell)).unwrap();
    searched(grid, (Cell::new(0, 0), Cell::new(2, 0)))
}

fn noise(width: usize, height: usize) -> (Grid, Query, Path) {
    let recipe = Recipe { layout: Layout::Noise { density: 0.2 }, width, height, seed: 1 };
    let grid = recipe.generate(Moves::Eight).unwrap();
    let ends = far_ends(&grid).unwrap();
    searched(grid, ends)
}

fn searched(grid: Grid, (from, to): (Cell, Cell)) -> (Grid, Query, Path) {
    let query = Query::new(from, to).algorithm(Strategy::Astar);
    let path = Searcher::new().find(&grid, &query).unwrap();
    (grid, query, path)
}

/// The width, the height and the pixels.
fn decode(bytes: Vec<u8>) -> (usize, usize, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width as usize, frame.height as usize, pixels)
}

#[test]
fn a_sliced_search_is_drawn_as_far_as_it_has_gone() {
    let (grid, query, _) = noise(60, 60);
    let draw = |query: &Query, path: &Path| {
        let mut picture = Picture::new(&grid, 1);
        picture.add(query, path).unwrap();
        picture.svg()
    };
    let (navigator, mut search) = (Navigator::new(grid.clone()), SlicedSearch::new(query.clone()));
    let pictures = [20, 40].map(|steps| {
        let capped = query.clone().budget(Budget::steps(steps));
        let picture = draw(&query, &search.advance(&navigator, 20).unwrap());
        assert!(picture == draw(&capped, &navigator.find(&capped).unwrap()), "{steps}");
        picture
    });
    assert!(pictures[0].len() < pictures[1].len());
}

#[test]
fn the_way_can_be_read_without_colour() {
    let (grid, query, path) = hook();
    let draw = |columns| Screen { columns, rows: 24, colour: false }.draw(&grid, &query, &path);
    assert_eq!(draw(3), "S█G\n•••\n██\n");
    assert_eq!(draw(80), "S ██G\n• • •\n████\n");
}

#[test]
fn with_colour_a_line_holds_two_rows() {
    let (grid, query, path) = hook();
    let drawing = Screen { columns: 3, rows: 24, colour: true }.draw(&grid, &query, &path);
    let [first, last] = drawing.lines().collect::<Vec<_>>()[..] else { panic!("{drawing}") };
    assert!(first.starts_with("\x1b[38;5;35m\x1b[48;5;203m▀"), "the start over the way");
    assert_eq!(last, "\x1b[38;5;239m▀▀\x1b[38;5;255m▀\x1b[0m", "an odd row has no background");
}

#[test]
fn any_map_fits_the_screen() {
    for (width, height) in [(1, 1), (81, 7), (3, 2000), (2000, 1), (333, 333)] {
        let (grid, query, path) = noise(width, height);
        for (columns, colour) in [(1, true), (40, false), (80, true), (81, false)] {
            let drawing = Screen { columns, rows: 24, colour }.draw(&grid, &query, &path);
            let shown = |line: &str| line.chars().filter(|&c| !colour || c == '▀').count();
            assert!(drawing.lines().all(|line| shown(line) <= columns), "{grid:?}");
            assert!(drawing.lines().count() <= 24, "{grid:?}");
        }
    }
}

#[test]
fn a_picture_shows_walls_tree_and_way_where_they_are() {
    let (grid, query, path) = hook();
    let mut picture = Picture::new(&grid, 1);
    picture.add(&query, &path).unwrap();
    let (width, _, pixels) = decode(picture.png());
    let middle = |x: usize, y: usize| &pixels[4 * ((88 + 32 * y) * width + 40 + 32 * x)..][..3];
    assert_eq!(middle(1, 0), [0xa5, 0xa2, 0x9e], "a wall");
    assert_eq!(middle(1, 1), [0xe0, 0x2f, 0x3c], "the way");
    assert!(middle(2, 2)[2] < 0x80, "the far end of the tree is yellow");
    let svg = picture.svg();
    assert!(svg.contains(r#"d="M40 88L40 120L104 120L104 88""#) && svg.contains(">astar<"));
}

#[test]
fn a_large_map_gives_a_picture_of_bounded_size() {
    let (grid, query, path) = noise(5000, 300);
    let mut picture = Picture::new(&grid, 1);
    picture.add(&query, &path).unwrap();
    let (width, height, _) = decode(picture.png());
    assert!(width < 1100 && height < 200, "{width} × {height}");
    assert!(picture.svg().len() < 500_000);
}

#[test]
fn panels_share_one_drawing_of_the_walls() {
    let (grid, query, path) = noise(300, 300);
    let size = |panels| {
        let mut picture = Picture::new(&grid, 6);
        let query = query.clone().algorithm(wanhua::Algorithm::Navigator);
        (0..panels).for_each(|_| picture.add(&query, &path).unwrap());
        picture.svg().len()
    };
    assert!(size(1) < size(6) && size(6) < 2 * size(1));
}

#[test]
fn an_answer_from_the_index_shows_no_explored_cells() {
    let mut navigator = wanhua::Navigator::new(wanhua::builtin::huanghua().grid);
    let query = Query::new((29, 0), (29, 44));
    for has_legend in [true, false] {
        let mut picture = Picture::new(navigator.grid(), 1);
        picture.add(&query, &navigator.find(&query).unwrap()).unwrap();
        assert_eq!(picture.svg().contains("distance 0"), has_legend);
        navigator.prepare();
    }
}
