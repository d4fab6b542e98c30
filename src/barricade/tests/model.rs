//! Model-based tests: an "evening" is a random sequence of user actions in three programs, checked against a simple
//! model of what the data folders must hold.
//!
//! Two programs share one data folder and can host. The third has a folder of its own and is the guest. After every
//! step, each game that was begun must be listed once, at its latest turn, with its first result or none.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;

use super::keeping::at_home;
use super::losing_nothing::kept_files;
use super::records::pick;
use super::*;
use crate::barricade::boards::{Collection, Origin};
use crate::barricade::rules::testing::layout;
use crate::barricade::ui::Choices;
use crate::files::{FULL_DISK, read_record};
use crate::game::Random;
use crate::net::tests::until;
use crate::play::{End, Ledger, Lineup};

/// A board on which every roll gives a move, so that a game never advances by itself.
const BOARD: &[&str] = &["1       *       ", "", "2       *       "];
const STEPS_AN_EVENING: usize = 30;
const GUEST: usize = 2;
/// For each program, the index of its data folder.
const FOLDER: [usize; 3] = [0, 0, 1];

#[derive(Clone, Copy, Debug)]
enum Step {
    Start,
    Move,
    Undo,
    Save,
    Open,
    Copy,
    Finish,
    Rematch,
    Leave,
    Host,
    Join,
    Kill,
    Resume,
    FillOrFreeDisk,
}

/// What a data folder must hold for one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Expected {
    /// The number of turns in the game's autosave, if the game is in progress.
    autosave: Option<usize>,
    /// The index among the players of the winner in the game's first result.
    winner: Option<usize>,
}

type Model = BTreeMap<GameId, Expected>;

struct Program {
    driver: Driver,
    /// The game that is open or left for Resume, and whether a move has been made in it since it was opened.
    game: Option<(GameId, bool)>,
    /// The games that this program has had open since it started.
    seen: BTreeSet<GameId>,
}

struct Evening {
    homes: [TempDir; 2],
    /// The folder where the user saves games. Its simulated disk never fills up.
    saves: TempDir,
    programs: Vec<Program>,
    models: [Model; 2],
    /// While the hosts' disk is full, their model from before it filled up.
    before_outage: Option<Model>,
    dice: Random,
    log: Vec<(usize, Step)>,
}

fn is_at_table(status: &Value) -> bool {
    status["windows"] == json!(["game"])
}

fn is_online(status: &Value) -> bool {
    status["mine"].is_array()
}

fn stored(home: &TempDir) -> Model {
    let mut found = Model::new();
    for entry in Ledger::read::<Barricade>(home.path()).entries {
        let game = entry.summary.unwrap();
        let winner = if let End::Won(place) = game.end { Some(place) } else { None };
        assert!(found.insert(game.id, Expected { autosave: None, winner }).is_none(), "a game is listed twice");
    }
    for path in kept_files(home.path()).iter().filter(|path| path.starts_with(home.path().join("autosave"))) {
        let game = read_record::<Barricade>(path).unwrap().game;
        let earlier = found.get_mut(&game.id()).unwrap().autosave.replace(game.turns().len());
        assert!(earlier.is_none(), "a game has two autosaves");
    }
    found
}

impl Evening {
    fn new(seed: u64) -> Evening {
        let [hosts, guests, saves] = [(); 3].map(|()| TempDir::new().unwrap());
        let mut evening = Evening {
            homes: [hosts, guests],
            saves,
            programs: Vec::new(),
            models: Default::default(),
            before_outage: None,
            dice: Random::new(seed),
            log: Vec::new(),
        };
        evening.programs = (0..FOLDER.len()).map(|nth| evening.launch(nth)).collect();
        evening
    }

    fn launch(&mut self, nth: usize) -> Program {
        let boards = Collection::read(Origin::BuiltIn, &format!("$Lanes\n{}\n", layout(BOARD).rows().join("\n")));
        let mut lobby = BarricadeLobby::new(Ok(boards), false);
        lobby.fill_in(
            None,
            Some(Choices { pawns: PerSeat([1, 1, 0, 0]), lineup: Lineup::default(), house: HouseRules::empty() }),
        );
        let startup = Startup { seed: self.dice.below(1000) as u64, ..at_home(self.homes[FOLDER[nth]].path()) };
        let mut driver = Driver::new(BarricadeProgram::new(lobby, startup));
        driver.run("key ctrl+4");
        Program { driver, game: None, seen: BTreeSet::new() }
    }

