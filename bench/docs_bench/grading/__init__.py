"""Whether an answer is right: by the strings that the question expects, or else by a judge."""

from docs_bench.grading.expect import grade_by_expect, stands_in
from docs_bench.grading.judge import grade_by_judge

__all__ = ["grade_by_expect", "grade_by_judge", "stands_in"]
