/** The engine, in a worker of its own. */

/**
 * A request, and the JSON of `Stored` in `wasm/src/store.rs`.
 * @typedef {{method: string, route: string, type: string, body: Uint8Array, stored: string}} Call
 */
/**
 * @typedef {object} Answer
 * @property {number} status
 * @property {Uint8Array<ArrayBuffer>} body
 * @property {{record: string | null, writes: import("./database.js").Write[]}} needs
 */

/** @type {Promise<[WebAssembly.Module, string]> | undefined} */
let parts;

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Set<(answer: null) => void>} */
  #waiting = new Set();

  /**
   * The answer to `call`, or null if the engine has met a fault of its own. It then starts afresh.
   * @param {Call} call
   * @param {AbortSignal} [signal] It is not made if this is given first.
   * @returns {Promise<Answer | null>}
   */
  async ask(call, signal) {
    parts ??= load().catch((error) => {
      parts = undefined;
      throw error;
    });
    const [module, script] = await parts;
    signal?.throwIfAborted();
    this.#worker ??= Object.assign(new Worker(script), { onerror: () => this.stop() });
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage({ ...call, module }, [port2]);
    return new Promise((resolve) => {
      this.#waiting.add(resolve);
      port1.onmessage = ({ data }) => {
        port1.close();
        if (!data) return this.stop();
        this.#waiting.delete(resolve);
        resolve(data);
      };
    });
  }

  /** Ends the worker, whatever it is doing. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const resolve of this.#waiting) resolve(null);
    this.#waiting.clear();
  }
}

/**
 * The module, which all workers share, and the address of their script.
 * @returns {Promise<[WebAssembly.Module, string]>}
 */
async function load() {
  const { module = "", worker = "" } = document.getElementById("engine")?.dataset ?? {};
  const [packed, script] = await Promise.all([module, worker].map(read));
  const bytes = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  return [
    await WebAssembly.compile(await bytes.arrayBuffer()),
    URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
  ];
}

/** @param {string} address */
async function read(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the host has no ${address}`);
  return response.blob();
}
