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
#[cfg(target_os = "linux")]
mod router;
mod routines;
mod running;
mod scripts;
mod strateq;
mod strateq_scripts;
mod tournaments;
mod usage;
