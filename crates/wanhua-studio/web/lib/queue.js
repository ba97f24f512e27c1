// Runs tasks one at a time, in the order of their coming.

export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** A task that fails does not stop the next. @template T @param {() => Promise<T>} task */
  run(task) {
    const done = this.#last.then(task);
    this.#last = done.catch(() => {});
    return done;
  }
}
