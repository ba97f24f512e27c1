//! Shell completions.

use crate::common::Scratch;

#[test]
fn each_shell_gets_a_script_that_knows_the_commands_and_their_flags() {
    let hooks = [
        ("bash", "complete -F _wanhua"),
        ("zsh", "#compdef wanhua"),
        ("fish", "complete -c wanhua"),
        ("elvish", "arg-completer[wanhua]"),
        ("PowerShell", "Register-ArgumentCompleter"),
    ];
    for (shell, hook) in hooks {
        let run = Scratch::new().run(&format!("completions {shell}"));
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
        for word in [hook, "audit", "repair-steps", "lifelong"] {
            assert!(run.stdout.contains(word), "no `{word}` for {shell}");
        }
    }
}

#[test]
fn an_unknown_shell_is_refused_with_the_known_ones() {
    Scratch::new().run("completions csh").assert_refused("bash, elvish, fish, powershell, zsh");
}
