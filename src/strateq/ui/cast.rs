//! The officers' portraits and lines.

use crate::graphics::{Sheet, Sprite};
use crate::play::cast::{Mood, PORTRAIT, Voice};

static PORTRAITS: Sheet = Sheet::new(include_bytes!("../../../gfx/officers.png"));

pub fn portrait(level: u8, mood: Mood) -> Sprite {
    PORTRAITS.square(PORTRAIT, i32::from(level) - 1, mood as i32)
}

pub fn voice(level: u8) -> &'static Voice {
    &VOICES[usize::from(level) - 1]
}

#[rustfmt::skip]
static VOICES: [Voice; 6] = [
    // Recruit
    Voice {
        smug: ["It just went off!", "I hit something!", "Was that one of yours?"],
        hurt: ["Is that bad, Sarge?", "Nobody told me that.", "I want to go home."],
        won: "Wait till Mum hears!", lost: "Back to peeling potatoes.",
    },
    // Corporal
    Voice {
        smug: ["Charge!", "Ha! Who's next?", "That's one for me."],
        hurt: ["Only a scratch!", "Where did that come from?", "Plenty more of those."],
        won: "That's worth a stripe.", lost: "We'd nearly got you.",
    },
    // Sergeant
    Voice {
        smug: ["Eyes front!", "Call that a formation?", "Seen it all before."],
        hurt: ["Close the ranks!", "Who left that gap?", "Steady, you lot!"],
        won: "Dismissed!", lost: "Not bad, for a civilian.",
    },
    // Captain
    Voice {
        smug: ["According to plan.", "Awfully sorry, old thing.", "Right on time."],
        hurt: ["I say! Good shot.", "A small change of plan.", "Rather inconvenient."],
        won: "Home in time for tea.", lost: "Your day, I think.",
    },
    // General
    Voice {
        smug: ["You took the bait.", "Page one of my book.", "A classic pincer."],
        hurt: ["An acceptable loss.", "Or was it bait?", "Hrrmph."],
        won: "One for the memoirs.", lost: "I shall study this.",
    },
    // Marshal
    Voice {
        smug: ["Decided ten turns ago.", "Inevitable.", "As on the map."],
        hurt: ["Noted.", "A bold stroke.", "It changes little."],
        won: "The campaign is closed.", lost: "My baton is yours.",
    },
];
