//! Tests of every volume format, including damaged, nested and oversized volumes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::testing::*;
use super::*;
use crate::game::Random;

/// Opens `bytes` as a volume, and returns each file's contents or read error by path.
fn contents(bytes: &[u8]) -> Result<BTreeMap<String, Result<Vec<u8>, String>>, String> {
    let (_folder, path) = file("image", bytes);
    let top = Place::volume(&path).map_err(|error| error.cause)?;
    let way = |file: &Place| file.path().strip_prefix(&path).unwrap().to_string_lossy().replace('\\', "/");
    Ok(top.files().map(|file| (way(&file), file.read(1 << 20))).collect())
}

fn refusal(bytes: &[u8]) -> String {
    contents(bytes).unwrap_err()
}

fn finds(bytes: &[u8]) -> Vec<String> {
    let (_folder, path) = file("image", bytes);
    let way = |file: &Place| file.path().strip_prefix(&path).unwrap().to_string_lossy().replace('\\', "/");
    find(&Place::volume(&path).unwrap(), &["Boards"]).files.iter().map(way).collect()
}

fn boards() -> Vec<u8> {
    fs::read(sample("Boards")).unwrap()
}

/// Returns the contents of the file `Long` in the sample images.
fn long() -> Vec<u8> {
    (0..80_000).map(|nth| (nth % 251) as u8).collect()
}

fn header_of(disk: &[u8], name: &str) -> usize {
    let named = [&[name.len() as u8], name.as_bytes()].concat();
    disk.chunks(512).position(|block| block[..4] == [0, 0, 0, 2] && block[432..].starts_with(&named)).unwrap()
}

/// Sets a word of a block and corrects the block's checksum.
fn forge(disk: &mut [u8], block: usize, offset: usize, word: u32) {
    let words = disk[block * 512..][..512].as_chunks_mut::<4>().0;
    (words[offset / 4], words[5]) = (word.to_be_bytes(), [0; 4]);
    words[5] = words.iter().fold(0, |sum: u32, &word| sum.wrapping_sub(u32::from_be_bytes(word))).to_be_bytes();
}

#[test]
fn every_kind_of_disk_gives_the_same_files() {
    let (old, fast) = (image("ofs-dd.adz"), image("ffs-hd.adz"));
    let expected = contents(&old).unwrap();
    assert_eq!([&expected["Games/BarricadeWB/BOARDS"], &expected["Long"]], [&Ok(boards()), &Ok(long())]);
    assert!(expected.contains_key("Größe"));
    let with_more_cylinders = [&old[..], &[0; 22_528]].concat();
    for other in [gzip(&old), dms(&old), dms(&fast), fast, image("ffs.hdf.gz"), with_more_cylinders] {
        assert_eq!(contents(&other).unwrap(), expected);
    }
}

#[test]
fn partitions_are_drawers_and_know_how_full_they_are() {
    let path = sample("disks/partitioned.hdf.gz");
    let partitions: Vec<Place> = Place::volume(&path).unwrap().children().collect();
    assert_eq!(partitions.iter().map(Place::name).collect::<Vec<_>>(), ["System", "Work"]);
    assert!(partitions[1].usage().used > partitions[0].usage().used + 80_000);
    assert_eq!(read(&path.join("work/LONG"), 1 << 20).unwrap(), long());
}

#[test]
fn a_cd_has_its_long_names_by_rock_ridge_or_joliet_and_can_be_a_raw_rip() {
    let plain = image("rock-ridge.iso.gz");
    let raw: Vec<u8> = plain.chunks(2048).flat_map(|sector| [&[0; 16], sector, &[0; 288]].concat()).collect();
    for cd in [plain, raw, image("joliet.iso.gz")] {
        let files = contents(&cd).unwrap();
        assert_eq!(files.keys().collect::<Vec<_>>(), ["Größe and a long name", "game/board/BarricadeWB.lha"]);
        assert_eq!(finds(&cd), ["game/board/BarricadeWB.lha/BarricadeWB/BOARDS"]);
    }
}

