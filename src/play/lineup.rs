//! Choosing who has each seat.

use crate::game::{Entrant, PerSeat, Role, Roster, Seat};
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
        let outsider = |seat| Some(entrants[seat].clone()).filter(|entrant| matches!(entrant.role, Role::Outside(_)));
        Lineup { outsiders: PerSeat::from_fn(outsider), entrants }
    }

    /// The cycle gadget of a seat, labelled with the seat's number and named `Player 1` to `Player 4`.
    pub fn cycle<'a, R: Roster, M: 'a>(
        &self,
        seat: Seat,
        rect: Rect,
        on_choice: fn(Seat, Entrant) -> M,
    ) -> Gadget<'a, M> {
        let built_in = (1..=R::top_level()).map(Entrant::level);
        let choices: Vec<Entrant> =
            [Entrant::HUMAN].into_iter().chain(built_in).chain(self.outsiders[seat].clone()).collect();
        let caption = |choice: &Entrant| match choice.role {
            Role::Level(level) => format!("{level} {}", choice.name::<R>()),
            _ => choice.name::<R>().into(),
        };
        let names: Vec<String> = choices.iter().map(caption).collect();
        let active = choices.iter().position(|choice| choice.role == self.entrants[seat].role).unwrap_or(0);
        Gadget::cycle(rect, &format!("_{seat}"), &names, active, move |choice| on_choice(seat, choices[choice].clone()))
            .named(format!("Player {seat}"))
    }

    /// A line that introduces the player of a seat.
    pub fn style<R: Roster>(&self, seat: Seat) -> String {
        match &self.entrants[seat].role {
            Role::Human | Role::Absent(_) => "Somebody at the mouse or the keys".into(),
            Role::Level(level) => R::character(*level).style.into(),
            Role::Outside(command) => command.clone(),
        }
    }

    /// The entrants as preferences keep them. A command is never stored, so that no file can start a program.
    pub fn remembered(&self) -> [String; 4] {
        self.entrants.0.each_ref().map(|entrant| without_command(entrant.clone()).to_string())
    }

    /// Reads what [`Lineup::remembered`] gave.
    pub fn recall<R: Roster>(names: &[String; 4]) -> Result<Lineup, String> {
        let mut entrants = PerSeat::default();
        for seat in Seat::ALL {
            entrants[seat] = without_command(Entrant::recall::<R>(&names[seat.index()])?);
        }
        Ok(Lineup::new(entrants))
    }
}

fn without_command(entrant: Entrant) -> Entrant {
    match entrant.role {
        Role::Outside(_) | Role::Absent(_) => Entrant::HUMAN,
        Role::Human | Role::Level(_) => entrant,
    }
}
