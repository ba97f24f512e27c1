// A session of the engine: a request in, a promise of its reply out.

import { notify } from "studio/lib/dom.js";
import { connect } from "studio/lib/transport.js";
import { words } from "studio/lib/words.js";

const t = words({
  lost: [
    "The connection to Wanhua is lost. Run “wanhua studio” again, and this page will carry on. Your work is kept.",
    "与万花的连接已断开。请重新运行“wanhua studio”，本页会自动恢复，内容不会丢失。",
  ],
  failed: [
    "Wanhua's engine has stopped, or could not be loaded. This page will carry on as soon as it can. Your work is kept.",
    "万花的引擎已停止或未能载入。本页会尽快自动恢复，内容不会丢失。",
  ],
  full: [
    "Too many studio tabs are open. Close some, and this one will carry on.",
    "打开的标签页太多。关闭一些之后，本页会自动恢复。",
  ],
  large: ["That is too large for the studio, which takes 12 MB at once.", "内容太大：一次最多 12 MB。"],
});

/** The engine's limit on a request, in bytes. Base64 makes a file a third longer. */
const LONGEST = 16 << 20;
const RETRY_MS = 2000;

/** A request that the engine refused. Nothing has changed. */
export class Refusal extends Error {
  name = "Refusal";
}

/** Refuses what could not be sent. @param {number} bytes */
export function checkSize(bytes) {
  if (bytes > LONGEST) throw new Refusal(t("large"));
}

export class Engine {
  /** @type {((reply: any) => void)[]} */
  #waiting = [];
  #send = connect((reply) => this.#waiting.shift()?.(JSON.parse(reply)), awaitReturn);

  /**
   * Requests are answered in order. Once the engine is lost, none is.
   * @param {{op: string} & Record<string, unknown>} request @returns {Promise<any>}
   */
  async ask(request) {
    const text = JSON.stringify(request);
    if (text.length > LONGEST / 3) checkSize(new Blob([text]).size);
    this.#send(text);
    const reply = await new Promise((resolve) => this.#waiting.push(resolve));
    if (reply.status === "error") throw new Refusal(reply.message);
    return reply;
  }
}

let isLost = false;

/** Says so, and reloads once the engine answers again. @param {"full" | "lost" | "failed"} cause */
function awaitReturn(cause) {
  if (isLost) return;
  isLost = true;
  notify(t(cause));
  const retry = () => {
    setTimeout(() => connect(() => location.reload(), retry)('{"op":"info"}'), RETRY_MS);
  };
  retry();
}
