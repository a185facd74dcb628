import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from shedding.language.linking.library import all_bundled
from shedding.language.syntax import tree
from shedding.language.syntax.printer import printed
from tests.language.support import parsed


def node(kind, *fields):
    return st.tuples(*fields).map(lambda values: kind(*values, span=None))


def several(items, least=0):
    return st.lists(items, min_size=least, max_size=3).map(tuple)


def one_of(words):
    return st.sampled_from(words.split(","))


names = one_of("a,hand,eight-stop,deal7,orb,order,score,zone,move,card,times")
texts = node(tree.Text, st.tuples(st.text('a é"\\{}#;“”', min_size=1, max_size=5), node(tree.Name, names)))


def larger(inner):
    each = node(tree.Each, inner, names, inner)
    return st.one_of(
        node(tree.Binary, one_of("+,-,*,/,mod,==,!=,<,>=,in,not in,where"), inner, inner),
        node(tree.Unary, one_of("not,-,still in"), inner),
        node(tree.Logic, one_of("and,or"), several(inner, 2)),
        node(tree.Conditional, inner, inner, inner),
        node(tree.Test, inner, node(tree.ShapeName, names), st.booleans()),
        node(tree.Attribute, inner, names),
        node(tree.Index, inner, inner),
        node(tree.Call, names, several(inner, 1) | st.tuples(each)),
        node(tree.List, several(inner | node(tree.Binary, st.just("to"), inner, inner))),
        each,
    )


values = st.recursive(node(tree.Number, st.integers(0, 99)) | node(tree.Name, names) | texts, larger, max_leaves=6)
maybe = st.none() | values
simple = st.one_of(
    node(tree.Let, names, values),
    node(tree.Require, names, values, st.none() | texts),
    node(tree.Assign, values, one_of("=,+=,-="), values),
    node(tree.Put, values, maybe, values, st.booleans()),
    node(tree.Deal, values, values, values, st.booleans()),
    node(tree.Command, one_of("say,turn to,skip,reveal"), st.tuples(values)),
    node(tree.Command, one_of("reveal"), st.tuples(values, values)),
    node(tree.Command, one_of("finish,team up"), st.tuples(values)),
    node(tree.Command, one_of("skip,reverse,keep turn"), st.just(())),
    node(tree.Do, node(tree.Name, names)),
)
blocks = several(simple)
answers = several(node(tree.Answer, names, several(values)), 1)
statements = st.one_of(
    simple,
    node(tree.If, values, blocks, blocks),
    node(tree.For, names, values, blocks),
    node(tree.Repeat, values, maybe, blocks),
    node(tree.AskStatement, st.booleans(), values, answers, blocks, maybe, st.none() | blocks),
    st.builds(
        tree.AskStatement,
        st.just(False),
        values,
        answers,
        blocks,
        maybe,
        st.none() | blocks,
        st.just(True),
        span=st.none(),
    ),
)
quick = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))


@pytest.mark.sweep
@pytest.mark.parametrize("name", all_bundled())
def test_a_bundled_file_parses_the_same_once_printed(name):
    first = parsed(all_bundled()[name].read_text(encoding="utf-8"))
    assert parsed(printed(first)) == first


@pytest.mark.slow
@quick
@given(values)
def test_an_expression_parses_the_same_once_printed(value):
    assert parsed(f"define x = {printed(value)}").declarations[0].value == value


@pytest.mark.slow
@quick
@given(statements)
def test_a_statement_parses_the_same_once_printed(statement):
    assert parsed(f"action x {{\n{printed(statement)}\n}}").declarations[0].body == (statement,)


@pytest.mark.parametrize(
    "text",
    [
        'needs a or b.c "a thing"',
        "if game has a { remove move b } else { wrap c(x) = base }",
        "amend shape a or 2 cards where yes",
        "shape a = x: n in sequence of 3 of a rank, one suit, within [3 to A] + n times 2 of a rank for n in [2 to 4]",
        "shape a = 5 in sequence, one suit else 2 to 3 of a suit or b",
        'option a: this or that = this "Which."',
        "option a = -1 in -5 to 5",
        "zone a: per player, hidden, public when x, refilled from b.under when y",
        "asked move a(given x: number, s: suit, p in melds, c: 2 or more cards from hand) is b, c { rotate h among x }",
        "teams of 2\nteams of a\nscore a per team, lowest wins\nvar a = 0, per team\nzone a: public, piles, per team",
        'half: total becomes total / 2 when total == 100\nuse a-1, b-2c-d\nintended idle for rummy-500 "Why."',
        "a: end match when x\neliminate when y\nb: wild when card.rank == z\non player leaves if x { finish me }",
        'turn must end with x\na: turn must end with y else "Not {z}."\nwrap a = base or x else "No."',
        'any time move a(card from hand) is b "Now." { team up [me, x] }\nhost move c { reveal hand to partner }',
        "shape a = 2 or more cards, in order by b.c\nshape d = 2 of a rank, in order or a + b + c",
        "option a: ranks = [2, J to K] in 2 to A\noption b: numbers = []\nset a = [-1, 3 to 5]",
        "a: amend play { skip }\nremove amendment a\nwrap b { base(1, x) }\nwrap points = base * 2",
        'example "x" { play seat 2: swap 5C; play host: leave 1; refuse host: buzz by a; given melds.owners = 1 0 }',
        'replace require a.b: no else "No."',
        'example "x" for "a.shed" { set a = 1; given a[0] = 5C, b = -1; refuse lay 5C suit=H by a.b; next round }',
    ],
)
def test_a_declaration_parses_the_same_once_printed(text):
    assert parsed(printed(parsed(text))) == parsed(text)
