fn main() -> std::process::ExitCode {
    barricadewb::barricadewb()
}
