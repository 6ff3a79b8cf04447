/* Dialogs. They lie outside the view, so what is typed in one outlasts the view's being shown anew. */
import { fill, h } from "../lib/dom.js";
import { button, oneAtATime } from "./buttons.js";
import { errorCallout } from "./states.js";

/**
 * @param {string} title
 * @param {Child} content
 * @param {Child} [actions]
 */
export function openDialog(title, content, actions) {
  const leave = button(actions ? "Cancel" : "Close", () => dialog.close());
  const form = h("form", {}, h("h2", {}, title), content, h("div", "row end", leave, actions));
  const dialog = h("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, form };
}

/**
 * A dialog that does something. If that fails it stays open, as it was filled in, and says why.
 * @template Result
 * @param {object} form
 * @param {string} form.title
 * @param {Child} form.content
 * @param {string} form.action the label of its button
 * @param {() => Promise<Result>} form.work
 * @param {(result: Result) => void} form.onDone
 */
export function openForm({ title, content, action, work, onDone }) {
  const status = h("div", "status");
  const submit = h("button", "button primary", action);
  const { dialog, form } = openDialog(title, [content, status], submit);
  const attempt = oneAtATime(submit, () =>
    work().then(
      (result) => {
        dialog.close();
        onDone(result);
      },
      (error) => {
        fill(status, errorCallout(error));
        status.scrollIntoView({ block: "nearest" });
      },
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    fill(status);
    attempt();
  };
  return dialog;
}
