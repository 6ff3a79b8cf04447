/* Posts, excerpts and advice as paragraphs and code. */
import { copyButton } from "./buttons.js";
import { h } from "../lib/dom.js";
import { outsideLink } from "../lib/links.js";

const BACKTICKS_OR_ADDRESS = /(`[^`\n]+`|https?:\/\/[^\s<>"`]*[^\s<>"`.,;:!?)\]'])/;

/** Five plain words in a row, which code has only in its comments and strings. */
const SENTENCE = /(?:(?:^|\s)[A-Za-z][a-z'’]*,?(?=[\s.:?!]|$)){5}/;
const COMMENT_OR_STRING = /(?:#|\/\/).*|"[^"]*"|\B'[^']*'/g;
const COMMAND =
  /^(?:(?:pip3?|conda|apt|git|docker) (?:install|uninstall|create|update|clone|run)|python3? \S*[-.]|(?:sudo|export|torchrun) )/;
const STATEMENT = new RegExp(
  [
    /^(?: {2}|\t|#|>>>|[$!%@]\s?\w|[\])}[])/,
    /^(?:import|from|def|class|return|del|assert) \S/,
    /^(?:for|if|elif|else|while|with|try|except)\b.*:\s*$/,
    /^[\w.,()[\]:'" ]{1,60}?\s?[-+*/]?=\s?\S/,
    /^[\w.]+[([].*[)\],(;]\s*(?:#.*)?$/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
);

/** @param {string} line */
const isStatement = (line) =>
  COMMAND.test(line) || (STATEMENT.test(line) && !SENTENCE.test(line.replace(COMMENT_OR_STRING, "")));

/**
 * An excerpt is plain text that does not mark its code, so each paragraph is judged by its lines.
 * A wrong guess changes only the typeface.
 * @param {string} excerpt
 */
export function blocksOf(excerpt) {
  /** @type {Block[]} */
  const blocks = [];
  for (const text of excerpt.split(/\n\s*\n(?=.*\S)/).filter((each) => each.trim())) {
    const lines = text.split("\n");
    const isCode = 2 * lines.filter(isStatement).length >= lines.length;
    const last = blocks.at(-1);
    if (isCode && last?.type === "code") last.text += `\n\n${text}`;
    else blocks.push({ type: isCode ? "code" : "text", text });
  }
  return blocks;
}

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

/** @param {Block[]} blocks */
export function prose(blocks) {
  return h(
    "div",
    "prose",
    blocks.map(({ type, text }) =>
      type === "code" ? codeBlock(text) : h(type === "quote" ? "blockquote" : "p", {}, inline(text)),
    ),
  );
}

/** @param {string[]} advice */
export function adviceList(advice) {
  return h(
    "ol",
    "advice",
    advice.map((step) => h("li", {}, inline(step))),
  );
}
