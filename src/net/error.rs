//! The errors that stop a network game from starting or continuing. Their messages are written for the user.

use std::io::ErrorKind;

/// The reason why a host cannot accept guests.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HostError {
    #[error("Port {0} is in use. Close the program that has it, or choose another port.")]
    PortInUse(u16),
    #[error("Port {0} is not allowed. Choose one above 1023.")]
    PortNotAllowed(u16),
    #[error("Cannot listen on {0}: {1}. Choose another address.")]
    CannotListen(String, ErrorKind),
    #[error("The saved invitation belongs to another game.")]
    WrongTicket,
}

/// The reason why a guest has given up its connection.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GuestError {
    #[error("The name {0} is not known. Look at the invitation again, and at your own connection.")]
    UnknownName(String),
    #[error("Nobody listens at {0}. Ask the host to press Play or Resume, and to read the invitation again.")]
    NobodyListens(String),
    #[error(
        "There is no answer from {0}. Unless you share a network, ask the host to press Open router and send \
         the new invitation. The host's firewall must let you in too."
    )]
    Unreachable(String),
    #[error("The link to {0} broke before you had a seat. Join again.")]
    LinkBroke(String),
    #[error("Something listens at {0}, but does not answer. Ask the host for the invitation again.")]
    Silent(String),
    #[error("The program at {0} does not know this invitation. Ask the host for the current one.")]
    WrongInvitation(String),
    /// The host refused the guest, with this message.
    #[error("{0}")]
    Refused(String),
    /// The host's program broke the rules or the protocol. The text says how.
    #[error("The host's program {0}, so this one has left. The game so far is kept.")]
    Misconduct(String),
}
