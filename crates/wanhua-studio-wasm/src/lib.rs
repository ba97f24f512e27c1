//! The studio's engine in a browser's worker: a message in, a message out, as over its socket.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

/// The most steps of one search, as on the studio's server.
const MAX_STEPS: u64 = 5_000_000;

/// The session of one view.
#[wasm_bindgen]
pub struct Session(wanhua::session::Session);

#[wasm_bindgen]
impl Session {
    /// Begins on the garden maze.
    pub fn begin() -> Session {
        let mut session =
            wanhua::session::Session::resettable(Arc::new(wanhua::builtin::huanghua()));
        session.limit_steps(MAX_STEPS);
        Session(session)
    }

    /// Answers one request.
    pub fn reply(&mut self, request: &str) -> String {
        self.0.reply(request.as_bytes()).to_string()
    }
}
