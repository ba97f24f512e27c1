//! The `wanhua` command.

fn main() -> std::process::ExitCode {
    wanhua_cli::run(std::env::args_os()).into()
}
