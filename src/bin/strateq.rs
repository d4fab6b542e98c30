fn main() -> std::process::ExitCode {
    barricadewb::strateq()
}
