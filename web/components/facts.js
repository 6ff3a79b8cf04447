/* What the log says about its error. A key's ending gives its unit, so new keys need nothing here. */
import { h } from "../lib/dom.js";
import { bytes, duration, inWords } from "../lib/format.js";

const SHORT_LENGTH = 18; // what fits one column

/**
 * @param {string} key
 * @param {Fact} value
 */
function factText(key, value) {
  if (Array.isArray(value)) return typeof value[0] === "string" ? value.join("\n") : `[${value.join(", ")}]`;
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number" && key.endsWith("_bytes")) return bytes(value);
  if (typeof value === "number" && key.endsWith("_ms")) return duration(value / 1000);
  return String(value);
}

/** @param {Record<string, Fact>} facts */
export function factList(facts) {
  return h(
    "dl",
    "facts",
    Object.entries(facts).map(([key, value]) => {
      const text = factText(key, value);
      return h(
        "div",
        text.length > SHORT_LENGTH ? "long" : "",
        h("dt", {}, inWords(key.replace(/_(bytes|ms)$/, ""))),
        h("dd", {}, text),
      );
    }),
  );
}
