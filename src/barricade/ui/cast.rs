//! The fifteen characters' portraits and lines.

use crate::barricade::rules::Barricade;
use crate::game::{Level, Roster};
use crate::graphics::{Sheet, Sprite};
use crate::play::{Mood, PORTRAIT, Voice};

static PORTRAITS: Sheet = Sheet::new(include_bytes!("../../../gfx/animals.png"));

pub fn portrait(level: Level, mood: Mood) -> Sprite {
    PORTRAITS.square(PORTRAIT, Barricade::rung(level) as i32, mood as i32)
}

pub fn voice(level: Level) -> &'static Voice {
    &VOICES[Barricade::rung(level)]
}

#[rustfmt::skip]
static VOICES: [Voice; 15] = [
    // Dodo
    Voice {
        smug: ["Oh! Was that you?", "Sorry, I tripped.", "I didn't mean to!"],
        hurt: ["Ooh, the start again.", "Not extinct yet!", "Where was I going?"],
        won: "Is it over? Did I win?", lost: "What a lovely walk.",
    },
    // Puppy
    Voice {
        smug: ["Tag! You're it!", "Got you! Throw again!", "Was that a chew toy?"],
        hurt: ["Yip!", "Again! Again!", "But I was being good!"],
        won: "Who's a good dog? Me!", lost: "Can we play again? Now?",
    },
    // Hare
    Voice {
        smug: ["Out of my way!", "No time to brake.", "Beep beep!"],
        hurt: ["I'll catch up. Easily.", "Didn't see you there.", "More room to run!"],
        won: "First, and time for tea.", lost: "I only had a short nap.",
    },
    // Mouse
    Voice {
        smug: ["Eek! Did I do that?", "Please don't be cross.", "You startled me!"],
        hurt: ["I knew it wasn't safe.", "Back to my hole.", "Eek!"],
        won: "Nobody noticed me.", lost: "Well, I'm in one piece.",
    },
    // Bull
    Voice {
        smug: ["Moo-ve over!", "I saw red.", "Who's next?"],
        hurt: ["Now I'm angry.", "You'll pay for that.", "Snort!"],
        won: "Straight through the lot.", lost: "Too many corners.",
    },
    // Sheep
    Voice {
        smug: ["The flock needs room.", "Baa-d luck.", "We were here first."],
        hurt: ["One of us is lost!", "Wait for me, everyone!", "Fleeced again."],
        won: "All home, all together.", lost: "We'll follow you, then.",
    },
    // Badger
    Voice {
        smug: ["Nothing personal.", "That's my patch.", "Mind how you go."],
        hurt: ["Hm. Back to digging.", "Fair enough.", "I'll remember that."],
        won: "Steady does it.", lost: "Well played, I must say.",
    },
    // Beaver
    Voice {
        smug: ["Site closed. Go round.", "Timber!", "Hard hats only."],
        hurt: ["Dam it.", "All that work, undone.", "A leak in my plans."],
        won: "Built to last.", lost: "Washed away. Next time.",
    },
    // Cheetah
    Voice {
        smug: ["Blink, and you're gone.", "Too slow!", "Eat my dust."],
        hurt: ["Worth the risk.", "Just a pit stop.", "You needed the lead."],
        won: "What kept you?", lost: "Out of breath...",
    },
    // Tortoise
    Voice {
        smug: ["I did... warn you.", "All in good time.", "Pardon... me."],
        hurt: ["That took me ages.", "No hurry. None at all.", "Good thing I've a shell."],
        won: "You know the old story.", lost: "Has it ended... already?",
    },
    // Wolf
    Voice {
        smug: ["I could smell you.", "So far from home...", "The hunt is on."],
        hurt: ["Grrr.", "Run while you can.", "You have teeth, then."],
        won: "Awoooo!", lost: "The pack will be back.",
    },
    // Spider
    Voice {
        smug: ["Do drop in again.", "You touched a thread.", "Caught."],
        hurt: ["I have more legs.", "I shall spin it anew.", "Mind the web!"],
        won: "All wrapped up.", lost: "You slipped the net.",
    },
    // Fox
    Voice {
        smug: ["Oh, was that yours?", "How careless of you.", "Too tempting, sorry."],
        hurt: ["All part of the plan.", "Clever. I like that.", "Outfoxed? For now."],
        won: "A pleasure, as always.", lost: "The grapes were sour.",
    },
    // Owl
    Voice {
        smug: ["As I expected.", "One ought to look up.", "Who? You."],
        hurt: ["I had weighed that.", "The odds were against it.", "Most instructive."],
        won: "Wisdom prevails.", lost: "I must read up on this.",
    },
    // Sphinx
    Voice {
        smug: ["It was foretold.", "The sand runs back.", "Wrong answer."],
        hurt: ["I have time. Ages of it.", "A grain in the desert.", "First my nose, now this."],
        won: "The riddle stands.", lost: "You have solved me.",
    },
];
