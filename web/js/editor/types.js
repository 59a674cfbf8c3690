/**
 * @typedef {object} Progress
 * @property {number} done
 * @property {number} planned
 * @property {boolean} over
 * @property {boolean} cancelled It stops once the battles under way are over.
 * @property {string} digest That of the scenario on which it is fought.
 * @property {Finding | null} finding
 */

/**
 * @typedef {object} Finding
 * @property {string} title
 * @property {string} heading
 * @property {string[]} differences What the change was understood to mean.
 * @property {string} verdict
 * @property {string[]} warnings
 */

export {};
