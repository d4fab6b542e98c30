//! The programs as users run them.

#[cfg(unix)]
mod bad_players;
mod boards;
mod bot;
mod disks;
mod matches;
mod network;
mod old_files;
mod perft;
mod program;
mod replay;
mod results;
mod review;
mod routines;
mod scripts;
mod strateq;
mod strateq_scripts;
mod tournaments;
mod usage;
