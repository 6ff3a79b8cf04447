/* Asks for the API key, and saves it only if the service takes it. */
import { isKeyAccepted } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { apiKey, isKeyRemembered, saveKey } from "../lib/key.js";
import { Problem } from "../lib/problems.js";
import { openForm } from "./dialog.js";

/** @param {() => void} onChange */
export function askForKey(onChange) {
  const field = h("input", {
    id: "key",
    type: "password",
    value: apiKey(),
    autocomplete: "off",
    spellcheck: false,
    pattern: "\\s*[!-~]*\\s*",
    title: "Letters, digits and punctuation, without spaces",
  });
  const remember = h("input", { type: "checkbox", checked: isKeyRemembered() });
  openForm({
    title: "API key",
    content: [
      h("p", "muted", "Needed only if this service's operator has set keys. It is sent to this service alone."),
      h("label", "field", "Key", field),
      h("label", "check", remember, "Keep it after this tab is closed"),
    ],
    action: "Save",
    work: async () => {
      const key = field.value.trim();
      if (key && !(await isKeyAccepted(key))) {
        field.select();
        throw new Problem("refused", "The service refused this key, so it was not saved.");
      }
      saveKey(key, remember.checked);
    },
    onDone: onChange,
  });
  field.select();
}
