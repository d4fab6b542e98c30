//! The entry point of the `barricadewb` program.

fn main() -> std::process::ExitCode {
    barricadewb::barricadewb()
}
