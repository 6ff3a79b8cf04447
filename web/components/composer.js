/* The form that gathers one job's failure: pasted text, log files, and an exit code. */
import { button } from "./buttons.js";
import { fill, h, icon } from "../lib/dom.js";
import { bytes, counted } from "../lib/format.js";

/** A text box takes seconds to lay out a longer paste, so that becomes a file. */
const MAX_PASTE_LENGTH = 200_000;
const MAX_LISTED_FILES = 12;
const PASTE_NAME = "pasted text";

/**
 * A name that survives a multipart header, and that no other file has: the reply tells files
 * apart by name, and every rank's log may be called "stderr".
 * @param {string} name
 * @param {File[]} others
 */
function freshName(name, others) {
  const plain = name.replace(/["\\\p{Cc}]/gu, "_");
  const taken = new Set([PASTE_NAME, ...others.map((file) => file.name)]);
  let fresh = plain;
  for (let copy = 2; taken.has(fresh); copy++) fresh = `${plain} (${copy})`;
  return fresh;
}

export class Composer {
  /** @type {File[]} */
  #files = [];
  /** False for a sample, however it is edited, and for what was sent before. */
  #isNewFailure = true;
  #text = h("textarea", {
    id: "paste",
    ariaLabel: "Traceback or log",
    spellcheck: false,
    autocapitalize: "off",
    wrap: "off",
    placeholder: "Paste a traceback or a whole job log, or drop log files here",
  });
  #exitCode = h("input", {
    id: "exit-code",
    inputMode: "numeric",
    pattern: "-?[0-9]+",
    title: "A whole number",
    placeholder: "none",
  });
  #picker = h("input", { type: "file", multiple: true, hidden: true });
  #fileList = h("ul", "files");

  /** @param {() => void} onSubmit */
  constructor(onSubmit) {
    this.element = h(
      "form",
      "composer",
      this.#text,
      this.#fileList,
      h(
        "div",
        "toolbar",
        this.#picker,
        button([icon("file"), "Add files"], () => this.#picker.click(), "quiet"),
        h("label", "inline-field", "Exit code", this.#exitCode),
        h("span", "shortcuts", h("kbd", {}, "Ctrl"), " ", h("kbd", {}, "Enter")),
        h("button", "button primary", "Diagnose"),
      ),
    );
    this.element.onsubmit = (event) => {
      event.preventDefault();
      onSubmit();
    };
    this.element.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.element.requestSubmit();
    };
    this.#text.oninput = () => (this.#isNewFailure ||= !this.#text.value);
    this.#text.onpaste = (event) => this.#onPaste(event);
    this.#picker.onchange = () => {
      this.addFiles([...(this.#picker.files ?? [])]);
      this.#picker.value = "";
    };
  }

  /** @returns {Job} */
  job() {
    const paste = this.#text.value.trim() ? [new File([this.#text.value], PASTE_NAME)] : [];
    return { logs: [...paste, ...this.#files], exitCode: this.#exitCode.value, isRecorded: this.#isNewFailure };
  }

  /** What it holds, in a few words. */
  description() {
    const text = this.#text.value.trimEnd();
    const size = bytes(this.#files.reduce((total, file) => total + file.size, 0));
    return [
      text && `${counted(text.split("\n").length, "line")} of text`,
      this.#files.length &&
        `${this.#files.length > 1 ? counted(this.#files.length, "file") : this.#files[0].name} (${size})`,
      this.#exitCode.value && `exit code ${this.#exitCode.value}`,
    ]
      .filter(Boolean)
      .join(", ");
  }

  /** Sending the same again, edited or not, must not count as another failure. */
  markAsCounted() {
    this.#isNewFailure = false;
  }

  /** @param {string} [sample] */
  reset(sample = "") {
    this.#text.value = sample;
    this.#exitCode.value = "";
    this.#setFiles([]);
    this.#isNewFailure = !sample;
  }

  focus() {
    this.#text.focus({ preventScroll: true });
  }

  /** @param {File[]} files */
  addFiles(files) {
    this.#isNewFailure ||= !this.#text.value && !this.#files.length;
    const all = [...this.#files];
    for (const file of files) all.push(new File([file], freshName(file.name, all)));
    this.#setFiles(all);
  }

  /** @param {ClipboardEvent} event */
  #onPaste(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    const replacesAll = this.#text.selectionEnd - this.#text.selectionStart === this.#text.value.length;
    this.#isNewFailure ||= replacesAll;
    if (text.length <= MAX_PASTE_LENGTH) return;
    event.preventDefault();
    this.#text.setRangeText("");
    this.addFiles([new File([text], "long paste")]);
  }

  /** @param {File[]} files */
  #setFiles(files) {
    this.#files = files;
    /** @type {(label: string, size: string, removed: File[]) => Child} */
    const chip = (label, size, removed) => {
      const remove = button(
        icon("close"),
        () => {
          this.#setFiles(files.filter((file) => !removed.includes(file)));
          this.focus();
        },
        "quiet small",
      );
      remove.ariaLabel = `Remove ${label}`;
      return h("li", {}, icon("file"), label, h("span", "muted", size), remove);
    };
    const unlisted = files.slice(MAX_LISTED_FILES);
    fill(
      this.#fileList,
      files.slice(0, MAX_LISTED_FILES).map((file) => chip(file.name, bytes(file.size), [file])),
      unlisted.length > 0 && chip(counted(unlisted.length, "more file"), "", unlisted),
    );
  }
}
