"""What the scripted model is asked, and what it replies.

A script is a function from a Request to a step, or a list of steps to use in order.
A step is a Reply, or again a function from a Request to a step.
"""

from typing import NamedTuple


class Usage(NamedTuple):
    """Token counts. The three kinds of input do not overlap; `output` includes `reasoning`."""

    input: int = 100
    cache_read: int = 0
    cache_write: int = 0
    output: int = 10
    reasoning: int = 0

    @property
    def whole_input(self):
        return self.input + self.cache_read + self.cache_write


class Reply(NamedTuple):
    """A text, or a call of `tool`, or with a `status` other than 200 an HTTP error."""

    text: str = ""
    tool: str | None = None
    arguments: dict | str | None = None
    usage: Usage = Usage()
    delay: float = 0
    status: int = 200
    headers: dict | None = None


class Message(NamedTuple):
    from_model: bool
    text: str


class Request(NamedTuple):
    number: int
    model: str
    tools: list[str]
    messages: list[Message]
    body: dict

    @property
    def text(self):
        """All that the model was given, system prompt included."""
        return text_of(self.body)

    @property
    def news(self):
        """What came after the model's last reply: a prompt, a tool's result or a hook's message."""
        start = max((index + 1 for index, message in enumerate(self.messages) if message.from_model), default=0)
        return "\n".join(message.text for message in self.messages[start:])

    @property
    def replies_so_far(self):
        """Lets one function script serve many conversations at once."""
        return sum(message.from_model for message in self.messages)


def text_of(value):
    """Every string in a JSON value, one a line."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(filter(None, map(text_of, value)))
    return value if isinstance(value, str) else ""


def in_order(steps):
    """The function script that plays `steps` once and then fails, so that a looping agent stops."""
    remaining = iter(steps)

    def next_step(request):
        # A request without tools is the program's own errand, such as naming the conversation.
        if not request.tools:
            return Reply("Untitled")
        return next(remaining, Reply("The script has no step left.", status=400))

    return next_step
