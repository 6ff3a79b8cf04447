/* This team's notes, wherever they are shown. */
import { deleteNote, getNote } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { ACTIONS } from "../lib/format.js";
import { outsideLink } from "../lib/links.js";
import { button, reportingButton } from "./buttons.js";
import { openForm } from "./dialog.js";
import { openNoteForm } from "./note-form.js";
import { badge } from "./parts.js";
import { prose } from "./prose.js";

/**
 * @param {() => NoteStart | Promise<NoteStart>} start
 * @param {() => void} onSaved
 * @param {string} [variant]
 */
export function writeNoteButton(start, onSaved, variant = "small") {
  return reportingButton(
    [icon("note"), "Write a note"],
    null,
    async () => openNoteForm(await start(), onSaved),
    variant,
  );
}

/**
 * @param {AppliedNote} note
 * @param {() => void} onDone
 */
function askToDelete({ id, title }, onDone) {
  const content = h("p", {}, `“${title}” will be gone, for everybody and for good.`);
  openForm({ title: "Delete the note?", content, action: "Delete", work: () => deleteNote(id), onDone });
}

/**
 * @param {AppliedNote} note
 * @param {() => void} onChange
 * @param {Child} [details]
 */
export function noteCard(note, onChange, details) {
  const action = note.action && ACTIONS[note.action];
  return h(
    "article",
    "panel note",
    h("header", "row spread", h("h3", {}, icon("note"), " ", note.title), action && badge(action, "accent")),
    prose(note.blocks),
    details,
    h(
      "footer",
      "row",
      outsideLink(note.url, note.url ?? ""),
      h(
        "div",
        {},
        reportingButton("Edit the note", null, async () => openNoteForm(await getNote(note.id), onChange)),
        button("Delete", () => askToDelete(note, onChange), "quiet small"),
      ),
    ),
  );
}
