/* The reader's files: gathering them from a drop, and seeing which can be sent. */

/** What macOS, git and Python leave in a folder. */
const CLUTTER = /(^|\/)(\.git|__pycache__|__MACOSX|\.DS_Store|\._[^/]*)(\/|$)/;
/** The service would pass over these too, but only once gigabytes of them had been uploaded. */
const WEIGHTS = /\.(pt|pth|ckpt|distcp|safetensors|bin|gguf|onnx|np[yz]|h5|parquet|arrow)$/i;
const MAX_WEIGHTS_BYTES = 1 << 20;
/** Code in a folder, which quotes errors. The service passes over the same in an archive. */
const SOURCE_CODE = /\/.*\.(pyi?|sh|cc?|cpp|cuh?|h|hpp)$/;
/** gzip, zstd, xz, bzip2, zip and tar. */
// eslint-disable-next-line no-control-regex -- these are bytes
const PACKED = /^(\x1f\x8b|\(\xb5\/\xfd|P\*M\x18|\xfd7zXZ|BZh\d1AY|PK\x03\x04|.{257}ustar)/s;
const HEAD_BYTES = 262;

/**
 * @param {Blob} file
 * @param {string} name
 */
export const renamed = (file, name) => new File([file], name);

/** @param {File[]} files of a folder, by their paths */
const withoutClutter = (files) => files.filter((file) => !CLUTTER.test(file.name));

/** @param {Iterable<File>} files as a file picker gives them */
export const pickedFiles = (files) =>
  withoutClutter([...files].map((file) => renamed(file, file.webkitRelativePath || file.name)));

/**
 * @param {FileSystemEntry} entry
 * @param {SkippedFile[]} skipped
 * @returns {Promise<File[]>}
 */
async function filesIn(entry, skipped) {
  const name = entry.fullPath.slice(1);
  if (CLUTTER.test(name)) return [];
  try {
    if (entry.isFile)
      return [
        renamed(await new Promise((...settle) => /** @type {FileSystemFileEntry} */ (entry).file(...settle)), name),
      ];
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @returns {Promise<FileSystemEntry[]>} a hundred or so at a time, and then none */
    const readSome = () => new Promise((...settle) => reader.readEntries(...settle));
    const entries = [];
    for (let some = await readSome(); some.length; some = await readSome()) entries.push(...some);
    return (await Promise.all(entries.map((each) => filesIn(each, skipped)))).flat();
  } catch {
    skipped.push({ name, reason: "not readable" });
    return [];
  }
}

/**
 * Folders are opened, and a file is named by its path.
 * @param {DataTransfer} drop which can be read only during its event
 */
export async function droppedFiles(drop) {
  /** @type {SkippedFile[]} */
  const skipped = [];
  const found = [...drop.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry, skipped) : file ? [file] : [];
  });
  const files = (await Promise.all(found)).flat();
  return { files: files.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })), skipped };
}

/**
 * One file that cannot be read would fail the whole upload, so each is tried first.
 * @param {File[]} files
 */
export async function sortOut(files) {
  /** @type {{plain: File[], packed: File[], skipped: SkippedFile[]}} */
  const sorted = { plain: [], packed: [], skipped: [] };
  const heads = await Promise.all(
    files.map((file) =>
      file
        .slice(0, HEAD_BYTES)
        .arrayBuffer()
        .catch(() => null),
    ),
  );
  files.forEach((file, i) => {
    const { name, size } = file;
    const head = heads[i];
    if (!head) sorted.skipped.push({ name, reason: "not readable, or changed since it was chosen" });
    else if (WEIGHTS.test(name) && size > MAX_WEIGHTS_BYTES) sorted.skipped.push({ name, reason: "weights or data" });
    else if (SOURCE_CODE.test(name)) sorted.skipped.push({ name, reason: "source code" });
    else sorted[PACKED.test(String.fromCharCode(...new Uint8Array(head))) ? "packed" : "plain"].push(file);
  });
  return sorted;
}
