//! Fair dice for network games: nobody can choose the rolls, and no guest can predict them.
//!
//! The host commits to a secret, each guest then adds a random share, and every roll is derived from the secret and all
//! the shares. The host reveals the secret when the game ends.

use blake2::{Blake2s256, Digest};
use rand::TryRng;
use serde::{Deserialize, Serialize};

use crate::game::{Comment, Dice, Game, Notation, Random, Roll, Rules};

/// A 256-bit value: a secret, a share, a token or a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(#[serde(with = "hex")] pub [u8; 32]);

/// The guests' random contributions to the dice, indexed by seat.
pub type Shares = [Option<Key>; 4];

impl Key {
    pub fn random() -> Key {
        let mut key = [0; 32];
        rand::rngs::SysRng.try_fill_bytes(&mut key).expect("every system that has a network has random numbers");
        Key(key)
    }

    /// Hashes the concatenation of `parts`.
    pub fn of(parts: &[&[u8]]) -> Key {
        Key(parts.iter().fold(Blake2s256::new(), Digest::chain_update).finalize().into())
    }

    pub fn commitment(self) -> Key {
        Key::of(&[b"BarricadeWB commitment", &self.0])
    }
}

/// Adds the commitment to `secret` as a new game's first comment, and derives the game's id from it.
pub fn commit<R: Notation>(game: &mut Game<R>, secret: Key) {
    let text = format!("{}{}", Comment::COMMITMENT, hex::encode(secret.commitment().0));
    game.comment(Comment { after: 0, seat: None, text });
    game.stated_id = Some(game.derived_id());
}

pub fn commitment_of<R: Rules>(game: &Game<R>) -> Option<Key> {
    hex::FromHex::from_hex(game.commitment()?).ok().map(Key)
}

/// Dice derived from the host's secret and the guests' shares. They are not ready until the shares are known.
pub struct FairDice(Option<Key>);

impl FairDice {
    pub fn new(secret: Key, shares: Option<&Shares>) -> FairDice {
        FairDice(shares.map(|shares| {
            let [a, b, c, d] = shares.map(|share| share.map_or([0; 32], |share| share.0));
            Key::of(&[b"BarricadeWB dice", &secret.0, &a, &b, &c, &d])
        }))
    }
}

impl<T: Roll> Dice<T> for FairDice {
    fn roll(&mut self, turns: usize) -> T {
        let Key(bytes) = Key::of(&[&self.0.map_or([0; 32], |key| key.0), &(turns as u64).to_le_bytes()]);
        T::draw(&mut Random::new(u64::from_le_bytes(*bytes.first_chunk().expect("a key is longer"))))
    }

    fn is_ready(&self, _: usize) -> bool {
        self.0.is_some()
    }
}
