/* Addresses: of the page's own views, which live in the fragment, and of other sites. */
import { h, icon } from "./dom.js";

/**
 * "?a=b", without the options that are empty.
 * @param {Query} query
 */
export function queryString(query) {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value ?? "")]);
  const text = new URLSearchParams(pairs.filter(([, value]) => value)).toString();
  return text && `?${text}`;
}

/** @param {(string | number)[]} parts */
export function pathOf(...parts) {
  return parts.map(encodeURIComponent).join("/");
}

/**
 * @param {string} path
 * @param {Query} [query]
 */
export function viewAddress(path, query = {}) {
  return `#/${path}${queryString(query)}`;
}

/** @param {string} kind */
export function kindLink(kind) {
  return h("a", { className: "kind", href: viewAddress(pathOf("kinds", kind)) }, kind);
}

/**
 * @param {Pick<Thread, "source" | "id" | "title">} thread
 * @param {string} [label]
 * @param {number} [post] to scroll to
 */
export function threadLink(thread, label = thread.title || "Untitled", post) {
  return h("a", { href: viewAddress(pathOf("threads", thread.source, thread.id), { post }) }, label);
}

/**
 * Null unless the address is http or https: it comes from a forum, and another scheme could run
 * a script or start a program.
 * @param {string | null | undefined} address
 * @param {string} label
 */
export function outsideLink(address, label) {
  if (!address || !/^https?:\/\/\S+$/i.test(address)) return null;
  return h(
    "a",
    { className: "outside", href: address, target: "_blank", rel: "noopener noreferrer" },
    label,
    icon("out"),
  );
}

/** @param {string | null} address of a thread or of its answer */
export function originalLink(address) {
  return outsideLink(address, "The original");
}
