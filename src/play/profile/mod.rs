//! The user's persistent data: preferences, people, stored games and results.

mod autosaver;
pub mod library;
mod people;
mod preferences;
mod record_file;
pub mod results;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

pub use autosaver::Autosaver;
pub use people::People;
pub use preferences::{Preferences, PreferencesFile, Recalled, Speed};
pub use record_file::{RecordContents, check_record_file};

use super::lineup::Setup;
use crate::audio::Cue;
use crate::engine::{Job, Loudness, Outbox, Prefs, Stream, Workers};
use crate::files::{self, Stored};
use crate::game::{Aids, Date, Entrant, Game, GameId, Name, PerSeat, Playable, Role, Seat, derive_seed};
pub use library::DATA_FOLDER;
use library::{Entry, Library};
use results::{Ledger, Standing};

const FOLDERS: [&str; 5] = ["", "autosave", "drafts", "games", "network"];

/// The source of the seeds for the games of one run.
#[derive(Clone, Copy)]
pub struct Seed {
    /// The next game's seed.
    pub value: u64,
    /// Whether the user chose the seed and is not running a script, and so could know the rolls in advance.
    pub is_known: bool,
}

/// A running program's view of the data folder. Without a data folder, the data lasts only for this run.
pub struct Profile<R: Playable> {
    pub library: Option<Library<R>>,
    /// The current preferences. [`Profile::store_changes`] writes them to disk.
    pub file: PreferencesFile,
    stored_file: PreferencesFile,
    file_stream: Stream,
    pub prefs: Prefs,
    pub people: People,
    pub seed: Seed,
    /// The people's standings as last read. `coming_standings` is the job that reloads them.
    standings: Vec<Standing>,
    coming_standings: Option<Job<Ledger>>,
    /// The path given with `--record`, until the first game's autosaver takes it.
    record: Option<PathBuf>,
    /// The finished games of this run, if there is no data folder.
    unkept: Vec<Entry>,
    /// The ids and seeds of the games in `unkept`, so that only the first ending of each counts.
    ended: HashSet<(Option<GameId>, Option<u64>)>,
}

impl<R: Playable> Profile<R> {
    pub fn new(home: Option<PathBuf>, file: PreferencesFile, seed: Seed, record: Option<PathBuf>) -> Self {
        Profile {
            library: home.map(Library::new),
            stored_file: file.clone(),
            file,
            file_stream: Stream::new(&DATA_FOLDER),
            prefs: Prefs::default(),
            people: People::default(),
            seed,
            standings: Vec::new(),
            coming_standings: None,
            record,
            unkept: Vec::new(),
            ended: HashSet::new(),
        }
    }

    pub fn home(&self) -> Option<&Path> {
        self.library.as_ref().map(Library::home)
    }

    pub fn preferences(&self) -> Preferences {
        self.file.preferences
    }

    /// Removes temporary files that a killed program has left in the data folder.
    pub fn sweep(&self, workers: &Workers) {
        if let Some(home) = self.home().map(Path::to_owned) {
            workers.write(move || FOLDERS.into_iter().for_each(|folder| files::sweep(&home.join(folder))));
        }
    }

    /// Sets the lobby state to restore at the next start.
    pub fn remember_setup(&mut self, setup: Value) {
        self.file.setup = setup;
    }

    pub fn has_changes(&self) -> bool {
        self.file != self.stored_file
    }

    pub fn store_changes(&mut self, workers: &Workers) {
        if self.has_changes() {
            self.stored_file = self.file.clone();
            if let Some(home) = self.home() {
                let (file, path) = (self.file.clone(), PreferencesFile::path(home, R::NAME));
                workers.store(self.file_stream, move || file.save(&path));
            }
        }
    }

    /// Sets the volume for all programs, and plays a step sound as a sample.
    pub fn set_sound<M: Clone + 'static>(&mut self, sound: Loudness, out: &mut Outbox<M>) {
        self.prefs.sound = sound;
        out.use_prefs(self.prefs.clone());
        out.play(Cue::Step);
        if let Some(path) = self.home().map(Prefs::path) {
            out.workers.store(Stream::new(&DATA_FOLDER), move || Prefs::amend(&path, |prefs| prefs.sound = sound));
        }
    }

    /// Adds these names to the list of people, or moves them to its front.
    pub fn meet(&mut self, names: Vec<Name>, workers: &Workers) {
        if !names.is_empty() {
            self.change_people(workers, move |people| names.iter().for_each(|name| people.meet(name)));
        }
    }

    pub fn forget(&mut self, name: Name, workers: &Workers) {
        self.change_people(workers, move |people| people.forget(&name));
    }

    fn change_people(&mut self, workers: &Workers, change: impl Fn(&mut People) + Send + 'static) {
        change(&mut self.people);
        if let Some(path) = self.home().map(People::path) {
            workers.store(Stream::new(&DATA_FOLDER), move || People::amend(&path, &change));
        }
    }

    /// Creates a game with the next seed. The seat `first` moves first, or the lowest seat if it is `None`.
    pub fn new_game(&mut self, Setup { rules, entrants }: Setup<R>, first: Option<Seat>) -> Game<R> {
        let seed = self.seed.value;
        self.seed.value = derive_seed(seed, 1);
        let start = rules.start(seed);
        let start = if let Some(seat) = first { rules.begun_by(start, seat) } else { start };
        let mut game = Game::from_position(Arc::new(rules), entrants, start, Some(seed));
        game.aids.set(Aids::SEED, self.seed.is_known);
        // Without a data folder this is a script. Omit the random id and the time, so that its records are repeatable.
        game.stated_id = self.home().map(|_| GameId::random());
        game.date = Some(if self.home().is_some() { Date::now() } else { Date::today() });
        game
    }

    /// Creates an autosaver for `game`. Only the first gets the `--record` file, so later games cannot replace it.
    pub fn autosaver(&mut self, game: &Game<R>, workers: &Workers) -> Autosaver<R> {
        Autosaver::new(game, self.library.as_ref().map(|library| library.slot(game)), self.record.take(), workers)
    }

    /// Starts reading the results, including those of `game`, which has just ended.
    pub fn results_after(&mut self, game: &Game<R>, workers: &Workers) -> Job<Ledger> {
        // A script's games have no ids, so their seeds tell them apart.
        if self.library.is_none() && self.ended.insert((game.stated_id, game.seed())) {
            self.unkept.push(Entry::unkept(game));
        }
        self.results(workers)
    }

    pub fn refresh_standings(&mut self, workers: &Workers) {
        self.coming_standings = Some(self.results(workers));
    }

    /// Collects the reloaded standings. Returns whether they have just arrived.
    pub fn poll_standings(&mut self) -> bool {
        let Some(Ok(ledger)) = Job::collect(&mut self.coming_standings) else { return false };
        self.standings = ledger.people;
        true
    }

    /// Returns the standing of the first person among `entrants`.
    pub fn standing_of_first(&self, entrants: &PerSeat<Entrant>) -> Option<&Standing> {
        let person = entrants.0.iter().find(|entrant| entrant.role == Role::Human)?;
        let who = Standing::newcomer(person.name::<R>()).who;
        self.standings.iter().find(|standing| standing.who == who)
    }

    pub fn results(&self, workers: &Workers) -> Job<Ledger> {
        let (home, unkept, disk) = (self.home().map(Path::to_owned), self.unkept.clone(), workers.clone());
        // Stay off the disk thread, so that a first read of thousands of records does not delay autosaves.
        workers.think(move |_| {
            disk.flush();
            home.map_or_else(|| Ledger::new::<R>(unkept), |home| Ledger::read::<R>(&home))
        })
    }
}
