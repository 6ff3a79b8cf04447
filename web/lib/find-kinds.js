/* Finds kinds by the words that people know them by: their names, and their errors' own. */
import { largest, sum } from "./rows.js";

/** What a word is worth in a kind's name and in its advice. In its examples it is worth from 1 to 2. */
const IN_NAME = 3;
const IN_ADVICE = 0.5;

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/**
 * The reader may not have finished typing the word.
 * @param {string[]} words
 * @param {string} word
 */
const holds = (words, word) => words.some((each) => each.startsWith(word));

/**
 * The kinds that have all of the words, the best first, each with its example that has the most.
 * Where none has them all, as with a whole message, those that have the most, if that is over half.
 * @template {Kind} K
 * @param {K[]} kinds
 * @param {string} text
 */
export function findKinds(kinds, text) {
  const typed = [...new Set(wordsOf(text))];
  const lettered = typed.filter((word) => /^\D/.test(word)); // sizes say nothing, but an exit code alone does
  const wanted = lettered.length ? lettered : typed;
  const scored = kinds.map((kind) => {
    const name = wordsOf(`${kind.kind} ${kind.family} ${kind.title}`);
    const advice = wordsOf(kind.advice.join(" "));
    const examples = kind.examples.map((example) => ({ example, words: wordsOf(example) }));
    const worths = wanted.map((word) => {
      const uses = examples.filter(({ words }) => holds(words, word)).length;
      return Math.max(
        holds(name, word) ? IN_NAME : 0,
        uses && 1 + uses / examples.length,
        holds(advice, word) ? IN_ADVICE : 0,
      );
    });
    /** @param {{words: string[]}} example */
    const shared = ({ words }) => wanted.filter((word) => holds(words, word)).length;
    const [best] = largest(examples.filter(shared), shared);
    const score = sum(worths, Number) + (best ? shared(best) : 0);
    return { kind, example: best?.example, found: worths.filter(Boolean).length, score };
  });
  const most = Math.max(...scored.map(({ found }) => found));
  return largest(
    scored.filter(({ found }) => found === most && 2 * found > wanted.length),
    ({ score }) => score,
  );
}
