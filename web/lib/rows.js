/* Sums over the rows that the statistics routes give. */

/**
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => number} valueOf
 */
export const sum = (rows, valueOf) => rows.reduce((total, row) => total + valueOf(row), 0);

/**
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => string} keyOf
 */
export function groupBy(rows, keyOf) {
  /** @type {Map<string, Row[]>} */
  const groups = new Map();
  for (const row of rows) {
    const group = groups.get(keyOf(row));
    if (group) group.push(row);
    else groups.set(keyOf(row), [row]);
  }
  return groups;
}

/**
 * A sorted copy of at most `limit` rows.
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => number} valueOf
 * @param {number} [limit]
 */
export const largest = (rows, valueOf, limit) => [...rows].sort((a, b) => valueOf(b) - valueOf(a)).slice(0, limit);
