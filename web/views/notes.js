/* #/notes: what this team knows about its errors. */
import { noteCard, writeNoteButton } from "../components/notes.js";
import { Pager } from "../components/pager.js";
import { byline, heading } from "../components/parts.js";
import { emptyState } from "../components/states.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { moment } from "../lib/format.js";
import { kindLink, pathOf, viewAddress } from "../lib/links.js";
import { refresh } from "../lib/router.js";

/** @param {Note} note */
function subjectOf({ traceback, phrase, kind, error_key: key, updated_at: updatedAt }) {
  return h(
    "div",
    "subject",
    byline(
      kind && ["For every error of the kind ", kindLink(kind)],
      phrase && "For any error that holds this phrase",
      key && ["For ", h("a", { href: viewAddress(pathOf("errors", key)) }, "this very error")],
      `changed ${moment(updatedAt)}`,
    ),
    !kind && h("pre", {}, phrase ?? traceback),
  );
}

/** @type {View} */
export async function notesView({ query, signal }) {
  const pager = new Pager("notes", query);
  const { notes, next } = await get("notes", pager.options, signal);
  return {
    title: "Notes",
    content: h(
      "div",
      "stack narrow",
      h(
        "div",
        "row spread",
        heading("Notes", "What we know about our own errors. A diagnosis shows each note that applies."),
        writeNoteButton(() => ({}), refresh, "primary"),
      ),
      notes.map((note) => noteCard(note, refresh, subjectOf(note))),
      !notes.length &&
        h(
          "div",
          "panel",
          emptyState("No notes", "Write one here, or from a diagnosis or an error, which fills in what it applies to."),
        ),
      pager.links(notes.length, next),
    ),
  };
}
