"""Says why a call gave no answer."""

import re

from docs_bench.agents.adapter import Transcript
from docs_bench.agents.process import Finished
from docs_bench.records import Failure

# A status stands alone: it is no part of a path, a port or a stack trace's line and column.
_STATUS = r"(?<![\w/.-])(?<!\S:){}(?![\w/-]|[.:]\d)"
_RATE_LIMIT = re.compile(
    _STATUS.format("(429|529)") + r"|rate.?limit|too many requests|resource.exhausted|overloaded|usage limit|quota",
    re.IGNORECASE,
)
_LOGIN = re.compile(
    _STATUS.format("401") + r"|unauthori[sz]ed|authenticat|auth method|api.?key|not logged in|/login|\b(log|sign) in\b",
    re.IGNORECASE,
)
_MESSAGE_LIMIT = 500


def find_failure(finished: Finished, transcript: Transcript, timeout: float) -> Failure | None:
    if finished.ending == "interrupted":
        return Failure(kind="interrupted", message="the run was interrupted")
    if finished.ending == "timeout":
        return Failure(kind="timeout", message=f"no answer within {timeout:g} s")
    if finished.ending == "flood":
        return Failure(kind="unreadable", message="it printed without end")
    if transcript.error:
        return classify(transcript.error)
    if finished.exit_code != 0:
        # Only the end: warnings at start-up often speak of keys and logins.
        said = (finished.stderr.strip() or finished.stdout.strip()).splitlines()[-5:]
        return classify(" ".join([f"exit code {finished.exit_code}:", *said]))
    if not (transcript.answer or "").strip():
        return Failure(kind="unreadable", message="its output holds no answer")
    return None


def classify(error: str) -> Failure:
    message = " ".join(error.split())[:_MESSAGE_LIMIT].removesuffix(":")
    # A rate limit's text may name the API key, and a failed login stops the whole run.
    if _RATE_LIMIT.search(error):
        return Failure(kind="rate_limit", message=message)
    return Failure(kind="login" if _LOGIN.search(error) else "crash", message=message)