    /// Runs script lines, waits for any attempt to connect to a host to end, and closes all open requesters.
    fn run(&mut self, nth: usize, lines: &str) -> Value {
        let mut status = self.programs[nth].driver.run(lines);
        until(|| {
            if status["request"].is_null() && status["windows"][1] != "join" {
                return true;
            }
            assert!(!accuses_host(&status), "{status:#}");
            let is_failed_call = status["windows"] == json!(["requester", "join", "request"]);
            let lines = if is_failed_call {
                "key esc; key esc; key esc"
            } else if status["request"].is_null() {
                ""
            } else {
                "key esc"
            };
            self.programs[nth].driver.run(lines);
            self.let_time_pass(1);
            status = self.programs[nth].driver.status();
            false
        });
        status
    }

    fn let_time_pass(&mut self, frames: usize) {
        for program in &mut self.programs {
            (0..frames).for_each(|_| program.driver.engine.feed(crate::engine::Input::Tick));
        }
    }

    /// Returns the game that a program has open. It finds out as a user could, by saving the game.
    fn look(&mut self, nth: usize) -> Option<Game<Barricade>> {
        if !is_at_table(&self.run(nth, "")) {
            return None;
        }
        let path = self.saves.path().join("look");
        pick(&mut self.programs[nth].driver, 's', &path);
        let game = read_record::<Barricade>(&path).unwrap().game;
        fs::remove_file(path).unwrap();
        Some(game)
    }

    /// Returns the index of the host that the guest is connected to.
    fn guests_host(&mut self) -> Option<usize> {
        let statuses: Vec<Value> = self.programs.iter_mut().map(|program| program.driver.status()).collect();
        (0..GUEST).find(|&host| is_online(&statuses[GUEST]) && statuses[host]["absent"] == json!([]))
    }

    /// Waits until every program has shown all pending moves, and a connected host and guest agree on the game's state.
    fn settle(&mut self) {
        let mut calm_rounds = 0;
        until(|| {
            self.let_time_pass(12);
            let statuses: Vec<Value> = (0..FOLDER.len()).map(|nth| self.run(nth, "")).collect();
            for nth in (0..FOLDER.len())
                .filter(|&nth| statuses[nth]["waiting_for"] == "confirm" && is_at_table(&statuses[nth]))
            {
                self.run(nth, "key shift+return");
                calm_rounds = 0;
            }
            let state = |nth: usize| (&statuses[nth]["turn"], &statuses[nth]["winner"]);
            let is_linked = |host: usize| statuses[host]["absent"] == json!([]);
            let agree = (0..GUEST)
                .filter(|&host| is_linked(host))
                .all(|host| is_online(&statuses[GUEST]) && state(host) == state(GUEST));
            calm_rounds = if agree { calm_rounds + 1 } else { 0 };
            calm_rounds > if statuses.iter().any(is_online) { 3 } else { 0 }
        });
    }

    fn any_file(&mut self, nth: usize) -> Option<PathBuf> {
        let saved = (0..3).map(|number| self.saves.path().join(format!("{}-{number}", FOLDER[nth])));
        let mut files: Vec<PathBuf> = saved.filter(|path| path.exists()).collect();
        files.extend(kept_files(self.homes[FOLDER[nth]].path()));
        (!files.is_empty()).then(|| files.swap_remove(self.dice.below(files.len())))
    }

    /// Restarts the guest and runs `lines`, so that it connects at once instead of after its retry delay.
    fn recall_guest(&mut self, lines: &str) {
        self.kill(GUEST);
        self.settle();
        self.run(GUEST, lines);
    }

    fn kill(&mut self, nth: usize) {
        self.programs[nth].driver.status();
        self.programs[nth].driver = start(Startup::default());
        self.programs[nth] = self.launch(nth);
    }

    fn mark_moved(&mut self, nth: usize) {
        self.programs[nth].game.as_mut().expect("it is at a table").1 = true;
    }

