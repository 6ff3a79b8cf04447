"""Prints precedent's report under a traceback: a script's, after install(), or a cell's, as an IPython extension."""
import http.client
import os
import sys
import traceback
import urllib.request
from types import TracebackType
from typing import Any


def report_on(error: Exception, origin: str) -> str:
    request = urllib.request.Request(
        os.getenv("PRECEDENT_SERVER", "http://127.0.0.1:8080") + "/classify?format=text&limit=3&label.from=" + origin,
        "".join(traceback.format_exception(type(error), error, error.__traceback__)).encode(errors="replace"),
        {"Content-Type": "text/plain", "Authorization": "Bearer " + os.getenv("PRECEDENT_API_KEY", "")},
    )
    try:
        with urllib.request.urlopen(request, timeout=5) as reply:
            return str(reply.read().decode())
    except (OSError, http.client.HTTPException) as trouble:
        return f"precedent gave no report: {trouble}"


def install() -> None:
    earlier_hook = sys.excepthook

    def hook(kind: "type[BaseException]", error: BaseException, frames: "TracebackType | None") -> None:
        earlier_hook(kind, error, frames)
        if isinstance(error, Exception):  # not an interrupt
            print("\n" + report_on(error, "script"), file=sys.stderr)

    sys.excepthook = hook


def after_cell(result: Any) -> None:
    if isinstance(result.error_in_exec, Exception):
        print(report_on(result.error_in_exec, "notebook"))


def load_ipython_extension(shell: Any) -> None:
    shell.events.register("post_run_cell", after_cell)


def unload_ipython_extension(shell: Any) -> None:
    shell.events.unregister("post_run_cell", after_cell)
