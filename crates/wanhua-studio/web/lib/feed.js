// A player for steps that the engine has yet to make: playing past the last one asks for the next.

import { reducedMotion } from "studio/lib/dom.js";
import { explain } from "studio/lib/notice.js";
import { Player } from "studio/lib/player.js";
import { Queue } from "studio/lib/queue.js";

/** The next step is asked for so far ahead, so that motion does not halt for it. */
const LEAD = 0.4;

export class Feed {
  /** The last step that is made. */
  last = 0;
  #isOpen = false;
  #isFetching = false;
  #queue = new Queue();
  #options;

  /**
   * @param {HTMLElement} root
   * @param {{speed: number, show: (position: number) => void, advance: () => Promise<boolean>}} options
   *   `advance` makes one step, and says whether more may follow
   */
  constructor(root, options) {
    this.#options = options;
    this.player = new Player(root, { speed: options.speed, onSeek: () => this.#follow() });
  }

  /**
   * Runs a task when those before it are done, so that none sees a step half made.
   * @param {() => Promise<unknown>} task
   */
  inTurn(task) {
    return this.#queue.run(() => task().catch((error) => {
      this.player.pause();
      throw error;
    }));
  }

  /**
   * Begins again, paused on the last step that is made.
   * @param {() => Promise<{made: number, isOpen: boolean} | void>} begin runs in turn, and may make steps itself
   */
  restart(begin) {
    return this.inTurn(async () => {
      this.player.pause();
      const { made, isOpen } = (await begin()) ?? { made: 0, isOpen: true };
      [this.last, this.#isOpen, this.player.first] = [made, isOpen, 0];
      this.player.pause();
      this.player.setLength(made + Number(isOpen));
      this.player.seek(made);
    });
  }

  /** Leaves the past, if that is what is shown. A step that has been asked for stays due. */
  catchUp() {
    const { player, last } = this;
    if (player.position < last - 1 - LEAD || !player.playing) player.seek(Math.max(player.position, last));
  }

  #isStepDue() {
    return this.#isOpen && this.player.position > this.last - (this.player.playing ? LEAD : 0);
  }

  async #step() {
    // A restart may have come between the asking and this turn.
    if (!this.#isStepDue()) return;
    this.#isOpen = await this.#options.advance();
    this.last++;
    this.player.setLength(this.last + Number(this.#isOpen));
  }

  #follow() {
    const { player, last } = this;
    // The player would take the end of what is made for the end of it all.
    if (this.#isOpen && player.playing) player.position = Math.min(player.position, last + 0.99);
    const position = Math.min(player.position, last);
    this.#options.show(reducedMotion() ? Math.floor(position) : position);
    if (this.#isFetching || !this.#isStepDue()) return;
    this.#isFetching = true;
    this.inTurn(() => this.#step().finally(() => (this.#isFetching = false))).then(
      () => this.#follow(),
      (error) => explain(error, player.element),
    );
  }
}
