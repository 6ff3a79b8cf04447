/* A list, a page at a time. The service's cursors lead only forward, so the address keeps every
 * cursor on the way: the last is this page's, and the one before it leads back. */
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { viewAddress } from "../lib/links.js";

const PAGE_SIZE = 25;

export class Pager {
  /**
   * @param {string} path of the view
   * @param {Record<string, string>} query its present options
   */
  constructor(path, query) {
    this.path = path;
    this.query = query;
    this.cursors = query.cursor ? query.cursor.split(" ") : [];
    /** What asks the service for this page. */
    this.options = { cursor: this.cursors.at(-1), limit: PAGE_SIZE };
  }

  /**
   * @param {number} length of this page
   * @param {string | null} next
   * @param {number} [total]
   */
  links(length, next, total) {
    const { cursors } = this;
    if (!next && !cursors.length) return null;
    /** @type {(label: string, way: string[]) => Child} */
    const link = (label, way) =>
      h("a", { className: "button", href: viewAddress(this.path, { ...this.query, cursor: way.join(" ") }) }, label);
    const before = cursors.length * PAGE_SIZE;
    return h(
      "nav",
      { className: "row pager", ariaLabel: "Pages" },
      h("p", "muted", `${count(before + 1)} to ${count(before + length)}`, total ? ` of ${count(total)}` : null),
      cursors.length > 1 && link("First page", []),
      cursors.length > 0 && link("Previous page", cursors.slice(0, -1)),
      next && link("Next page", [...cursors, next]),
    );
  }
}
