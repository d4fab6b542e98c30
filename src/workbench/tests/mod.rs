//! Scripted tests that run the Workbench and both games in the real engine loop, and their shared helpers.

mod desktop;
mod disks;
mod formats;
mod guides;
mod prefs;
mod screens;

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Surroundings, Workbench};
use crate::APPLICATIONS;
use crate::barricade::ui::BarricadeLobby;
use crate::barricade::{BarricadeProgram, boards};
use crate::engine::{Engine, Prefs, Timing};
use crate::files::Stored;
use crate::files::volume::testing::sample;
use crate::graphics::Point;
use crate::intuition::Spot;
use crate::platform::driver::Driver;
use crate::play::Startup;

/// Starts as `barricadewb` does: showing the game's requester, with the Workbench behind it.
fn start(home: Option<&Path>, disks: &[PathBuf]) -> Driver {
    start_with(Timing::Inline, home, disks)
}

fn start_with(timing: Timing, home: Option<&Path>, disks: &[PathBuf]) -> Driver {
    let (prefs, home) = (home.map(|home| Prefs::load(&Prefs::path(home)).unwrap()), home.map(Path::to_owned));
    let workbench =
        Workbench::new(&APPLICATIONS, Surroundings { home: home.clone(), is_scripted: true }, disks).unwrap();
    let mut engine = Engine::with_prefs(workbench, timing, prefs.unwrap_or_default());
    engine.open(BarricadeProgram::new(
        BarricadeLobby::new(Ok(boards::built_in()), false),
        Startup { home, ..Startup::default() },
    ));
    Driver { engine }
}

/// Starts with the Workbench in front and the disk `Evening` inserted.
fn at_workbench(home: Option<&Path>) -> Driver {
    let mut driver = start(home, &[sample("disks/ofs-dd.adz")]);
    driver.run("click gadget screen-depth");
    driver
}

fn names<'a>(status: &'a Value, key: &str) -> Vec<&'a str> {
    status[key].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

fn place_of(driver: &mut Driver, icon: &str) -> Point {
    driver.engine.locate(Spot::Icon(icon)).unwrap()
}

fn drag(driver: &mut Driver, from: Point, by: Point) -> Value {
    driver.run(&format!(
        "move {} {}; press left; move {} {}; release left",
        from.x,
        from.y,
        from.x + by.x,
        from.y + by.y
    ))
}

/// Returns the colour of the pixel at a position given in lores coordinates.
fn colour(driver: &mut Driver, x: usize, y: usize) -> u32 {
    let frame = driver.engine.frame();
    frame.pixels()[y * frame.width() + x * frame.width() / 320]
}

#[track_caller]
fn assert_asks(status: &Value, words: &str) {
    assert!(status["request"].as_str().is_some_and(|text| text.contains(words)), "`{words}` is not in {status}");
}