    fn take(&mut self, nth: usize, step: Step) {
        let status = self.run(nth, "");
        let (at_table, is_over) = (is_at_table(&status), status["over"] == true);
        let is_linked = self.guests_host().is_some_and(|host| [host, GUEST].contains(&nth));
        let is_local = at_table && !is_online(&status);
        let (id, other) = (self.programs[nth].game.map(|(id, _)| id), &self.programs[usize::from(nth == 0)]);
        let is_shared = nth != GUEST && id.is_some_and(|id| other.seen.contains(&id));
        let leave = if status["windows"][1] == "invitation" { "key esc" } else { "key ctrl+n" };
        match step {
            Step::Start => {
                self.run(nth, leave);
                self.run(nth, "click gadget Name 2; click gadget No name; click gadget Play");
            }
            Step::Host if nth != GUEST => {
                self.run(nth, leave);
                self.run(nth, "click gadget Name 2; click gadget Guest; click gadget Play");
                self.take(nth, Step::Join);
            }
            Step::Join if let Some(invitation) = status["invitation"].as_str() => {
                self.recall_guest(&format!(
                    "click gadget Join; type {invitation}; key return; key ctrl+x; type Ben; key return"
                ));
            }
            Step::Move if status["waiting_for"] == "move" && (is_local || is_linked) => {
                let moves = status["moves"].as_array().unwrap();
                let to = moves[self.dice.below(moves.len())]["to"].as_str().unwrap().to_owned();
                let turn = self.run(nth, &format!("click field {to} right"))["turn"].take();
                assert_ne!(turn, status["turn"], "the move was not made");
                self.mark_moved(nth);
            }
            // A finished game can be open in two programs, but only one of them could autosave it after an undo.
            Step::Undo if is_local && !(is_over && is_shared) => drop(self.run(nth, "key ctrl+z")),
            Step::Finish if at_table && !is_over && (nth != GUEST || is_local || is_linked) => {
                self.run(nth, "key ctrl+w; key return");
                self.mark_moved(nth);
            }
            Step::Rematch if at_table && is_over && nth != GUEST => drop(self.run(nth, "click gadget Again")),
            Step::Leave => drop(self.run(nth, leave)),
            Step::Save if let Some(game) = self.look(nth) => {
                let path = self.saves.path().join(format!("{}-{}", FOLDER[nth], self.dice.below(3)));
                fs::write(path, crate::game::record::write(&game)).unwrap();
            }
            Step::Open
                if status["windows"][1].is_null()
                    && let Some(path) = self.any_file(nth) =>
            {
                self.open(nth, path);
            }
            Step::Copy
                if self.before_outage.is_none()
                    && let Some(path) = self.any_file(nth) =>
            {
                let folder = self.homes[FOLDER[nth]].path().join("games");
                if !path.starts_with(&self.saves) {
                    fs::create_dir_all(&folder).unwrap();
                    fs::copy(path, folder.join(format!("copy-{}.txt", self.log.len()))).unwrap();
                }
            }
            Step::Kill | Step::Resume => {
                self.restart(nth);
                if matches!(step, Step::Resume) && is_online(&self.run(nth, "click gadget Resume")) && nth != GUEST {
                    self.recall_guest("click gadget Resume");
                }
            }
            Step::FillOrFreeDisk if self.before_outage.is_some() => self.free_disk(),
            Step::FillOrFreeDisk => {
                fs::write(self.homes[0].path().join(FULL_DISK), "").unwrap();
                self.before_outage = Some(self.models[0].clone());
            }
            _ => {}
        }
    }

    fn open(&mut self, nth: usize, path: PathBuf) {
        let game = read_record::<Barricade>(&path).unwrap().game;
        let is_autosave = path.starts_with(self.homes[FOLDER[nth]].path().join("autosave"));
        let status = pick(&mut self.programs[nth].driver, 'o', &path);
        let is_refused = status["request"].as_str().is_some_and(|text| text.contains("in use"));
        let own = self.programs[nth].game.filter(|&(id, _)| id == game.id());
        let goes_on = is_autosave
            && own.is_some_and(|(id, _)| self.models[FOLDER[nth]].get(&id).is_some_and(|game| game.autosave.is_some()));
        if !is_refused && !goes_on && own.is_some() {
            self.programs[nth].game = None;
        }
        if is_online(&self.run(nth, "")) && nth != GUEST {
            self.recall_guest("click gadget Resume");
        }
    }

    /// Kills and restarts a program. If its disk is full, all programs restart, and the model expects only the changes
    /// that could not be written to be lost.
    fn restart(&mut self, nth: usize) {
        let Some(before) = self.before_outage.clone().filter(|_| nth != GUEST) else { return self.kill(nth) };
        (0..FOLDER.len()).for_each(|nth| self.kill(nth));
        self.models[0] = before;
        self.free_disk();
    }

    fn free_disk(&mut self) {
        fs::remove_file(self.homes[0].path().join(FULL_DISK)).unwrap();
        self.before_outage = None;
        self.let_time_pass(100);
    }

