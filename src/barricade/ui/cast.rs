//! The portraits and spoken lines of the fifteen opponents.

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
        smug: &["Oh! Was that you?", "Sorry, I tripped.", "I didn't mean to!",
            "Pardon my beak.", "Were we racing?", "Oops-a-daisy."],
        hurt: &["Ooh, the start again.", "Not extinct yet!", "Where was I going?",
            "Is this the way out?", "I liked it here anyway.", "Oh. Hello again, start."],
        won: "Is it over? Did I win?", lost: "What a lovely walk.",
    },
    // Puppy
    Voice {
        smug: &["Tag! You're it!", "Got you! Throw again!", "Was that a chew toy?",
            "Woof! Mine now!", "Look what I caught!", "Chase me! Chase me!"],
        hurt: &["Yip!", "Again! Again!", "But I was being good!",
            "Was that a game too?", "Not the kennel!", "I'll fetch myself back."],
        won: "Who's a good dog? Me!", lost: "Can we play again? Now?",
    },
    // Hare
    Voice {
        smug: &["Out of my way!", "No time to brake.", "Beep beep!",
            "Coming through!", "Was that a bump?", "Can't stop, sorry!"],
        hurt: &["I'll catch up. Easily.", "Didn't see you there.", "More room to run!",
            "A warm-up lap.", "I was resting my eyes.", "Hare today, gone again."],
        won: "First, and time for tea.", lost: "I only had a short nap.",
    },
    // Mouse
    Voice {
        smug: &["Eek! Did I do that?", "Please don't be cross.", "You startled me!",
            "I only squeaked!", "Oh dear, oh dear.", "Don't tell the cat."],
        hurt: &["I knew it wasn't safe.", "Back to my hole.", "Eek!",
            "Was that the cat?", "I should have hidden.", "My poor whiskers."],
        won: "Nobody noticed me.", lost: "Well, I'm in one piece.",
    },
    // Bull
    Voice {
        smug: &["Moo-ve over!", "I saw red.", "Who's next?",
            "Horns first!", "Mind the china.", "That felt good."],
        hurt: &["Now I'm angry.", "You'll pay for that.", "Snort!",
            "Who waved that flag?", "Stand still, you!", "I'm pawing the ground."],
        won: "Straight through the lot.", lost: "Too many corners.",
    },
    // Sheep
    Voice {
        smug: &["The flock needs room.", "Baa-d luck.", "We were here first.",
            "Ewe had it coming.", "The others pushed me.", "Off our meadow."],
        hurt: &["One of us is lost!", "Wait for me, everyone!", "Fleeced again.",
            "Count us again!", "Shear bad luck.", "I hate being alone."],
        won: "All home, all together.", lost: "We'll follow you, then.",
    },
    // Badger
    Voice {
        smug: &["Nothing personal.", "That's my patch.", "Mind how you go.",
            "All in a night's work.", "Room for one only.", "Rules are rules."],
        hurt: &["Hm. Back to digging.", "Fair enough.", "I'll remember that.",
            "A setback, no more.", "I've had worse winters.", "Nose down, and on."],
        won: "Steady does it.", lost: "Well played, I must say.",
    },
    // Beaver
    Voice {
        smug: &["Site closed. Go round.", "Timber!", "Hard hats only.",
            "You're in my river.", "No planning permission.", "Clearing the site."],
        hurt: &["Dam it.", "All that work, undone.", "A leak in my plans.",
            "Back to the drawings.", "More logs, then.", "I'll gnaw on that."],
        won: "Built to last.", lost: "Washed away. Next time.",
    },
    // Cheetah
    Voice {
        smug: &["Blink, and you're gone.", "Too slow!", "Eat my dust.",
            "Spot you later.", "Nought to gone.", "Keep up, do."],
        hurt: &["Worth the risk.", "Just a pit stop.", "You needed the lead.",
            "Now it's a race.", "I'll lap you yet.", "Cornered too fast."],
        won: "What kept you?", lost: "Out of breath...",
    },
    // Tortoise
    Voice {
        smug: &["I did... warn you.", "All in good time.", "Pardon... me.",
            "Slow... and sure.", "I saw you... days ago.", "Mind... my shell."],
        hurt: &["That took me ages.", "No hurry. None at all.", "Good thing I've a shell.",
            "Well... here we go.", "I packed... a lunch.", "There goes... Tuesday."],
        won: "You know the old story.", lost: "Has it ended... already?",
    },
    // Wolf
    Voice {
        smug: &["I could smell you.", "So far from home...", "The hunt is on.",
            "Strayed, did we?", "What big steps you had.", "Supper."],
        hurt: &["Grrr.", "Run while you can.", "You have teeth, then.",
            "The moon is still young.", "I have your scent now.", "Only a flesh wound."],
        won: "Awoooo!", lost: "The pack will be back.",
    },
    // Spider
    Voice {
        smug: &["Do drop in again.", "You touched a thread.", "Caught.",
            "Stay a while.", "Hanging by a thread.", "Into my parlour."],
        hurt: &["I have more legs.", "I shall spin it anew.", "Mind the web!",
            "Try, try again.", "Down the spout I go.", "You'll stick next time."],
        won: "All wrapped up.", lost: "You slipped the net.",
    },
    // Fox
    Voice {
        smug: &["Oh, was that yours?", "How careless of you.", "Too tempting, sorry.",
            "Did you drop this?", "Never trust a smile.", "Through the back door."],
        hurt: &["All part of the plan.", "Clever. I like that.", "Outfoxed? For now.",
            "Gone to ground.", "I let you have that.", "Call off the hounds."],
        won: "A pleasure, as always.", lost: "The grapes were sour.",
    },
    // Owl
    Voice {
        smug: &["As I expected.", "One ought to look up.", "Who? You.",
            "A textbook case.", "Do take notes.", "I saw it in the dark."],
        hurt: &["I had weighed that.", "The odds were against it.", "Most instructive.",
            "A footnote, merely.", "How very improbable.", "Ruffled, not beaten."],
        won: "Wisdom prevails.", lost: "I must read up on this.",
    },
    // Sphinx
    Voice {
        smug: &["It was foretold.", "The sand runs back.", "Wrong answer.",
            "Four legs, then none.", "You may not pass.", "So it was written."],
        hurt: &["I have time. Ages of it.", "A grain in the desert.", "First my nose, now this.",
            "Empires fall too.", "That, too, was foreseen.", "Ask me again tomorrow."],
        won: "The riddle stands.", lost: "You have solved me.",
    },
];
