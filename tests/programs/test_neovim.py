import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.lsp.test_server import CODE, DOC
from tests.programs.conftest import give_up
from tests.references import DOCS
from tests.repo import DOCS_CHECK

pytestmark = pytest.mark.programs

SESSION = """
local function wait_for(count)
  assert(vim.wait(20000, function() return #vim.diagnostic.get() == count end), "no " .. count .. " diagnostics")
end
vim.cmd("edit app.py")
assert(vim.wait(20000, function() return next(vim.lsp.buf_get_clients(0)) ~= nil end), "no server")
vim.cmd("%s/load_config/read_config/ | write | edit README.md")
wait_for(1)
local mark = vim.diagnostic.get(0)[1]
vim.fn.writefile({ vim.fn.json_encode({ mark.lnum, mark.col, mark.source }) }, "../mark.json")
vim.ui.select = function(actions, _, choose) choose(actions[1]) end
vim.api.nvim_win_set_cursor(0, { mark.lnum + 1, mark.col })
vim.lsp.buf.code_action()
wait_for(0)
vim.cmd("wall | qall")
"""


def test_neovim_marks_and_mends_a_doc_with_the_documented_setup(repo, tmp_path):
    if not shutil.which("nvim"):
        give_up("nvim is not on PATH: install your system's package")
    repo.commit({"README.md": DOC, "app.py": CODE})
    (tmp_path / "init.lua").write_text(re.search(r"```lua\n(.*?)```", (DOCS / "editors.md").read_text(), re.S)[1])
    (tmp_path / "session.lua").write_text(SESSION)
    command = ["nvim", "--headless", "-n", "-u", "../init.lua", "-c", "luafile ../session.lua", "-c", "cquit"]
    env = os.environ | {"PATH": f"{Path(DOCS_CHECK).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, cwd=repo.root, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=90)
    assert done.returncode == 0, done.stderr
    assert json.loads((tmp_path / "mark.json").read_text()) == [2, 13, "docs-check"]
    assert (repo.root / "README.md").read_text() == DOC.replace("load_", "read_")
