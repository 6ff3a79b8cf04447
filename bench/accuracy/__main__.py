"""Score a running service on labelled cases. docs/figures.md describes the files."""
import argparse
from pathlib import Path

from .jobs import score_job
from .pastes import score_paste
from .scores import Scores, read_cases
from .solutions import score_confirmation, score_issue


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/score", description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="JSON Lines, plain or gzipped")
    parser.add_argument("--url", default="http://127.0.0.1:8080", help="the service (default: %(default)s)")
    parser.add_argument("--source", help="the name of the source that labelled threads belong to")
    parser.add_argument("--misses", action="store_true", help="list the cases that lose each mark")
    options = parser.parse_args()
    scores = Scores()
    for case in (case for path in options.files for case in read_cases(path)):
        if "text" in case and "kinds" in case:
            score_paste(scores, options.url, case)
        elif "failed" in case and "kinds" in case:
            score_job(scores, options.url, case)
        elif "confirmed" in case and options.source:
            score_confirmation(scores, f"{options.url}/threads/{options.source}", case)
        elif "solved" in case and "url" in case:
            score_issue(scores, options.url, case)
        else:
            parser.error(f"case {case.get('id')} has no labels that can be scored; a thread's need --source")
    scores.show(options.misses)


main()