#[test]
fn a_hard_disk_may_have_any_block_size_and_spare_bytes() {
    for name in ["blocks-4096.hdf.gz", "blocks-1024.hdf.gz", "partitioned.hdf.gz", "ffs.hdf.gz"] {
        for spare in [0, 100, 512, 70_000] {
            let files = contents(&[image(name), vec![0; spare]].concat()).unwrap();
            assert!(
                files.iter().any(|(path, bytes)| path.ends_with("Long") && *bytes == Ok(long())),
                "{name}, {spare}"
            );
        }
    }
    let Usage { used, free } = Place::volume(&sample("disks/blocks-4096.hdf.gz/Work")).unwrap().usage();
    assert!((80_000..120_000).contains(&used) && free > 1_800_000, "{used}, {free}");
}

#[test]
fn the_file_systems_with_long_names_are_read() {
    for name in ["dos6.adz", "dos7.adz"] {
        let files = contents(&image(name)).unwrap();
        assert_eq!(files["A drawer whose name has more than thirty letters/Long"], Ok(long()));
    }
}

#[test]
fn a_hard_disk_that_cannot_be_read_gives_every_partitions_reason() {
    let mut disk = image("partitioned.hdf.gz");
    let starts: Vec<usize> = (0..disk.len()).step_by(512).filter(|&start| disk[start..].starts_with(b"DOS")).collect();
    disk[starts[0]..][..4].copy_from_slice(b"PFS\x03");
    disk[starts[1]..].fill(0);
    let cause = refusal(&disk);
    assert!(
        cause.contains("1 is left out: this is a disk with the file system PFS") && cause.contains("blank"),
        "{cause}"
    );
}

#[test]
fn rock_ridge_gives_the_real_tree_on_an_xa_disc_with_a_moved_drawer_and_a_soft_link() {
    let files = contents(&image("deep-xa.iso.gz")).unwrap();
    assert_eq!(files.keys().collect::<Vec<_>>(), ["A long name.info", "a/b/c/d/e/f/g/h/i/Boards"]);
    assert_eq!(files["a/b/c/d/e/f/g/h/i/Boards"], Ok(boards()));
}

#[test]
fn a_zip_name_that_is_not_utf_8_is_in_code_page_437() {
    let mut archive = zip(&[("B#r", b"1"), ("B%r", b"2")]);
    for (stand_in, letter) in [(b"B#r", 0x84), (b"B%r", 0x81)] {
        while let Some(start) = archive.windows(3).position(|name| name == stand_in) {
            archive[start + 1] = letter;
        }
    }
    assert_eq!(contents(&archive).unwrap().keys().collect::<Vec<_>>(), ["Bär", "Bür"]);
    // Byte 5 of the first directory entry says which system made the archive.
    let entry = archive.windows(4).position(|signature| signature == b"PK\x01\x02").unwrap();
    (archive[entry + 5], archive[entry + 47]) = (1, 0xE4);
    assert_eq!(contents(&archive).unwrap().keys().collect::<Vec<_>>(), ["Bär", "Bür"], "an Amiga's is in Latin-1");
}

#[test]
fn no_file_vanishes_because_names_collide() {
    let members = [(&b"a\x01"[..], &b"1"[..]), (b"a\x02", b"2"), (b"a_/x", b"3"), (b"a_/y", b"4"), (b"a_/x", b"5")];
    let files = contents(&lha(members)).unwrap();
    assert_eq!(files.keys().collect::<Vec<_>>(), ["a_", "a_ (2)", "a_ (3)/x", "a_ (3)/x (2)", "a_ (3)/y"]);
    assert_eq!(contents(&lha([(&b"same"[..], &b""[..]); 40])).unwrap().len(), 40);
}

#[test]
fn an_entry_without_a_name_is_reported() {
    let (_folder, path) = file("a.lha", &lha([(&b""[..], &b"1"[..]), (b"named", b"2")]));
    assert!(Place::volume(&path).unwrap().damage()[0].ends_with("an entry without a name is left out"));
}

#[test]
fn one_allowance_holds_for_all_that_a_search_unpacks_and_the_search_says_what_it_skipped() {
    let obstacle = |members: &[(&str, &[u8])]| {
        let (_folder, path) = file("a.zip", &zip(members));
        find(&Place::volume(&path).unwrap(), &["Boards"]).obstacle.unwrap_or_default()
    };
    let blank = gzip(&vec![0; 20 << 20]);
    assert_eq!(
        obstacle(&[("one", &blank), ("two", &blank)]),
        "two: the unpacked total is too large: the limit is 32 MiB"
    );
    assert!(obstacle(&[("Work", &vec![0; 33 << 20])]).starts_with("the search has skipped Work, since"));
    assert_eq!(finds(&zip(&[("Work.img", &[image("ffs-hd.adz"), vec![0; 33 << 20]].concat())])).len(), 1);
}

