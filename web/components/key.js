/* The API key: where it is kept, and the dialog that asks for it. */
import { byId } from "../lib/dom.js";

const STORAGE_NAME = "precedent.key";

const dialog = /** @type {HTMLDialogElement} */ (byId("key-dialog"));
const field = /** @type {HTMLInputElement} */ (byId("key"));
const remember = /** @type {HTMLInputElement} */ (byId("key-remember"));

let key = "";

/**
 * Where the browser blocks storage, the key lasts until the page is loaded again.
 * @param {() => void} use
 */
function withStorage(use) {
  try {
    use();
  } catch {
    remember.disabled = true;
  }
}

function load() {
  const remembered = localStorage.getItem(STORAGE_NAME);
  remember.checked = remembered !== null;
  key = sessionStorage.getItem(STORAGE_NAME) ?? remembered ?? "";
}

function save() {
  localStorage.removeItem(STORAGE_NAME);
  sessionStorage.removeItem(STORAGE_NAME);
  if (key) (remember.checked ? localStorage : sessionStorage).setItem(STORAGE_NAME, key);
}

export function apiKey() {
  return key;
}

export function askForKey() {
  field.value = key;
  dialog.showModal();
  field.select();
}

/** @param {() => void} onChange */
export function startKeyDialog(onChange) {
  withStorage(load);
  byId("key-button").onclick = askForKey;
  byId("key-cancel").onclick = () => dialog.close();
  byId("key-form").onsubmit = (event) => {
    event.preventDefault();
    key = field.value.trim();
    withStorage(save);
    dialog.close();
    onChange();
  };
}
