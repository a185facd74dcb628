import re

import pytest

import shedding
from tests.language.support import GAME, errors, failures, only_error

TEXT = GAME + 'about "Дурак, 大富豪, café"  # 注釈\n'


def outside_strings(change):
    return re.sub(r'"[^"]*"|[^"]+', lambda piece: piece[0] if piece[0][0] == '"' else change(piece[0]), TEXT)


SAVED = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16 little-endian": ("\ufeff" + TEXT).encode("utf-16-le"),
    "UTF-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "tabs": outside_strings(lambda text: text.replace(" ", "\t")).encode(),
    "no-break spaces": TEXT.replace(" ", "\u00a0").encode(),
    "curly quotes": re.sub(r'"([^"]*)"', r"“\1”", TEXT).encode(),
    "no final newline": TEXT.rstrip().encode(),
    "upper case": outside_strings(str.upper).encode(),
    "lower case": outside_strings(str.lower).encode(),
}


def observed(rules):
    game = rules.position(zones={"hand[0]": "2C KH", "hand[1]": "3C"})
    return rules.name, rules.about, rules.deck, list(map(str, game.legal_moves())), game.why_not("lay KH").message


@pytest.mark.parametrize("form", SAVED)
def test_a_file_loads_as_people_save_it(tmp_path, form):
    (tmp_path / "saved.shed").write_bytes(SAVED[form])
    assert observed(shedding.load(tmp_path / "saved.shed")) == observed(shedding.loads(TEXT))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-32", "utf-16-le", "utf-16-be"])
def test_another_encoding_is_refused_with_advice(tmp_path, encoding):
    (tmp_path / "saved.shed").write_bytes((GAME + "# café").encode(encoding))
    (error,) = errors(shedding.load, tmp_path / "saved.shed")
    assert error.code == "encoding" and "UTF-8" in error.help


def loops(depth):
    return "move x { " + "for k in [1] { " * depth + "bump" + " }" * (depth + 1)


def doubling(line, first, count):
    return "\n".join([first, *(line.format(k + 1, k) for k in range(count))])


PAST_A_LIMIT = {
    "file size": "#" * 256 * 1024,
    "operators": "define x = " + "not " * 60 + "yes",
    "long chain": "define x = 1" + " + 1" * 5000,
    "brackets": "define x = " + "(" * 5000 + "1" + ")" * 5000,
    "blocks": "move x { " + "if yes { " * 60 + "}" * 61,
    "loops": loops(13),
    "deck": "amend deck { copies 10 }",
    "players": "replace players 2 to 17",
    "number": f"define x = {2**63}",
    "long number": "define x = " + "9" * 5000,
    "definitions": doubling("define d{} = d{} + 1", "define d0 = n", 200),
    "unions": doubling("shape s{0} = s{1} or s{1}", "shape s0 = pair", 40),
    "wraps": "wrap bump { base; base }\n" * 40,
}
AT_A_LIMIT = {
    "operators": "move x { require a: " + "not " * 48 + "n == 0 }",
    "blocks": "move x { " + "if n == 0 { " * 48 + "bump" + "}" * 49,
    "loops": loops(12),
    "players": "replace players 2 to 16",
    "number": f"define x = {2**63 - 1}",
}


@pytest.mark.sweep
@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused(name):
    error = only_error(GAME + PAST_A_LIMIT[name])
    assert error.code == "limit" and "limit" in error.message


@pytest.mark.parametrize("name", AT_A_LIMIT)
def test_a_file_at_a_limit_plays(name):
    assert failures(GAME + AT_A_LIMIT[name], "allow pass") == []


@pytest.mark.slow
def test_a_game_has_at_most_256_files(tmp_path):
    paths = [tmp_path / f"r{number}.shed" for number in range(256)]
    for path in paths:
        path.write_text('house rule "Nothing."')
    assert errors(shedding.load, "rummy", use=paths)[0].code == "limit"


def test_rule_text_never_reaches_the_generated_python():
    rules = shedding.loads(
        GAME.replace("Small", "zq")
        + """amend deck { ranks ZQ }
        option zqo: zqa or zqb = zqa "zq"
        var zqv = 0
        zone zqz: public
        shape zqs = zql: 2 of a rank where zql.rank != ZQ
        define zqd(zqp: number) = zqp + zqv
        move zqm(zqc: zqs from hand) is zqk "zq" {
          require zqr: zqd(1) > 0 and zqo == zqa else "zq ''' \\" {zqv}"
          for zqi in zqc { let zqt = zqi; put zqt in zqz }
          say "zq"; ask me to zqm else { end round "zq" }
        }
        zqe: end when zqv > 3 because "zq"
        """
    )
    assert "def " in rules._program.source
    assert "zq" not in rules._program.source.lower()
