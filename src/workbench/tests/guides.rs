//! Tests of the viewer for plain texts and AmigaGuide files.

use tempfile::TempDir;

use super::*;
use crate::files::volume::testing::{damage, file, zip};
use crate::game::Random;
use crate::workbench::reader::Document;

const TEA: &str = r#"@DATABASE Tea
@$VER: Tea.guide 1.0
@index Words
@macro loud "@{b}$1@{ub}"
@node Main "All about tea"
Choose: @{"Green" link Green} or @{" Black " LINK "black" 1}, @{"a {pot}" link Nowhere}.
@{"Boil" system "delete sys: all"} @{"Pour" rx pour.rexx} @{"Cups" link "HELP:Cups.guide/Main"} @{"Done" close}
@{"Notes" link Notes/main} @{"Secret" link ../../beside/main}
@endnode
@node Green
@next Words
Brew it @{loud briefly}, \@{b} at 80\\.
@home it tastes best.
@endnode
@node Black
@smartwrap
@title "Black tea"
One
paragraph.

@{jcenter}Another.

@{jleft}@{lindent 2}@{code}a
b
@endnode
@node Words
@endnode
"#;

fn open(name: &str) -> (TempDir, Driver) {
    let cups = b"@database\n@node main Cups\n@endnode\n";
    let files = [("docs/Tea.guide", TEA.as_bytes()), ("more/Cups.guide", cups), ("docs/Notes", b"Milk?")];
    let (folder, path) = file("a.zip", &zip(&files));
    std::fs::write(folder.path().join("beside"), "the host's").unwrap();
    let mut driver = start(None, &[]);
    driver.engine.open_file(path.join(name));
    (folder, driver)
}

fn title(driver: &mut Driver, lines: &str) -> String {
    names(&driver.run(lines), "texts").concat()
}

/// Returns the lines of each page as plain text, without their links.
fn pages(text: &[u8]) -> Vec<Vec<String>> {
    let pages = Document::of(Path::new("text"), text).unwrap().pages;
    let lines = pages.into_iter().map(|page| {
        let lines = page.lines.into_iter();
        lines
            .map(|runs| runs.iter().fold(String::new(), |line, run| format!("{line:0$}{1}", run.column, run.text)))
            .collect()
    });
    lines.collect()
}

#[test]
fn a_guide_shows_its_words_and_none_of_its_markup() {
    let pages = pages(TEA.as_bytes());
    assert_eq!(pages[0][0], "Choose:       or        ,        .");
    assert_eq!(pages[1], ["Brew it briefly, @{b} at 80\\.", "@home it tastes best."]);
    assert_eq!(pages[2], ["One paragraph.", "", &format!("{:>44}", "Another."), "", "  a", "  b"]);
}

#[test]
fn links_and_buttons_turn_the_pages_and_back_retraces_them() {
    let (_folder, mut driver) = open("docs/Tea.guide");
    for (lines, expected) in [
        ("click icon Green", "Green"),
        ("click gadget Next", "Words"),
        ("click gadget Previous", "Black tea"),
        ("click gadget Contents", "All about tea"),
        ("click gadget Back; key backspace; key b", "Green"),
        ("key c; key right; key right; key return", "Black tea"),
        ("key i", "Words"),
        ("key c; click icon Done", ""),
    ] {
        assert_eq!(title(&mut driver, lines), expected, "{lines}");
    }
}

#[test]
fn a_link_leads_to_another_file_on_the_disk_and_never_out_of_it() {
    let (_folder, mut driver) = open("docs/Tea.guide");
    assert_eq!(title(&mut driver, "click icon Cups"), "Cups");
    assert_eq!(title(&mut driver, "key b; click icon Notes"), "Notes");
    assert_asks(&driver.run("key b; click icon Secret"), "it is not there");
}

#[test]
fn a_command_and_a_dead_link_say_why_nothing_happens() {
    let (_folder, mut driver) = open("docs/Tea.guide");
    for (link, words) in [("Boil", "ever run"), ("a {pot}", "no page Nowhere"), ("Pour", "ever run")] {
        let status = driver.run(&format!("click icon {link}"));
        assert!(status["bar"].as_str().unwrap().contains(words) && names(&status, "texts") == ["All about tea"]);
    }
}

#[test]
fn a_guide_without_a_main_page_opens_on_a_list_of_its_pages() {
    let document = Document::of(Path::new("a"), b"@database\n@node a One\n@endnode\n@node b Two\n@endnode").unwrap();
    assert_eq!(document.pages[0].links.iter().map(|link| link.label.trim()).collect::<Vec<_>>(), ["One", "Two"]);
}

#[test]
fn eighty_columns_fit_and_more_are_wrapped_at_a_space() {
    let (full, longer) = ("=".repeat(80), "word ".repeat(17));
    let expected = [&full, &longer[..79], "word", &full, "on"];
    assert_eq!(pages(format!("{full}  \n{longer}\n{full} on").as_bytes())[0], expected);

    let (_folder, path) = file("Wide", format!("{}|", " ".repeat(79)).as_bytes());
    let mut driver = start(None, &[]);
    driver.engine.open_file(path);
    let before = driver.engine.frame().clone();
    driver.run("key right");
    assert!(*driver.engine.frame() == before, "there is more to the right");
}

#[test]
fn the_consoles_codes_are_dropped() {
    assert_eq!(pages(b"\x1b[1;33mGr\xf6\xdfe\x1b[0m \x9b1mand\x9b0m\tmore \x9b")[0], ["Größe and       more ›"]);
}

#[test]
fn a_damaged_guide_does_no_harm() {
    for seed in 0..300 {
        let mut bytes = TEA.as_bytes().to_vec();
        damage(&mut bytes, &mut Random::new(seed));
        let pages = Document::of(Path::new("a"), &bytes).into_iter().flat_map(|document| document.pages);
        for page in pages {
            assert!(page.width <= 80 && page.links.iter().all(|link| link.row < page.lines.len()), "seed {seed}");
        }
    }
}