#[test]
fn a_self_extracting_archive_is_read_and_never_run() {
    let archive = fs::read(sample("archives/level-1.lha")).unwrap();
    for program in [&b"\0\0\x03\xF3 this stub knows -lh5- and -lh0- archives \0\0\0\0\0\0\0\0\0\0\0\0"[..], b"MZ\x90\0"]
    {
        assert_eq!(contents(&[program, &archive].concat()), contents(&archive));
        assert!(!is_volume(program));
    }
}

#[test]
fn a_volume_within_a_volume_is_found_by_its_contents_down_to_the_limit() {
    let mut nest = zip(&[("no ending", &image("ofs-dd.adz"))]);
    assert_eq!(finds(&nest), ["no ending/Games/BarricadeWB/BOARDS"]);
    for _ in 2..MOST_NESTED {
        nest = zip(&[("a.zip", &nest)]);
    }
    assert_eq!(finds(&nest).len(), 1);
    let (_folder, path) = file("image", &zip(&[("a.zip", &nest)]));
    let Finds { files, obstacle } = find(&Place::volume(&path).unwrap(), &["Boards"]);
    assert!(files.is_empty() && obstacle.unwrap().contains("more than 5 disks and archives"));
}

#[test]
fn a_bad_header_costs_only_what_hangs_on_it() {
    let whole = image("ofs-dd.adz");
    let all = contents(&whole).unwrap();
    for (name, lost) in [("Games", "Games/"), ("Long", "Long"), ("chain-a", "chain-a"), ("chain-b", "chain-b")] {
        let mut disk = whole.clone();
        let name =
            all.keys().find(|path| path.starts_with(name) && !path.contains(['/', '.'])).map_or(name, String::as_str);
        disk[header_of(&whole, name) * 512 + 440] ^= 0x40;
        let expected: BTreeMap<_, _> = all.clone().into_iter().filter(|(path, _)| !path.starts_with(lost)).collect();
        assert_eq!(contents(&disk).unwrap(), expected, "{name}");
    }
}

#[test]
fn a_bad_block_of_data_or_a_bad_track_costs_only_its_file() {
    let (mut old, fast) = (image("ofs-dd.adz"), image("ffs-hd.adz"));
    let (mut archive, long) = (dms(&fast), long());
    for bytes in [&mut old, &mut archive] {
        let last = bytes.windows(100).rposition(|window| window == &long[..100]).unwrap();
        bytes[last] ^= 1;
        let files = contents(bytes).unwrap();
        assert!(files["Long"].as_ref().unwrap_err().contains("Long has a bad block"));
        assert_eq!(files["Games/BarricadeWB/BOARDS"], Ok(boards()));
    }
}

#[test]
fn a_bad_boot_block_costs_nothing() {
    for name in ["ofs-dd.adz", "ffs-hd.adz"] {
        let mut disk = image(name);
        disk[..1024].fill(0xFF);
        assert_eq!(contents(&disk), contents(&image(name)));
    }
}

#[test]
fn a_bad_header_in_an_archive_costs_only_its_file() {
    let mut archive = lha([(&b"one"[..], &b"1"[..]), (b"two", b"2"), (b"Gr\xF6\xDFe\0a comment", b"3")]);
    let second = archive.windows(3).position(|name| name == b"two").unwrap();
    archive[second] ^= 1;
    assert_eq!(contents(&archive).unwrap().keys().collect::<Vec<_>>(), ["Größe", "one"]);
}

#[test]
fn loops_end() {
    let mut disk = image("ffs-hd.adz");
    let [games, inner, long] = ["Games", "BarricadeWB", "Long"].map(|name| header_of(&disk, name));
    forge(&mut disk, games, 496, games as u32);
    forge(&mut disk, inner, 24, games as u32);
    forge(&mut disk, long, 324, 1 << 20);
    let extension = u32::from_be_bytes(*disk[long * 512 + 504..].first_chunk().unwrap());
    forge(&mut disk, extension as usize, 504, extension);
    let files = contents(&disk).unwrap();
    assert!(files["Long"].is_err() && files["Games/BarricadeWB/BOARDS"] == Ok(boards()));
}

