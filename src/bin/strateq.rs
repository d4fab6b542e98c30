//! The entry point of the `strateq` program.

fn main() -> std::process::ExitCode {
    barricadewb::strateq()
}
