"""Every bundled file is on record, and the records only grow."""

import hashlib
import json

import pytest

from shedding.language.linking import released
from shedding.language.linking.declarations import split_header
from shedding.model.diagnostics import Source
from tests.released.bundled import bundled_files, names_entry, read


def pinned(data):
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def test_every_bundled_file_is_on_record():
    for record in (read(released.NAMES), read(released.DIGESTS), released.released_rules()[-1]):
        missing = sorted(bundled_files().keys() - record.keys())
        assert not missing, f"Put {', '.join(missing)} on record with `python -m tests.released.bundled`."


def test_what_the_first_two_releases_put_on_record_is_unchanged():
    assert pinned(list(read(released.NAMES).items())[:77]) == "ce25d3edd730b289"
    assert pinned(released.released_rules()[:2]) == "7ab0f385ef0cb720"
    first, second = released.released_rules()[:2]
    digests = read(released.DIGESTS)
    assert pinned([digests[name][: 1 + (name in first)] for name in second]) == "d5025377327fee86"


def test_the_recorder_gives_the_first_releases_names_from_its_rules():
    names = read(released.NAMES)
    for name, text in released.released_rules()[0].items():
        assert names_entry(Source(name, name, text)) == names[name]


@pytest.mark.parametrize("name", ["canasta", "daifugo", "switch"])
def test_a_users_own_game_is_no_copy_of_one_bundled_later_with_its_title(name):
    bundled = bundled_files()[name]
    copy = Source("copy.shed", "copy.shed", bundled.text)
    own = Source("own.shed", "own.shed", f'game "{split_header(bundled)[0].title}" extends rummy\nvar target = 1')
    names = [released.released_names(file, *split_header(file)) for file in (bundled, copy, own)]
    assert names[0]
    assert names[1:] == [names[0], None]
