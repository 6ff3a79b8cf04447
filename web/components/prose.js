/* Posts, excerpts and advice as paragraphs and code. */
import { copyButton } from "./buttons.js";
import { h } from "../lib/dom.js";
import { outsideLink } from "../lib/links.js";

const BACKTICKS_OR_ADDRESS = /(`[^`\n]+`|https?:\/\/[^\s<>"`]*[^\s<>"`.,;:!?)\]'])/;

/**
 * A sentence, with its `code` set apart and its addresses linked.
 * @param {string} text
 */
export function inline(text) {
  return text.split(BACKTICKS_OR_ADDRESS).map((piece, i) => {
    if (i % 2 === 0) return piece;
    return piece.startsWith("`") ? h("code", {}, piece.slice(1, -1)) : (outsideLink(piece, piece) ?? piece);
  });
}

/** @param {string} text */
export function codeBlock(text) {
  const pre = h("pre", {}, text);
  return h("div", "code", pre, copyButton(pre));
}

/** @param {Block} block */
function blockOf({ type, text, spans = [{ text }] }) {
  if (type === "code") return codeBlock(text);
  const pieces = spans.map((span) => outsideLink(span.url, span.text) ?? inline(span.text));
  return h(type === "quote" ? "blockquote" : "p", {}, pieces);
}

/** @param {Block[]} blocks */
export const prose = (blocks) => h("div", "prose", blocks.map(blockOf));

/** @param {string[]} advice */
export function adviceList(advice) {
  return h(
    "ol",
    "advice",
    advice.map((step) => h("li", {}, inline(step))),
  );
}
