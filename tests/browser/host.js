// A static host on loopback for the folder that `cargo xtask site` writes.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";

export const TARGET = resolve(
  import.meta.dirname,
  "../..",
  process.env.CARGO_TARGET_DIR ?? "target",
);
export const SITE = join(TARGET, "site");

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export class Host {
  /** @type {URL} */
  url;
  /** For a file's name, what to make of its text before it is served. */
  changes = {};
  #server = createServer((request, response) => this.#serve(request, response));
  #folder;

  /** @param {{seed?: string, folder?: string}} options `seed` is that of each page's first game. */
  constructor({ seed, folder = "/" } = {}) {
    this.#folder = folder;
    if (seed) this.changes["engine-worker.js"] = (text) => `(${drawFirst})(${seed}n);\n${text}`;
  }

  async start() {
    assert.ok(existsSync(SITE), `${SITE} is missing: run \`cargo xtask site\` first`);
    await once(this.#server.listen(Number(this.url?.port ?? 0), "127.0.0.1"), "listening");
    this.url = new URL(`http://127.0.0.1:${this.#server.address().port}${this.#folder}`);
  }

  async kill() {
    this.#server.closeAllConnections();
    await new Promise((closed) => this.#server.close(closed));
  }

  async #serve(request, response) {
    const { pathname } = new URL(request.url, this.url);
    const name = pathname.slice(this.#folder.length) || "index.html";
    const bytes =
      pathname.startsWith(this.#folder) && (await readFile(join(SITE, name)).catch(() => false));
    if (!bytes) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(this.changes[name]?.(`${bytes}`) ?? bytes);
  }
}

/** In a worker, makes `number` the first that is drawn at random. */
function drawFirst(number) {
  crypto.getRandomValues = (bytes) => {
    delete crypto.getRandomValues;
    new DataView(bytes.buffer, bytes.byteOffset).setBigUint64(0, number, true);
    return bytes;
  };
}
