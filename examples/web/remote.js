/** The page's end of worker.js. */
export class RemoteGame {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #stopped = false;

  /** Calls "create", or a method of the worker's Game, and promises its result. */
  call(method, ...args) {
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage({ method, args }, [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => {
        port1.close();
        if (this.#stopped) return;
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.result);
      };
    });
  }

  /** Ends the game, even in the middle of a deal. Calls that are under way never answer. */
  stop() {
    this.#stopped = true;
    this.#worker.terminate();
  }
}
