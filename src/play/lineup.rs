//! The assignment of players to seats, and the gadgets that edit it.

use crate::game::{Entrant, Name, Origin, PerSeat, Role, Roster, Rules, Seat};
use crate::graphics::Rect;
use crate::intuition::Gadget;

/// The width of the button beside a seat's cycle gadget.
const MORE: i32 = 16;

/// The entrant in each seat, and the earlier entrants that the seat's cycle gadget still offers.
#[derive(Clone, Debug, Default)]
pub struct Lineup {
    entrants: PerSeat<Entrant>,
    /// The last person in each seat. Like the last outside player or guest in `outsiders`, they remain a choice.
    people: PerSeat<Option<Name>>,
    outsiders: PerSeat<Option<Entrant>>,
}

impl Lineup {
    pub fn new(entrants: PerSeat<Entrant>) -> Lineup {
        let mut lineup = Lineup::default();
        Seat::ALL.into_iter().zip(entrants.0).for_each(|(seat, entrant)| lineup.set(seat, entrant));
        lineup
    }

    pub fn entrants(&self) -> &PerSeat<Entrant> {
        &self.entrants
    }

    pub fn set(&mut self, seat: Seat, entrant: Entrant) {
        match entrant.role {
            Role::Human => self.people[seat] = entrant.name.clone(),
            Role::Outside(_) | Role::Guest => self.outsiders[seat] = Some(entrant.clone()),
            Role::Level(_) | Role::Absent(_) => {}
        }
        self.entrants[seat] = entrant;
    }

    /// Returns a seat's cycle gadget and, at the right end of `rect`, a button that opens the full choice of players.
    /// The cycle gadget is labelled with the seat's number. The two are named `Player N` and `Name N` after it.
    pub fn gadgets<'a, R: Roster, M: Clone + 'a>(
        &self,
        seat: Seat,
        rect: Rect,
        on_choice: fn(Seat, Entrant) -> M,
        on_more: fn(Seat) -> M,
    ) -> [Gadget<'a, M>; 2] {
        let (person, built_in) = (Entrant::person(self.people[seat].clone()), R::levels().map(Entrant::built_in));
        let choices: Vec<Entrant> = [person].into_iter().chain(built_in).chain(self.outsiders[seat].clone()).collect();
        let active = choices.iter().position(|choice| choice.role == self.entrants[seat].role).unwrap_or(0);
        let caption = |choice: &Entrant| match choice.role {
            Role::Level(level) => format!("{level} {}", choice.name::<R>()),
            _ => choice.name::<R>().into(),
        };
        let mut captions: Vec<String> = choices.iter().map(caption).collect();
        captions[active] = caption(&self.entrants[seat]);
        let (cycle, more) = (Rect { w: rect.w - MORE - 2, ..rect }, Rect { x: rect.right() - MORE, w: MORE, ..rect });
        let on_choice = move |choice: usize| on_choice(seat, choices[choice].clone());
        [
            Gadget::cycle(cycle, &format!("_{seat}"), &captions, active, on_choice).named(format!("Player {seat}")),
            Gadget::button(more, "…", on_more(seat)).named(format!("Name {seat}")),
        ]
    }

    /// Returns a one-line description of a seat's player.
    pub fn style<R: Roster>(&self, seat: Seat) -> String {
        match &self.entrants[seat].role {
            Role::Human if self.entrants[seat].name.is_none() => "A person. Press … to give a name".into(),
            Role::Guest => "A network guest: Play invites them".into(),
            Role::Human | Role::Absent(_) => "Somebody at the mouse or the keys".into(),
            Role::Level(level) => R::character(*level).style.into(),
            Role::Outside(Origin::Command(command)) => command.clone(),
            Role::Outside(Origin::Routine(_)) => "A routine in AMOS".into(),
        }
    }

    /// Returns the entrants as text for the preferences file. An outside player's command is never stored, so that no
    /// file can start a program.
    pub fn remembered(&self) -> [String; 4] {
        self.entrants.0.each_ref().map(|entrant| without_command(entrant.clone()).to_string())
    }

    /// Parses the output of [`Lineup::remembered`].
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
        Role::Human | Role::Guest | Role::Level(_) => entrant,
    }
}

/// The rules and entrants for a new game.
pub struct Setup<R> {
    pub rules: R,
    pub entrants: PerSeat<Entrant>,
}

impl<R> Setup<R> {
    /// Ensures that a guest has a seat. If none has, a guest takes the first computer's seat, or else the last seat.
    pub fn with_guest(mut self) -> Self
    where
        R: Rules,
    {
        let seats = self.rules.seats();
        let with = |is_wanted: fn(&Entrant) -> bool| seats.iter().find(|&&seat| is_wanted(&self.entrants[seat]));
        if with(|entrant| entrant.role == Role::Guest).is_none()
            && let Some(&seat) = with(|entrant| !entrant.is_human()).or(seats.last())
        {
            self.entrants[seat] = Role::Guest.into();
        }
        self
    }

    /// Turns every guest into a person who plays at this machine.
    pub fn without_guests(mut self) -> Self {
        for guest in self.entrants.0.iter_mut().filter(|entrant| entrant.role == Role::Guest) {
            guest.role = Role::Human;
        }
        self
    }
}
