/** Paths to the parts of a scenario's file. */

/** @typedef {import("server").PathStep[]} Path The keys and indices that lead to a part. */

/**
 * The loader takes a lone value for a list of one.
 * @param {any} value
 * @returns {any[]}
 */
export const listOf = (value) => (value === undefined || value === null ? [] : [value].flat());

/** @type {(path: Path, owner: Path) => boolean} */
export const isWithin = (path, owner) => owner.every((step, index) => step === path[index]);

/** @type {(one: Path, other: Path) => boolean} */
export const isSame = (one, other) => one.length === other.length && isWithin(one, other);

/**
 * The key of the list that holds what `path` leads to: "unit", "brigade", "terrain" and so on.
 * @param {Path} path
 */
export const kindOf = (path) => `${path.at(-2) ?? "scenario"}`;
