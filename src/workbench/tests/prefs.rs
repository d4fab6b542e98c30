//! Tests of the Prefs editors.

use std::fs;

use super::*;
use crate::engine::Pens;
use crate::graphics::{Colour, Monitor, OwnPointer};
use crate::intuition::Look;

const REDDER: &str = "open icon Prefs; open icon Palette; key r; key r";

#[test]
fn a_change_shows_at_once_cancel_drops_it_use_keeps_it_for_now_and_save_for_good() {
    for (button, now, later) in
        [("Cancel", 0xAA_AAAA, 0xAA_AAAA), ("Use", 0xCC_AAAA, 0xAA_AAAA), ("Save", 0xCC_AAAA, 0xCC_AAAA)]
    {
        let home = tempfile::tempdir().unwrap();
        let mut driver = at_workbench(Some(home.path()));
        driver.run(REDDER);
        assert_eq!(colour(&mut driver, 30, 230), 0xCC_AAAA);
        driver.run(&format!("click gadget {button}"));
        assert_eq!([colour(&mut driver, 30, 230), colour(&mut at_workbench(Some(home.path())), 30, 230)], [now, later]);
    }
}

#[test]
fn each_editor_saves_only_its_own_settings() {
    let home = tempfile::tempdir().unwrap();
    let mut driver = at_workbench(Some(home.path()));
    driver.run(&format!(
        "{REDDER}; open icon Monitor; key m; click gadget Save; open icon Sound; key s; click gadget Use"
    ));
    assert_eq!(Prefs::load(&Prefs::path(home.path())).unwrap(), Prefs { monitor: Monitor::Pal, ..Prefs::default() });
    assert!(driver.engine.prefs().sound.muted);
}

#[test]
fn the_look_of_three_reaches_the_games_but_the_palette_does_not() {
    let mut driver = at_workbench(None);
    driver.run(&format!("{REDDER}; key return; open icon Look; key w; key return; key ctrl+m"));
    assert_eq!([colour(&mut driver, 250, 5), colour(&mut driver, 6, 100)], [0xFF_FFFF, 0xAA_AAAA]);
}

#[test]
fn a_disks_colours_and_pointer_are_offered_for_keeping() {
    let mut driver = at_workbench(None);
    driver.run("click icon Evening; key ctrl+u; move 30 200");
    assert_eq!([colour(&mut driver, 30, 230), colour(&mut driver, 30, 200)], [0x00_55AA, 0xFF_FF00]);
    driver.run("key escape");
    assert_eq!(*driver.engine.prefs(), Prefs::default());
    assert_asks(&start(None, &[sample("disks/joliet.iso.gz")]).run("key ctrl+m; key c; key ctrl+u"), "no colours");
}

#[test]
fn with_any_palette_text_can_be_read_and_the_pointer_seen() {
    for ground in (0..0x1000).step_by(7).map(Colour::new) {
        let home = tempfile::tempdir().unwrap();
        let pointer = Some(OwnPointer { colours: [ground; 3], hot_spot: (0, 0), rows: vec!["123123".into()] });
        let prefs = Prefs { pens: Pens([ground; 8]), pointer, ..Prefs::default() };
        assert_eq!(prefs.visible_pointer(), None);
        if ground.levels()[2] == 0 {
            prefs.save(&Prefs::path(home.path())).unwrap();
            let mut driver = at_workbench(Some(home.path()));
            let green = |colour: u32| (colour >> 8 & 0xFF) * 587 / 1000 + (colour >> 16) * 299 / 1000;
            assert!(green(colour(&mut driver, 30, 230)).abs_diff(green(colour(&mut driver, 250, 5))) > 90);
            driver.run("key p; key return; key p; key return; key ctrl+d");
            assert_eq!(*driver.engine.prefs(), Prefs::default());
        }
    }
}

#[test]
fn prefs_of_format_1_open_whole() {
    let (home, sample) =
        (tempfile::tempdir().unwrap(), fs::read_to_string(sample("preferences/prefs-1.json")).unwrap());
    let path = Prefs::path(home.path());
    fs::write(&path, &sample).unwrap();
    let prefs = Prefs::load(&path).unwrap();
    assert_eq!((prefs.look, prefs.monitor, prefs.sound.volume), (Look::Three, Monitor::Pal, 3));
    prefs.save(&path).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap().parse::<Value>().unwrap(), sample.parse::<Value>().unwrap());
}
