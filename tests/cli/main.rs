//! End-to-end tests that run the built programs from the command line.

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
#[cfg(target_os = "linux")]
mod router;
mod routines;
mod running;
mod scripts;
mod strateq;
mod strateq_scripts;
mod tournaments;
mod usage;
