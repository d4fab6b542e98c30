//! Matches, ratings and the player protocol.
