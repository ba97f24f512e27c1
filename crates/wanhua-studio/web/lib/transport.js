// The only module that knows how messages travel. The static studio, whose engine runs in a worker,
// replaces this one file.

/** The close code by which the server says that it has all the sessions it can hold. */
const TRY_AGAIN_LATER = 1013;

/**
 * Opens a session, and returns the function that sends to it. Replies come in order.
 * @param {(reply: string) => void} onReply
 * @param {(cause: "full" | "lost") => void} onEnd
 * @returns {(request: string) => void}
 */
export function connect(onReply, onEnd) {
  const socket = new WebSocket(`ws://${location.host}/session`);
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  socket.onmessage = (event) => onReply(event.data);
  socket.onclose = (event) => onEnd(event.code === TRY_AGAIN_LATER ? "full" : "lost");
  return (request) => {
    opened.then(() => socket.readyState === WebSocket.OPEN && socket.send(request));
  };
}
