/* The form that gathers one job's failure: pasted text, log files, and an exit code. */
import { fill, h, icon, randomId } from "../lib/dom.js";
import { pickedFiles, renamed } from "../lib/files.js";
import { bytes, counted, PASTE_NAME } from "../lib/format.js";
import { groupBy, sum } from "../lib/rows.js";
import { button } from "./buttons.js";
import { lineCount, PasteBox } from "./paste-box.js";

const MAX_LISTED_FILES = 12;

export const newJobId = () => `page-${randomId()}`;

/**
 * A name that survives a multipart header, and that no other file has: the reply tells files
 * apart by name, and every rank's log may be called "stderr".
 * @param {string} name
 * @param {Set<string>} taken which gains it
 */
function freshName(name, taken) {
  const plain = name.replace(/["\\\p{Cc}]/gu, "_");
  let fresh = plain;
  for (let copy = 2; taken.has(fresh); copy++) fresh = `${plain} (${copy})`;
  taken.add(fresh);
  return fresh;
}

/** @param {File[]} files */
const sizeOf = (files) => bytes(sum(files, (file) => file.size));

export class Composer {
  /** @type {File[]} */
  #files = [];
  /** @type {SkippedFile[]} */
  #skipped = [];
  #paste;
  #fileList = h("ul", "files");
  #exitCode = h("input", {
    id: "exit-code",
    inputMode: "numeric",
    pattern: "-?[0-9]{1,9}",
    title: "A whole number",
    placeholder: "none",
  });
  /**
   * Has the service count a failure once, however often it is sent or edited. Null for what must not
   * count: a sample, or a job that is kept.
   * @type {string | null}
   */
  jobId;

  /**
   * @param {() => void} onSubmit
   * @param {Sample} [sample]
   */
  constructor(onSubmit, sample) {
    this.jobId = sample ? null : newJobId();
    this.#paste = new PasteBox(sample?.log ?? "", () => this.#files.length || (this.jobId = newJobId()));
    this.element = h(
      "form",
      "composer",
      this.#paste.element,
      this.#fileList,
      h(
        "div",
        "toolbar",
        this.#picker([icon("file"), "Add files"], { multiple: true }),
        this.#picker([icon("folder"), "Add a folder"], { webkitdirectory: true }),
        h("label", "inline-field", "Exit code", this.#exitCode),
        h("span", "shortcuts", h("kbd", {}, "Ctrl"), " ", h("kbd", {}, "Enter")),
        h("button", "button primary", "Diagnose"),
      ),
    );
    this.#setFiles(sample?.files ?? []);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      onSubmit();
    };
    this.element.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.element.requestSubmit();
    };
  }

  /** @returns {Job} */
  job() {
    const text = this.#paste.text();
    const files = this.#files;
    const exitCode = this.#exitCode.value;
    const description = [
      text && `${lineCount(text)} of text`,
      files.length && `${files.length > 1 ? counted(files.length, "file") : files[0].name} (${sizeOf(files)})`,
      exitCode && `exit code ${exitCode}`,
    ];
    return {
      files: text ? [new File([text], PASTE_NAME), ...files] : files,
      skipped: this.#skipped,
      exitCode,
      description: description.filter(Boolean).join(", "),
    };
  }

  focus() {
    this.#paste.element.focus({ preventScroll: true });
  }

  /**
   * @param {File[]} files
   * @param {SkippedFile[]} [skipped] those that came with them, and could not be opened
   */
  addFiles(files, skipped = []) {
    if (!this.#paste.element.value && !this.#files.length) this.jobId = newJobId();
    const taken = new Set([PASTE_NAME, ...this.#files.map((file) => file.name)]);
    this.#skipped = [...this.#skipped, ...skipped];
    this.#setFiles([...this.#files, ...files.map((file) => renamed(file, freshName(file.name, taken)))]);
  }

  /**
   * @param {Child} label
   * @param {Partial<HTMLInputElement>} properties
   */
  #picker(label, properties) {
    const input = h("input", { type: "file", hidden: true, ...properties });
    input.onchange = () => {
      this.addFiles(pickedFiles(input.files ?? []));
      input.value = "";
    };
    return [input, button(label, () => input.click(), "quiet")];
  }

  /**
   * @param {string} label
   * @param {File[]} files
   */
  #chip(label, files) {
    const onclick = () => {
      const removed = new Set(files);
      this.#setFiles(this.#files.filter((file) => !removed.has(file)));
      this.focus();
    };
    const remove = Object.assign(button(icon("close"), onclick, "quiet small"), { ariaLabel: `Remove ${label}` });
    const isFolder = label.endsWith("/");
    const size = isFolder ? `${counted(files.length, "file")}, ${sizeOf(files)}` : sizeOf(files);
    return h("li", {}, icon(isFolder ? "folder" : "file"), label, h("span", "muted", size), remove);
  }

  /** @param {File[]} files */
  #setFiles(files) {
    this.#files = files;
    if (!files.length) this.#skipped = [];
    const groups = [...groupBy(files, (file) => file.name.replace(/\/.*/, "/"))];
    const unlisted = groups.slice(MAX_LISTED_FILES).flatMap(([, members]) => members);
    fill(
      this.#fileList,
      groups.slice(0, MAX_LISTED_FILES).map(([label, members]) => this.#chip(label, members)),
      unlisted.length > 0 && this.#chip(counted(unlisted.length, "more file"), unlisted),
    );
  }
}
