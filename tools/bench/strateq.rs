//! Measures how fast and how deep Strateq's Marshal searches in 100 ms: `cargo bench --bench strateq`.

use std::time::{Duration, Instant};

use barricadewb::internals::game::{Level, Question, Roster, Rules};
use barricadewb::internals::strateq::players::evaluator::Evaluator;
use barricadewb::internals::strateq::players::search::{Limits, Search};
use barricadewb::internals::strateq::rules::{Position, Strateq};
use barricadewb::internals::strateq::ruleset::Army;

const TIME: Duration = Duration::from_millis(100);
const POSITIONS: usize = 60;

/// Returns every fifth position of games between two Captains.
fn positions(rules: &Strateq) -> Vec<Position> {
    let game = |seed| {
        let mut captain = Strateq::built_in(Level::new(4));
        std::iter::successors(Some(rules.start(seed)), move |position| {
            let reply = captain.choose(&Question::new(rules, position, ())).ok().filter(|reply| !reply.resigns)?;
            Some(rules.after(position, Some(reply.action))).filter(|next| rules.outcome(next).is_none())
        })
    };
    (1..).flat_map(game).step_by(5).take(POSITIONS).collect()
}

fn main() {
    println!("army      nodes a second  median depth  least  most");
    for army in Army::ALL {
        let (rules, evaluator) = (&**army.rules(), Evaluator::tuned(army.rules()));
        let (mut nodes, mut spent, mut depths) = (0, Duration::ZERO, Vec::new());
        for position in positions(rules) {
            let question = Question { time: Some(TIME), ..Question::new(rules, &position, ()) };
            let began = Instant::now();
            let mut search = Search::new(&question, &evaluator, Limits::positions(u64::MAX));
            search.best(rules.actions(&position));
            spent += began.elapsed();
            nodes += search.positions();
            depths.push(search.depth_reached());
        }
        depths.sort_unstable();
        let [least, median, most] = [0, POSITIONS / 2, POSITIONS - 1].map(|nth| depths[nth]);
        println!("{:<9} {:>14.0} {median:>13} {least:>6} {most:>5}", army.name(), nodes as f64 / spent.as_secs_f64());
    }
}
