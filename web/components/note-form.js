/* The dialog that writes a note, or changes one. */
import { get, saveNote } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ACTION_CHOICES } from "../lib/format.js";
import { openForm } from "./dialog.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
const field = (label, control, hint) => h("label", "field", label, control, hint && h("span", "hint", hint));

/**
 * @param {string} name
 * @param {[value: string, label: string][]} choices
 * @param {string | null | undefined} chosen
 */
function select(name, choices, chosen) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", { name }, options);
}

/**
 * The choice of what a note applies to, and the one field that goes with that choice.
 * @param {NoteStart} start
 * @param {Kind[]} kinds
 */
function subjectFields(start, kinds) {
  const ids = kinds.map(({ kind }) => kind).filter((id) => id !== "none");
  const controls = {
    traceback: h("textarea", {
      name: "traceback",
      value: start.traceback ?? "",
      rows: 3,
      spellcheck: false,
      required: true,
    }),
    phrase: h("input", { name: "phrase", value: start.phrase ?? "", minLength: 8, required: true }),
    kind: select(
      "kind",
      ids.sort().map((id) => [id, id]),
      start.kind,
    ),
  };
  const fields = {
    traceback: start.job
      ? h("p", "message", start.message)
      : field("An example of the error", controls.traceback, "Only its cause is stored, with secrets masked."),
    phrase: field(
      "The phrase",
      controls.phrase,
      "In any case, and * stands for any text. A line that holds it counts as an error.",
    ),
    kind: field("The kind", controls.kind),
  };
  const choice = select(
    "subject",
    [
      ["traceback", "This very error"],
      ["phrase", "Any error that holds a phrase"],
      ["kind", "Every error of a kind"],
    ],
    start.job || start.traceback
      ? "traceback"
      : start.phrase
        ? "phrase"
        : start.kind && start.kind !== "none"
          ? "kind"
          : "phrase",
  );
  const chosen = () => /** @type {keyof typeof fields} */ (choice.value);
  const slot = h("div", {}, fields[chosen()]);
  choice.onchange = () => slot.replaceChildren(fields[chosen()]);
  return {
    content: [field("Applies to", choice), slot],
    value: () =>
      chosen() === "traceback" && start.job ? { job: start.job } : { [chosen()]: controls[chosen()].value },
  };
}

/**
 * @param {NoteStart} start a note to change, or what is known of a new one
 * @param {() => void} onSaved
 */
export async function openNoteForm(start, onSaved) {
  const subject = subjectFields(start, (await get("kinds", {})).kinds);
  const title = h("input", {
    name: "title",
    value: start.title ?? "",
    required: true,
    maxLength: 200,
    autofocus: true,
  });
  const text = h("textarea", { name: "text", value: start.text ?? "", rows: 5, required: true });
  const url = h("input", { name: "url", type: "url", value: start.url ?? "", placeholder: "https://" });
  const action = select("action", [["", "As the diagnosis says"], ...ACTION_CHOICES], start.action);
  const dialog = openForm({
    title: start.id ? "Edit the note" : "Write a note",
    content: [
      field("Title", title),
      field("What we know, and what to do", text, "Markdown. It is shown above the advice, to whoever hits the error."),
      subject.content,
      h("div", "pair", field("Action for the scheduler", action), field("A link, such as a runbook's", url)),
    ],
    action: "Save",
    work: () =>
      saveNote(start.id, {
        title: title.value,
        text: text.value,
        url: url.value || null,
        action: action.value || null,
        ...subject.value(),
      }),
    onDone: onSaved,
  });
  dialog.oninput = () => (dialog.oncancel = () => confirm("Discard what you have written?"));
}
