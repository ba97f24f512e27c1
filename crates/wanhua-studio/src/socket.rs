//! A session for each WebSocket: a message in, a message out. It ends with its socket, so tabs
//! share nothing and leave nothing behind.

use std::sync::Arc;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use tokio::sync::Semaphore;
use wanhua::formats::Map;
use wanhua::session::{MAX_LINE, Session};

/// The most sessions at once. Each view that a tab has shown holds one.
pub const MAX_SESSIONS: usize = 64;

pub(crate) struct Sessions {
    map: Arc<Map>,
    seats: Semaphore,
}

impl Sessions {
    pub(crate) fn new(mut map: Map) -> Sessions {
        map.frame.in_pixels = false;
        Sessions { map: Arc::new(map), seats: Semaphore::new(MAX_SESSIONS) }
    }
}

pub(crate) async fn open(State(all): State<Arc<Sessions>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(MAX_LINE).on_upgrade(|mut socket| async move {
        let code = match all.seats.try_acquire() {
            Ok(_seat) => converse(&mut socket, &all.map).await,
            Err(_) => close_code::AGAIN,
        };
        // The page may be gone already.
        _ = socket.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await;
    })
}

/// Answers until the socket or the session fails, and returns the code to close with.
async fn converse(socket: &mut WebSocket, map: &Arc<Map>) -> u16 {
    let mut session = Session::for_studio(map.clone());
    loop {
        let request = match socket.recv().await {
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
            Some(Ok(Message::Close(_))) | None => return close_code::NORMAL,
            Some(Ok(message)) => message.into_data(),
            Some(Err(_)) => return close_code::SIZE,
        };
        // On a thread of its own, so that one tab's search holds up no other.
        let work = tokio::task::spawn_blocking(move || {
            let reply = session.reply(&request).to_string();
            (session, reply)
        });
        let Ok((returned, reply)) = work.await else { return close_code::ERROR };
        session = returned;
        if socket.send(Message::text(reply)).await.is_err() {
            return close_code::NORMAL;
        }
    }
}
