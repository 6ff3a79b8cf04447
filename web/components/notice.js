/* What every view should say about the service: how many threads it has, and whether they are all. */
import { get } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { counted } from "../lib/format.js";

const PATIENCE_MS = 10_000;

/** @param {Replies["readyz"]} status */
function noticeFor({ index, database }) {
  if (!database) return "The database is out of reach. Diagnosis and search still work, from the threads in memory.";
  if (index.examples)
    return ["Answers come from built-in examples. ", h("a", { href: "#/sources" }, "Add a source"), " for real ones."];
  if (!index.complete)
    return [
      "A first crawl is not finished, so threads are missing. ",
      h("a", { href: "#/sources" }, "See its progress"),
    ];
  return null;
}

export async function updateNotice() {
  // A service that cannot answer this fails the view's own call too, and the view says why.
  const status = await get("readyz", {}, AbortSignal.timeout(PATIENCE_MS)).catch(() => null);
  if (!status) return;
  fill(byId("notice"), noticeFor(status));
  fill(byId("index-size"), `${counted(status.index.threads, "thread")} indexed`);
}
