"""Stands in for Claude Code. A question's own words say how it behaves, such as `[crash 2]` or `[say 17]`.

`[judge WORD]` does the same for the judge. Each call is noted in calls.jsonl, in the folder that is its first argument.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

if "--version" in sys.argv:
    sys.exit(print("1.2.3"))

home, prompt = Path(sys.argv[1]), sys.stdin.read()
role = "judge" if sys.argv[sys.argv.index("--tools") + 1] == "" else "agent"
orders = dict(re.findall(rf"\[{'judge ' if role == 'judge' else ''}(\w+) ?([^\]]*)\]", prompt))
log = home / "calls.jsonl"
earlier = sum(json.loads(line)["prompt"] == prompt for line in log.read_text().splitlines())
is_mended = (home / "mended").exists()


def ordered(fault):
    """`[crash]` fails until the test mends it, and `[crash 2]` fails twice."""
    return fault in orders and not is_mended and earlier < int(orders[fault] or 1000)


def reply(text, **fields):
    usage = {"fake": {"inputTokens": 100, "outputTokens": 20}}
    print(json.dumps({"type": "result", "result": text, "total_cost_usd": 0.25, "modelUsage": usage, **fields}))
    sys.exit()


child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]) if ordered("hang") else None
call = {"role": role, "prompt": prompt, "folder": os.getcwd(), "files": sorted(os.listdir()), "args": sys.argv[2:]}
call["settings"] = Path(sys.argv[sys.argv.index("--settings") + 1]).read_text()
with log.open("a") as file:
    file.write(json.dumps({**call, "child": child and child.pid, "hooks": os.environ.get("DOCS_CHECK_HOOKS")}) + "\n")

if child:
    child.wait()
if "write" in orders:
    Path(orders["write"]).write_text("written")
if ordered("crash"):
    sys.exit("cannot open [/some/dir]")
if ordered("limit"):
    reply("Too many requests", is_error=True, api_error_status=429)
if ordered("login"):
    reply("Not logged in", is_error=True, api_error_status=401)
if role == "judge":
    reply("Hard to say." if ordered("mumble") else json.dumps({"correct": True, "score": 4, "why": "It agrees."}))
reply(Path(orders["read"]).read_text() if "read" in orders else orders.get("say", "17"))
