/* Starts the page: the table of views, and what belongs to none of them. */
import { downloadButton } from "./components/buttons.js";
import { byId, fill, h, isTextField } from "./lib/dom.js";
import { askForKey } from "./components/key-dialog.js";
import { errorState } from "./components/states.js";
import { getReference } from "./lib/api.js";
import { updateNotice } from "./components/notice.js";
import { refresh, startRouter } from "./lib/router.js";
import { diagnoseView, receiveDrops } from "./views/diagnose.js";
import { errorView } from "./views/error.js";
import { failuresView } from "./views/failures.js";
import { hostView } from "./views/host.js";
import { jobView } from "./views/job.js";
import { jobsView } from "./views/jobs.js";
import { kindView } from "./views/kind.js";
import { kindsView } from "./views/kinds.js";
import { notesView } from "./views/notes.js";
import { sourcesView } from "./views/sources.js";
import { statsView } from "./views/stats.js";
import { threadView } from "./views/thread.js";
import { goToSearch, threadsView } from "./views/threads.js";

addEventListener("keydown", (event) => {
  if (
    event.key !== "/" ||
    event.ctrlKey ||
    event.metaKey ||
    isTextField(event.target) ||
    document.querySelector("dialog")
  )
    return;
  event.preventDefault();
  goToSearch();
});
addEventListener("visit", updateNotice);
byId("key-button").onclick = () => askForKey(refresh);
byId("skip").onclick = () => byId("view").focus();
fill(byId("reference"), downloadButton("API reference", "openapi.yaml", getReference));
receiveDrops();
startRouter({
  views: {
    "": diagnoseView,
    failures: failuresView,
    "errors/*": errorView,
    "hosts/*": hostView,
    jobs: jobsView,
    "jobs/*": jobView,
    notes: notesView,
    threads: threadsView,
    "threads/*/*": threadView,
    kinds: kindsView,
    "kinds/*": kindView,
    stats: statsView,
    sources: sourcesView,
  },
  problemPage: (error, href) => ({
    title: "Problem",
    content: errorState(error, refresh, h("a", { className: "button", href }, "Start over")),
  }),
});
