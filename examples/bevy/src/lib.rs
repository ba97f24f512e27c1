//! The rules of the game. They need only Bevy's app and ECS, so they also run in a test or on a
//! server.
//!
//! Wanhua's [`Crowd`] owns every position. Each fixed step hands it the player's orders and the
//! doors, ticks it, and copies the new cells into components.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use wanhua::Cell;
use wanhua::crowd::{Crowd, Goal};
use wanhua::formats::{Map, ReadOptions, Rule, no_companions, read};

/// The ticks after which the doors swap by themselves.
pub const TICKS_PER_SWAP: u32 = 100;
/// Monsters move at half the player's speed.
const MONSTER_PERIOD: u32 = 2;

/// Spawns the level at startup, and plays one tick in each `FixedUpdate`.
pub struct RulesPlugin;

impl Plugin for RulesPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Orders>()
            .insert_resource(Lever { opens: Colour::Blue, ticks_left: TICKS_PER_SWAP })
            .add_systems(Startup, spawn_level)
            .add_systems(FixedUpdate, (work_lever, move_doors, steer, advance, bite).chain());
    }
}

/// What the player does in the next tick.
#[derive(Resource, Default)]
pub struct Orders {
    /// A step east, south, west or north, as the change in column and row.
    pub step: Option<(i32, i32)>,
    /// Whether to swap the doors now.
    pub pull_lever: bool,
}

/// The level as the editor saved it.
#[derive(Resource)]
pub struct Dungeon(pub Map);

/// The cell of a door, a monster or the player. Rows count downwards.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Position(pub Cell);

/// The one whom all chase.
#[derive(Component, Default)]
pub struct Player {
    /// Whether a monster stands next to the player.
    pub is_bitten: bool,
}

/// One of the horde.
#[derive(Component)]
pub struct Monster;

/// One cell of a doorway.
#[derive(Component, PartialEq)]
pub struct Door {
    /// Doors of one colour open as those of the other shut.
    pub colour: Colour,
    /// It stays open until whoever stands in it has left.
    pub is_open: bool,
}

/// The two sets of doors.
#[derive(Clone, Copy, PartialEq)]
pub enum Colour {
    /// The editor's `RedDoor`.
    Red,
    /// The editor's `BlueDoor`.
    Blue,
}

#[derive(Resource)]
struct Lever {
    opens: Colour,
    ticks_left: u32,
}

#[derive(Resource)]
struct Walkers(Crowd);

/// An entity's number in the crowd.
#[derive(Component)]
struct Agent(usize);

fn spawn_level(mut commands: Commands) -> Result {
    // Every door starts as a wall, and the first tick opens those of one colour.
    let options = ReadOptions { rules: vec![Rule::wall("RedDoor,BlueDoor")], ..Default::default() };
    let bytes = include_bytes!("../assets/dungeon.ldtk");
    let map = read("dungeon.ldtk", bytes, &options, &mut no_companions)?;
    let mut crowd = Crowd::new(&map.grid)?;

    let start = map.only_cell("Player")?;
    let player = crowd.join(start, Goal::Steered)?;
    commands.spawn((Player::default(), Agent(player), Position(start)));
    for &cell in map.place("Den")? {
        let monster = crowd.join(cell, Goal::Chase(player))?;
        crowd.set_period(monster, MONSTER_PERIOD)?;
        commands.spawn((Monster, Agent(monster), Position(cell)));
    }
    for (name, colour) in [("RedDoor", Colour::Red), ("BlueDoor", Colour::Blue)] {
        for &cell in map.place(name)? {
            commands.spawn((Door { colour, is_open: false }, Position(cell)));
        }
    }
    commands.insert_resource(Walkers(crowd));
    commands.insert_resource(Dungeon(map));
    Ok(())
}

fn work_lever(mut lever: ResMut<Lever>, mut orders: ResMut<Orders>) {
    lever.ticks_left -= 1;
    if std::mem::take(&mut orders.pull_lever) || lever.ticks_left == 0 {
        let opens = if lever.opens == Colour::Red { Colour::Blue } else { Colour::Red };
        *lever = Lever { opens, ticks_left: TICKS_PER_SWAP };
    }
}

fn move_doors(
    lever: Res<Lever>,
    mut walkers: ResMut<Walkers>,
    doors: Query<(&Door, &Position)>,
) -> Result {
    // It costs next to nothing to repeat an edit that has been made.
    for (door, &Position(cell)) in doors {
        if door.colour == lever.opens {
            walkers.0.open([cell])?;
        } else {
            walkers.0.block_when_clear([cell])?;
        }
    }
    Ok(())
}

fn steer(
    mut orders: ResMut<Orders>,
    mut walkers: ResMut<Walkers>,
    player: Single<(&Agent, &Position), With<Player>>,
) -> Result {
    let (&Agent(player), &Position(at)) = *player;
    let to = orders.step.take().map(|step| at + step);
    if let Some(to) = to.filter(|&to| walkers.0.is_free(to)) {
        walkers.0.steer(player, to)?;
    }
    Ok(())
}

fn advance(
    mut walkers: ResMut<Walkers>,
    agents: Query<(&Agent, &mut Position), Without<Door>>,
    doors: Query<(&mut Door, &Position)>,
) -> Result {
    walkers.0.tick();
    for (&Agent(agent), mut position) in agents {
        position.set_if_neq(Position(walkers.0.cell(agent)?));
    }
    for (mut door, &Position(cell)) in doors {
        door.set_if_neq(Door { is_open: walkers.0.is_free(cell), ..*door });
    }
    Ok(())
}

fn bite(walkers: Res<Walkers>, player: Single<(&mut Player, &Position)>) {
    let (mut player, &Position(at)) = player.into_inner();
    player.is_bitten = at.neighbours().iter().any(|cell| walkers.0.agent_at(cell).is_some());
}