    /// Updates the model from the games that the programs have open.
    fn observe(&mut self) {
        let (host, mut under_way) = (self.guests_host(), BTreeSet::new());
        for (nth, folder) in FOLDER.into_iter().enumerate() {
            let Some(game) = self.look(nth) else { continue };
            let is_linked = host.is_some_and(|host| [host, GUEST].contains(&nth));
            let program = &mut self.programs[nth];
            let has_been_played = is_linked || program.game == Some((game.id(), true));
            program.game = Some((game.id(), has_been_played));
            program.seen.insert(game.id());
            let winner = game.outcome().and_then(|outcome| outcome.winner()).map(|seat| seat.index());
            assert!(winner.is_some() || under_way.insert((folder, game.id())), "two programs play one game");
            if has_been_played {
                let expected = self.models[folder].entry(game.id()).or_default();
                expected.autosave = winner.is_none().then_some(game.turns().len());
                expected.winner = expected.winner.or(winner);
            }
        }
    }

    /// Updates the guest's model when it has rejoined for a rematch: it then receives the end of the game that it
    /// missed, but never displays it.
    fn note_missed_ending(&mut self, found: &Model) {
        let [hosts, guests] = &mut self.models;
        for (id, expected) in guests.iter_mut().filter(|(_, expected)| expected.winner.is_none()) {
            let ending = Expected { autosave: None, winner: hosts.get(id).and_then(|game| game.winner) };
            if ending.winner.is_some() && found.get(id) == Some(&ending) {
                *expected = ending;
            }
        }
    }

    fn check(&mut self) {
        self.settle();
        self.observe();
        let guests = stored(&self.homes[1]);
        self.note_missed_ending(&guests);
        assert_eq!(guests, self.models[1], "at the guest, after {:?}", self.log);
        if self.before_outage.is_none() {
            assert_eq!(stored(&self.homes[0]), self.models[0], "after {:?}", self.log);
        }
    }
}

/// Runs one evening. Returns how many games were begun, and how many of those have a result.
fn evening(seed: u64) -> (usize, usize) {
    use Step::*;
    const STEPS: [Step; 24] = [
        Start,
        Start,
        Move,
        Move,
        Move,
        Move,
        Move,
        Move,
        Undo,
        Save,
        Save,
        Open,
        Open,
        Open,
        Copy,
        Finish,
        Finish,
        Rematch,
        Leave,
        Host,
        Join,
        Kill,
        Resume,
        FillOrFreeDisk,
    ];
    let mut evening = Evening::new(seed);
    for number in 0..STEPS_AN_EVENING {
        let nth = [0, 0, 0, 1, GUEST, GUEST][evening.dice.below(6)];
        let step =
            if number == 0 { [Start, Host][evening.dice.below(2)] } else { STEPS[evening.dice.below(STEPS.len())] };
        evening.log.push((nth, step));
        let play = std::panic::AssertUnwindSafe(|| {
            evening.take(nth, step);
            evening.check();
        });
        assert!(std::panic::catch_unwind(play).is_ok(), "seed {seed}: {:?}", evening.log);
    }
    if evening.before_outage.is_some() {
        evening.free_disk();
        evening.check();
    }
    let games = || evening.models.iter().flat_map(Model::values);
    (games().count(), games().filter(|game| game.winner.is_some()).count())
}

fn evenings(count: u64) {
    // Use plain threads, not rayon: an evening mostly waits for sockets and the disk, and it needs rayon's threads to
    // be free to read its results.
    let share = |first| (first..count).step_by(8).map(evening).collect::<Vec<_>>();
    let counts: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..8).map(|first| scope.spawn(move || share(first))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let (games, results) = counts.into_iter().fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    println!("{count} evenings began {games} games, and {results} have a result.");
    assert!(results > 0 && games > results);
}

#[test]
fn whatever_happens_every_game_is_there_once_at_its_latest_turn_with_its_first_result() {
    evenings(40);
}

/// Each seed gives a random sequence of steps that opens one game twice while a full disk keeps it from being saved.
#[test]
fn two_sessions_of_one_game_during_an_outage_leave_one_autosave() {
    for seed in [186, 405, 687] {
        assert!(evening(seed).0 > 0);
    }
}

#[test]
fn looking_at_a_finished_game_does_not_keep_another_program_from_playing_it_on() {
    assert!(evening(5737).0 > 0);
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_evenings() {
    evenings(10_000);
}
