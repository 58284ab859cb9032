"""Grades an answer by the strings that must stand in it as whole words."""

import re
import unicodedata

from docs_bench.records import Grade, Question

# Thai, Chinese, Japanese and Korean put no space between a word and what follows it.
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W{_UNSPACED}]"
_TYPOGRAPHY = str.maketrans("‐−‘’“”", "--''\"\"", "\u200b\u00ad\ufeff")
_GROUPED_NUMBER = re.compile(r"(?<![\w.,])\d{1,3}([,_])\d{3}(?:\1\d{3})*(?!\d)")
_SHORT_FLAG = re.compile(r"(?<![\w-])(-[A-Za-z])(?![\w-])")
_MARKDOWN = re.compile(r"`+([^`]+)`+|\\([^\w\s]|_)|(?<!\w)(\*{1,3}|_{1,3})(?=\S)(.{1,200}?)(?<=\S)\3(?!\w)")
_HOST_ENDING = r"(?:com|org|net|io|dev|app|local|internal|test|example)\b"  # what follows it is a port
_LINE_NUMBERS = r"\d+(?:(?:[-–:,]|,? and | to )\d+)*"
_CITATION = re.compile(
    rf"(?:\.(?!{_HOST_ENDING})[a-z]\w*|(?:make|just|docker)file)`?:{_LINE_NUMBERS}|(?<![\w-])lines? `?{_LINE_NUMBERS}",
    re.IGNORECASE,
)
_ABOUT_LINES = re.compile(r"(?<![\w-])lines?\b", re.IGNORECASE)


def grade_by_expect(question: Question, answer: str) -> Grade:
    """The line number in a citation is not the answer to a question about a value."""
    uncited = answer if _ABOUT_LINES.search(question.question) else _CITATION.sub(" ", answer)
    missing = [each for each in question.expect if not stands_in(each, uncited if each.isdigit() else answer)]
    why = f"The answer {'lacks' if missing else 'has'} {', '.join(map(repr, missing or question.expect))}."
    return Grade(by="expect", correct=not missing, score=1 if missing else 5, why=why)


def stands_in(expected: str, text: str) -> bool:
    """Whether it is there as a whole word, in the text as written or as Markdown shows it."""
    wanted = _normal(expected)
    if not wanted:
        return False
    pattern = re.compile(_start_of(wanted) + _spelled(wanted) + _end_of(wanted))
    return any(pattern.search(_normal(reading)) for reading in (text, _without_markdown(text)))


def _normal(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    return " ".join(_GROUPED_NUMBER.sub(lambda number: number[0].replace(number[1], ""), text).split())


def _without_markdown(text: str) -> str:
    return _MARKDOWN.sub(lambda mark: mark[1] or mark[2] or _without_markdown(mark[4]), text)


def _spelled(wanted: str) -> str:
    """In any case, except that `-v` is not `-V`."""
    pieces = _SHORT_FLAG.split(wanted)
    return "".join(piece if index % 2 else f"(?i:{re.escape(piece)})" for index, piece in enumerate(pieces))


def _start_of(wanted: str) -> str:
    first = wanted[0]
    if first.isdigit():
        return rf"(?<!{_LETTER})(?<!\d\.)(?<![^\w.]\.)(?<!^\.)(?<!-)"
    if first == "-":
        return rf"(?<!{_LETTER})(?<!-)"
    return rf"(?<!{_LETTER})(?<!{_LETTER}-)" if re.match(_LETTER, first) else ""


def _end_of(wanted: str) -> str:
    last = wanted[-1]
    if not re.match(_LETTER, last):
        return f"(?!{re.escape(last)})" if last in "+#" else ""
    if re.fullmatch(r"-?[\d.]+", wanted):
        zeros = "" if "." in wanted else r"(?:\.0+)?"
        return rf"{zeros}(?!{_LETTER}|\.\d|-\d)"  # "17.0" and "a 17-line file" have 17
    longer = r"|\.\w" if re.search(r"\.\w+$", wanted) and "/" in wanted else r"|\.\d" if last.isdigit() else ""
    return rf"(?!-?{_LETTER}|\+\+|#(?!\w){longer})"
