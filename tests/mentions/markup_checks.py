"""What the tests of both doc formats share."""

from hypothesis import strategies as st


def regions(text, markup, kind):
    return [(text[r.start : r.end], r.language) for r in markup.regions if r.kind == kind]


def links(markup):
    return [(link.target, link.kind) for link in markup.links]


def docs_made_of(pieces):
    common = ["\n", "\n\n", " ", "    ", "\t", "a", "é", "😀", "\xa0", "\0", "\r", "\\", "http://a.b/c"]
    return st.lists(st.sampled_from([*common, *pieces]), max_size=40).map("".join)


def assert_well_formed(text, markup):
    position = 0
    for region in markup.regions:
        assert position <= region.start < region.end <= len(text)
        position = region.end
    starts = [link.start for link in markup.links]
    assert starts == sorted(set(starts))
    assert all(link.target and text[link.start :].startswith(link.target) for link in markup.links)
    assert all(0 <= heading.start <= heading.end <= len(text) for heading in markup.headings)
