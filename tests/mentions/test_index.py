from docs_check.mentions.index import WordIndex, content_key

DOCS = {"a.md": "Pass --commit-path.", "b.md": "调用commitPath函数", "c.md": "A commit has a path."}
HITS = {"commit_path": ["a.md", "b.md"]}


def ask(folder, docs=DOCS, read=None):
    keys = {path: content_key(text) for path, text in docs.items()}
    return WordIndex(str(folder), keys, read or docs.get).holding(["commit_path", "absent"])


def test_a_name_is_found_in_any_spelling(tmp_path):
    assert ask(tmp_path) == HITS


def test_only_changed_docs_are_read_again(tmp_path):
    ask(tmp_path)
    changed = {"a.md": "Nothing."}
    assert ask(tmp_path, DOCS | changed, read=changed.__getitem__) == {"commit_path": ["b.md"]}


def test_a_corrupt_cache_costs_time_only(tmp_path):
    for kept in (0, 100, 5000):
        ask(tmp_path)
        (file,) = tmp_path.iterdir()
        data = file.read_bytes()
        file.write_bytes(data[:kept].ljust(len(data), b"x"))
        assert ask(tmp_path) == HITS


def test_a_cache_that_cannot_be_written_costs_time_only(tmp_path):
    (tmp_path / "file").touch()
    assert ask(tmp_path / "file" / "cache") == HITS
