//! The opponents' portraits and spoken lines.

use crate::game::{Level, Roster};
use crate::graphics::{Sheet, Sprite};
use crate::play::{Mood, PORTRAIT, Voice};
use crate::strateq::rules::Strateq;

static PORTRAITS: Sheet = Sheet::in_palette(include_bytes!("../../../gfx/officers.png"), super::art::PALETTE);

pub fn portrait(level: Level, mood: Mood) -> Sprite {
    PORTRAITS.square(PORTRAIT, Strateq::rung(level) as i32, mood as i32)
}

pub fn voice(level: Level) -> &'static Voice {
    &VOICES[Strateq::rung(level)]
}

#[rustfmt::skip]
static VOICES: [Voice; 16] = [
    // Recruit
    Voice {
        smug: &["It just went off!", "I hit something!", "Was that one of yours?"],
        hurt: &["Is that bad, Sarge?", "Nobody told me that.", "I want to go home."],
        won: "Wait till Mum hears!", lost: "Back to peeling potatoes.",
    },
    // Drummer
    Voice {
        smug: &["Rat-a-tat-tat!", "Did you see that, Sarge?", "Boom! That was me!"],
        hurt: &["Hey, mind my drum!", "That's not fair!", "I dropped my stick."],
        won: "Drum roll, please!", lost: "Can we play again?",
    },
    // Private
    Voice {
        smug: &["Oh. Did I get one?", "That woke me up.", "Do I get leave now?"],
        hurt: &["Five more minutes...", "Was I on watch?", "Must have nodded off."],
        won: "Good. Time for a nap.", lost: "Wake me for the next one.",
    },
    // Corporal
    Voice {
        smug: &["Charge!", "Ha! Who's next?", "That's one for me."],
        hurt: &["Only a scratch!", "Where did that come from?", "Plenty more of those."],
        won: "That's worth a stripe.", lost: "We'd nearly got you.",
    },
    // Gunner
    Voice {
        smug: &["Bang on!", "WHAT? DID I HIT IT?", "Next target, please."],
        hurt: &["Who's shooting back?", "SPEAK UP!", "My ears are ringing."],
        won: "CEASE FIRE? ALREADY?", lost: "Out of shells, I am.",
    },
    // Sapper
    Voice {
        smug: &["Undermined.", "Measured twice, hit once.", "Mind the hole."],
        hurt: &["That wanted propping.", "Didn't see that one.", "A bit of subsidence."],
        won: "Solid work, that.", lost: "It's all caved in.",
    },
    // Sergeant
    Voice {
        smug: &["Eyes front!", "Call that a formation?", "Seen it all before."],
        hurt: &["Close the ranks!", "Who left that gap?", "Steady, you lot!"],
        won: "Dismissed!", lost: "Not bad, for a civilian.",
    },
    // Cadet
    Voice {
        smug: &["Just as in the manual.", "I knew that would be set!", "Full marks, I think."],
        hurt: &["That's not in the book!", "May I do a resit?", "Let me note that down."],
        won: "Top of the class!", lost: "I must revise.",
    },
    // Ensign
    Voice {
        smug: &["Down she goes!", "A shot across the bows.", "Aye aye, got one!"],
        hurt: &["Man overboard!", "We're shipping water.", "Choppy, isn't it?"],
        won: "Hoist the colours!", lost: "Abandon ship!",
    },
    // Captain
    Voice {
        smug: &["According to plan.", "Awfully sorry, old thing.", "Right on time."],
        hurt: &["I say! Good shot.", "A small change of plan.", "Rather inconvenient."],
        won: "Home in time for tea.", lost: "Your day, I think.",
    },
    // Major
    Voice {
        smug: &["I only need the one eye.", "Two targets. Pick one.", "Pinned, my dear."],
        hurt: &["I've had worse.", "From my blind side, eh?", "You'll pay for that."],
        won: "Clean and quick.", lost: "Well fought. Next time.",
    },
    // Colonel
    Voice {
        smug: &["Bagged one, what!", "Jolly good sport.", "One for the trophy room."],
        hurt: &["Confound it!", "Dashed unsporting.", "Great Scott!"],
        won: "Capital! Capital!", lost: "I shall write to someone.",
    },
    // General
    Voice {
        smug: &["You took the bait.", "Page one of my book.", "A classic pincer."],
        hurt: &["An acceptable loss.", "Or was it bait?", "Hrrmph."],
        won: "One for the memoirs.", lost: "I shall study this.",
    },
    // Admiral
    Voice {
        smug: &["The tide is turning.", "No harbour for you.", "A full broadside."],
        hurt: &["Only a squall.", "Hold your course.", "We've weathered worse."],
        won: "The seas are mine.", lost: "I strike my flag.",
    },
    // Viceroy
    Voice {
        smug: &["How kind of you.", "We are amused.", "A small tribute."],
        hurt: &["How very vulgar.", "We are not amused.", "A province, no more."],
        won: "You may kneel now.", lost: "We shall retire abroad.",
    },
    // Marshal
    Voice {
        smug: &["Decided ten turns ago.", "Inevitable.", "As on the map."],
        hurt: &["Noted.", "A bold stroke.", "It changes little."],
        won: "The campaign is closed.", lost: "My baton is yours.",
    },
];