#[test]
fn names_cannot_leave_a_volume_or_steer_a_terminal() {
    let files = contents(&zip(&[("../../up", b"1"), ("/etc/x", b"2"), ("C:\\y", b"3"), ("a\x1b[2J", b"4")])).unwrap();
    assert_eq!(files.keys().collect::<Vec<_>>(), ["C/y", "a_[2J", "etc/x", "up"]);
    let (folder, path) = file("a.zip", &zip(&[("x", b"1")]));
    fs::write(folder.path().join("beside"), "the host's").unwrap();
    assert!(read(&path.join("../beside"), 100).is_err());
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let floppy = |start: &[u8]| [start, &vec![0; 901_120 - start.len()]].concat();
    for (bytes, name) in [
        (floppy(b"DOS\0"), "no file system"),
        (floppy(b""), "no file system"),
        (floppy(b"PFS\x01"), "PFS"),
        (floppy(b"UAE-1ADF"), "raw tracks"),
        (floppy(b"CAPS"), "IPF"),
        (floppy(b"LZX"), "LZX"),
        (gzip(&floppy(b"Rar!\x1a")), "RAR"),
        (image("ofs-dd.adz")[..400_000].into(), "cut short"),
    ] {
        assert!(refusal(&bytes).contains(name), "{name}: {}", refusal(&bytes));
    }
    assert!(
        ["LZX\nand more", "DOS games", "MZ", "CAPS LOCK", "DMS! is"].iter().all(|text| !is_volume(text.as_bytes()))
    );
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let (_folder, path) = file("huge.hdf", b"DOS\x01");
    fs::File::options().write(true).open(&path).unwrap().set_len(SIZE_LIMIT + 1).unwrap();
    assert_eq!(Place::of(&path).err().unwrap().cause, "too large: the limit is 16 GiB");

    let bomb = [&gzip(b"x")[..], &[0; 2 << 20], &(1_u32 << 31).to_le_bytes()].concat();
    assert_eq!(refusal(&bomb), "unpacked, it is too large: the limit is 1 GiB");

    let names: Vec<String> = (0..=tree::MOST_ENTRIES).map(|nth| nth.to_string()).collect();
    assert!(refusal(&lha(names.iter().map(|name| (name.as_bytes(), &[][..])))).contains("the limit is 250000"));

    let deep = "d/".repeat(tree::DEEPEST + 1) + "file";
    assert_eq!(contents(&zip(&[(&deep, b""), ("near", b"")])).unwrap().len(), 1);
}

/// Reads a randomly damaged copy of `whole` for each seed. If the format has checksums throughout (`is_checked`), each
/// file must either read correctly or fail.
fn read_damaged(whole: &[u8], is_checked: bool, seeds: impl Iterator<Item = u64>) {
    let all: Vec<Vec<u8>> = contents(whole).unwrap().into_values().map(Result::unwrap).collect();
    for seed in seeds {
        let mut bytes = whole.to_vec();
        damage(&mut bytes, &mut Random::new(seed));
        let (_folder, path) = file("image", &bytes);
        let Ok(top) = Place::volume(Path::new(&path)) else { continue };
        find(&top, &["Boards"]);
        top.usage();
        for read in top.files().filter_map(|file| file.read(1 << 20).ok()) {
            assert!(!is_checked || all.contains(&read), "seed {seed}");
        }
    }
}

#[test]
fn damaged_volumes_of_every_format_do_no_harm() {
    let old = image("ofs-dd.adz");
    for (whole, is_checked) in [
        (dms(&old), true),
        (gzip(&old), true),
        (zip(&[("a/Boards", &boards()), ("Long", &long())]), true),
        (fs::read(sample("archives/level-2.lha")).unwrap(), true),
        (old, true),
        (image("ffs-hd.adz"), false),
        (image("partitioned.hdf.gz"), false),
        (image("rock-ridge.iso.gz"), false),
        (image("joliet.iso.gz"), false),
    ] {
        read_damaged(&whole, is_checked, 0..60);
    }
}
