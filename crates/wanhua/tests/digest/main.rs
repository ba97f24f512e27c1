//! Paths and ticks on seeded maps stay the same, so that no game's replay changes unseen.
//!
//! `wanhua-studio/browser/digest.test.js` holds WebAssembly to the same digests. A change that is
//! meant to alter them replaces `digests.txt` with what this prints, and says so in the changelog.

#[path = "../client/mod.rs"]
mod client;

/// FNV-1a, which is short enough to write in both languages.
fn fold(digest: u32, text: &str) -> u32 {
    text.bytes().fold(digest, |digest, byte| (digest ^ u32::from(byte)).wrapping_mul(16_777_619))
}

#[test]
fn paths_and_ticks_have_not_changed() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("huanghua.wanhua");
    wanhua::files::save(&map, &wanhua::builtin::huanghua()).unwrap();
    let mut ask = client::connect(&map);
    let mut digests = String::new();
    for part in include_str!("requests.txt").split("# ").skip(1) {
        let mut lines = part.lines();
        let (name, mut digest) = (lines.next().unwrap(), 2_166_136_261);
        for request in lines {
            let reply = ask(request);
            assert!(!reply.contains(r#""error""#), "{request}: {reply}");
            // From the promise on, a path's reply tells of the work, which may change.
            if ["path", "field", "crowd_"].iter().any(|op| request.contains(op)) {
                digest = fold(digest, reply.split(r#","promise""#).next().unwrap());
            }
        }
        digests += &format!("{digest:08x} {name}\n");
    }
    assert!(digests.lines().eq(include_str!("digests.txt").lines()), "they are now:\n{digests}");
}
