//! Choosing who has each seat.

use crate::game::{Entrant, PerSeat, Roster, Seat};
use crate::graphics::Rect;
use crate::intuition::Gadget;

/// Who sits where. An outside player that gives up its seat stays among that seat's choices.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    pub entrants: PerSeat<Entrant>,
    outsiders: PerSeat<Option<Entrant>>,
}

impl Lineup {
    pub fn new(entrants: PerSeat<Entrant>) -> Lineup {
        let outsider = |seat| Some(entrants[seat].clone()).filter(|entrant| matches!(entrant, Entrant::Outside(_)));
        Lineup { outsiders: PerSeat::from_fn(outsider), entrants }
    }

    /// The cycle gadget of a seat, labelled with the seat's number and named `Player 1` to `Player 4`.
    pub fn cycle<'a, R: Roster, M: 'a>(
        &self,
        seat: Seat,
        rect: Rect,
        on_choice: fn(Seat, Entrant) -> M,
    ) -> Gadget<'a, M> {
        let built_in = (1..=R::top_level()).map(Entrant::Level);
        let choices: Vec<Entrant> =
            [Entrant::Human].into_iter().chain(built_in).chain(self.outsiders[seat].clone()).collect();
        let caption = |choice: &Entrant| match choice {
            Entrant::Level(level) => format!("{level} {}", choice.name::<R>()),
            _ => choice.name::<R>().into(),
        };
        let names: Vec<String> = choices.iter().map(caption).collect();
        let active = choices.iter().position(|choice| *choice == self.entrants[seat]).unwrap_or(0);
        Gadget::cycle(rect, &format!("_{seat}"), &names, active, move |choice| on_choice(seat, choices[choice].clone()))
            .named(format!("Player {seat}"))
    }

    /// A line that introduces the player of a seat.
    pub fn style<R: Roster>(&self, seat: Seat) -> String {
        match &self.entrants[seat] {
            Entrant::Human => "Somebody at the mouse or the keys".into(),
            Entrant::Level(level) => R::character(*level).style.into(),
            Entrant::Outside(command) => command.clone(),
        }
    }

    /// The entrants as preferences keep them. A command is never stored, so that no file can start a program.
    pub fn remembered(&self) -> [String; 4] {
        self.entrants.0.each_ref().map(|entrant| entrant.clone().without_command().to_string())
    }

    /// Reads what [`Lineup::remembered`] gave.
    pub fn recall<R: Roster>(names: &[String; 4]) -> Result<Lineup, String> {
        let mut entrants = PerSeat::default();
        for seat in Seat::ALL {
            entrants[seat] = Entrant::parse::<R>(&names[seat.index()])?.without_command();
        }
        Ok(Lineup::new(entrants))
    }
}
