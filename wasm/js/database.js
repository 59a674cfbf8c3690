/**
 * The saved games, in the browser's database. `games` has an entry for each, and `records` its
 * record, as the command line would have written it.
 */

import { isFull } from "./kept.js";

/**
 * These are `Entry` and `Write` in `wasm/src/store.rs`.
 * @typedef {{id: string, stamp: string, deleted: boolean}} Entry
 * @typedef {{entry: Entry, replaces: string | null, record: string | null}} Write
 */

const STORES = ["games", "records"];

/** @type {IDBDatabase | undefined} */
let database;

/**
 * Every game's entry, and the record of the one that is `wanted`, as they are at one moment.
 * @param {string | null} wanted
 * @returns {Promise<{games: Entry[], record: [string, string] | null}>}
 */
export function read(wanted) {
  return transact("readonly", async (games, records) => ({
    games: await result(games.getAll()),
    record: wanted === null ? null : [wanted, (await result(records.get(wanted))) ?? ""],
  }));
}

/**
 * Makes all of `writes`, safely. It makes none, and gives false, if another tab has been first.
 * @param {Write[]} writes
 */
export async function write(writes) {
  const attempt = () =>
    transact("readwrite", async (games, records) => {
      for (const { entry, replaces } of writes) {
        if (((await result(games.get(entry.id)))?.stamp ?? null) !== replaces) return false;
      }
      for (const { entry, record } of writes) {
        games.put(entry, entry.id);
        if (record !== null) records.put(record, entry.id);
      }
      return true;
    });
  return attempt().catch(async (error) => {
    if (!isFull(error)) throw error;
    // Even to mark a game as deleted takes room, so then it goes outright.
    const doomed = writes.flatMap(({ entry }) => (entry.deleted ? entry.id : []));
    await drop((entry) => entry.deleted || doomed.includes(entry.id));
    return doomed.length > 0 || attempt();
  });
}

/**
 * Frees the room of some games, which then cannot be brought back.
 * @param {(entry: Entry) => boolean} isUnwanted
 */
function drop(isUnwanted) {
  return transact("readwrite", async (games, records) => {
    /** @type {Entry[]} */
    const all = await result(games.getAll());
    for (const { id } of all.filter(isUnwanted)) {
      for (const store of [games, records]) store.delete(id);
    }
  });
}

/**
 * Gives what `work` does, once all of that is on the disk.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore, records: IDBObjectStore) => Promise<Result>} work
 */
async function transact(mode, work) {
  database ??= await open();
  const transaction = database.transaction(STORES, mode, { durability: "strict" });
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [games, records] = STORES.map((name) => transaction.objectStore(name));
  const worked = work(games, records).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([worked, done]))[0];
}

async function open() {
  const request = indexedDB.open("sabretache", 1);
  request.onupgradeneeded = () => STORES.map((name) => request.result.createObjectStore(name));
  const opened = await result(request);
  // The browser may close it, and a later version in another tab may need it closed.
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  return opened;
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
