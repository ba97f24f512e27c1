//! Who is on each cell, and when.

use std::collections::HashSet;

use crate::graph::{Graph, Node};

/// The end of a stay that never ends.
pub(crate) const FOREVER: u32 = u32::MAX / 2;

/// An agent is on `node` from tick `from` until its next stay begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stay {
    pub(crate) node: Node,
    pub(crate) from: u32,
}

/// An agent's stays, in order. The last is for ever.
pub(crate) type Route = Vec<Stay>;

/// The tick at which a route's last stay begins.
pub(crate) fn arrival(route: &[Stay]) -> u32 {
    route.last().map_or(0, |stay| stay.from)
}

/// A route's node at each tick, up to its arrival.
pub(crate) fn each_tick(route: &[Stay]) -> impl Iterator<Item = Node> {
    let waits = route.windows(2).map(|pair| (pair[0].node, (pair[1].from - pair[0].from) as usize));
    waits
        .flat_map(|(node, ticks)| std::iter::repeat_n(node, ticks))
        .chain(route.last().map(|stay| stay.node))
}

/// A cell is taken from tick `from` to tick `to`, both included.
#[derive(Clone, Copy)]
pub(crate) struct Booking {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) agent: u32,
    /// The directions of the neighbours for which it is then left, by a step or a link.
    pub(crate) exits: u8,
}

#[derive(Clone)]
pub(crate) struct Timetable {
    /// Each cell's, in order. The gaps between them are its safe intervals. A tile takes memory
    /// once it is booked, so that a short trip on a large map is quick.
    tiles: Vec<Option<Box<[Vec<Booking>; 64]>>>,
    /// The moves to a cell that is no neighbour: from where, to where, and the tick of arrival.
    jumps: HashSet<(Node, Node, u32)>,
}

impl Timetable {
    pub(crate) fn new(graph: &Graph) -> Timetable {
        Timetable { tiles: vec![None; graph.size() / 64], jumps: HashSet::new() }
    }

    #[inline(always)]
    pub(crate) fn of(&self, node: Node) -> &[Booking] {
        self.tiles[node as usize / 64].as_ref().map_or(&[], |tile| &tile[node as usize % 64])
    }

    #[inline(always)]
    fn of_mut(&mut self, node: Node) -> &mut Vec<Booking> {
        let empty = || Box::new([const { Vec::new() }; 64]);
        &mut self.tiles[node as usize / 64].get_or_insert_with(empty)[node as usize % 64]
    }

    pub(crate) fn occupant(&self, node: Node, tick: u32) -> Option<usize> {
        let bookings = self.of(node);
        let booking = bookings.get(bookings.partition_point(|booking| booking.to < tick))?;
        (booking.from <= tick).then_some(booking.agent as usize)
    }

    /// The first tick from which a cell is free for ever.
    pub(crate) fn free_from(&self, node: Node) -> u32 {
        self.of(node).last().map_or(0, |booking| booking.to + 1)
    }

    /// Whether a move from `from` to `to`, right as a booking of `to` ends, swaps with its agent.
    /// `back` is the bearing from `to` to `from`.
    #[inline(always)]
    pub(crate) fn is_swap(&self, from: Node, to: Node, back: u8, booking: &Booking) -> bool {
        booking.exits & back != 0 || back == 0 && self.jumps.contains(&(to, from, booking.to + 1))
    }

    /// Notes a move from a node, and returns the `exits` of the booking that it ends.
    pub(crate) fn leave(&mut self, graph: &Graph, node: Node, next: Stay) -> u8 {
        let bearing = graph.bearing(node, next.node);
        if bearing == 0 {
            self.jumps.insert((node, next.node, next.from));
        }
        bearing
    }

    /// Adds a booking that overlaps no other.
    pub(crate) fn book(&mut self, node: Node, booking: Booking) {
        let bookings = self.of_mut(node);
        bookings.insert(bookings.partition_point(|other| other.from < booking.from), booking);
    }

    /// Adds a booking that begins no earlier than any other of its cell, and may overlap them.
    pub(crate) fn append(&mut self, node: Node, booking: Booking) {
        let bookings = self.of_mut(node);
        match bookings.last_mut().filter(|last| last.to >= booking.from) {
            None => bookings.push(booking),
            Some(last) if last.to == booking.to => last.exits |= booking.exits,
            Some(last) if last.to < booking.to => *last = Booking { from: last.from, ..booking },
            Some(_) => {}
        }
    }

    pub(crate) fn add(&mut self, graph: &Graph, agent: usize, route: &[Stay]) {
        for (index, &Stay { node, from }) in route.iter().enumerate() {
            let leaving =
                route.get(index + 1).map(|&next| (next.from - 1, self.leave(graph, node, next)));
            let (to, exits) = leaving.unwrap_or((FOREVER, 0));
            self.book(node, Booking { from, to, agent: agent as u32, exits });
        }
    }

    /// Removes the bookings that begin with these stays.
    pub(crate) fn remove(&mut self, route: &[Stay]) {
        for stay in route {
            let bookings = self.of_mut(stay.node);
            bookings.remove(bookings.partition_point(|booking| booking.from < stay.from));
        }
        if !self.jumps.is_empty() {
            for pair in route.windows(2) {
                self.jumps.remove(&(pair[0].node, pair[1].node, pair[1].from));
            }
        }
    }
}
