// Takes the place of web/lib/transport.js in the static studio: each session is a worker.

/**
 * Opens a session, and returns the function that sends to it. Replies come in order.
 * @param {(reply: string) => void} onReply
 * @param {(cause: "failed") => void} onEnd
 * @returns {(request: string) => void}
 */
export function connect(onReply, onEnd) {
  const worker = new Worker(new URL("../engine/worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => onReply(event.data);
  worker.onerror = () => {
    worker.terminate();
    worker.onerror = null;
    onEnd("failed");
  };
  return (request) => worker.postMessage(request);
}
