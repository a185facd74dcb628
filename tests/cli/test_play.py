import re
from unittest.mock import ANY, Mock, call

import pytest

import shedding

# A pack of four fives, so that seat 0 is sure to hold a pair.
PAIRS = """game "Pairs" extends climbing
players 2
deck { ranks 5; suits C D H S }
on deal { deal 2 from stock to each hand }
"""
WIDE = """game "Wide" extends climbing
players 2
deck { ranks 3 4 5 6 7 8 9 10; suits C D H S }
replace shape combination = 3 cards
amend open { require suited: any(card.suit != none for card in cards) }
on deal { deal 16 from stock to each hand }
"""


def trap(seat):
    """The seat leads from a 3 and a 5 against a 4. Only the 5 wins, and greedy leads the 3."""
    return f"""game "Trap" extends climbing
players 2
deck {{ ranks 3 4 5; suits C }}
on deal {{
    put reveal(stock where it.rank == 4) in seat({1 - seat}).hand
    put stock in seat({seat}).hand
    turn to seat({seat})
}}
"""


def hints(output):
    return re.findall(r"Try `(.*)`\.", output)


def hands(output):
    return re.findall(r"^Your hand +(.*)$", output, re.MULTILINE)


@pytest.mark.sweep
@pytest.mark.parametrize("game", shedding.variants())
def test_watching_shows_one_round_and_exits(run, game):
    result = run("play", game, "--humans", 0, "--seed", 1)
    assert result.exit_code == 0
    assert "Round 1 is over" in result.output and "Round 2" not in result.output and "Your" not in result.output


@pytest.mark.sweep
@pytest.mark.parametrize("game", shedding.variants())
def test_any_game_can_be_played_by_number(run, game):
    result = run("play", game, "--bot", "greedy", "--seed", 1, typed="help\nmoves\ntable\n" + "1\n" * 12)
    assert result.exit_code == 0 and "\x1b" not in result.output
    assert "Your move" in result.output and "The list has no move" not in result.output


def test_a_seed_repeats_the_whole_match(run):
    first, again, other = (
        run("play", "ill-be-back", "--humans", 0, "--bot", "random", "--rounds", 2, "--seed", seed).output
        for seed in (3, 3, 4)
    )
    assert first == again != other and "Round 2 is over" in first


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("flags", "opening"),
    [
        ([], "5C"),
        (["--level", "hard"], "5C"),
        (["--bot", "greedy"], "3C"),
        (["--humans", 0], "3C"),
        (["--humans", 0, "--bot", "search"], "5C"),
        (["--humans", 0, "--level", "easy"], "5C"),
    ],
)
def test_the_opponent_searches_unless_nobody_is_playing(run, rule_file, flags, opening):
    output = run("play", rule_file(trap(1)), "--seed", 1, *flags).output
    assert re.search(r"Teal leads (\w+)", output)[1] == opening


@pytest.mark.parametrize(("flags", "level"), [([], None), (["--level", "easy"], "easy"), (["--level", "hard"], "hard")])
def test_every_opponent_gets_the_level(run, monkeypatch, flags, level):
    bot = Mock(wraps=shedding.bots.bot)
    monkeypatch.setattr(shedding.bots, "bot", bot)
    run("play", "rummy", "--players", 3, "--seed", 5, *flags)
    assert bot.call_args_list == [call("search", ANY, level=level)] * 2


@pytest.mark.parametrize("flags", [["--level", "expert"], ["--level", "hard", "--bot", "greedy"]])
def test_a_level_that_cannot_apply_is_refused(run, flags):
    result = run("play", "rummy", *flags)
    assert result.exit_code == 2 and "--level" in result.output


def test_a_hint_finds_the_win_whoever_the_opponent_is(run, rule_file):
    output = run("play", rule_file(trap(0)), "--bot", "random", typed="hint\n").output
    assert "Try `open 5C`." in output and "You lead" not in output


@pytest.mark.slow
@pytest.mark.parametrize("game", shedding.variants())
def test_a_hint_is_a_legal_move_as_typed(run, game):
    dealt = shedding.load(game).new_game(seed=1)
    [move] = hints(run("play", game, "--seed", 1, "--humans", dealt.players, typed="hint\n").output)
    assert dealt.why_not(move) is None


@pytest.mark.slow
@pytest.mark.parametrize("opponent", [["--bot", "random"], ["--level", "easy"]])
def test_hints_change_nothing_and_asking_again_gives_the_same(run, tmp_path, opponent):
    def played(name, typed):
        output = run("play", "ill-be-back", *opponent, "--seed", 2, "--save", tmp_path / name, typed=typed).output
        return hints(output), shedding.restore((tmp_path / name).read_text()).history

    (given, helped), (_, alone) = played("helped", "hint\nHINT\n1\n" * 3), played("alone", "1\n" * 3)
    assert helped == alone and len(alone) >= 6
    assert len(given) == 6 and given[::2] == given[1::2]


def test_a_hint_does_not_see_the_other_hand(run, tmp_path):
    rules, given = shedding.load("ill-be-back"), set()
    for number, other in enumerate(["AC 4D", "AC AD", "3D 3H"]):
        save = tmp_path / f"{number}.json"
        save.write_text(rules.position(2, {"hand[0]": "5C 5D 9C KC", "hand[1]": other}, seed=number).save())
        given.add(*hints(run("play", "--resume", save, "--seed", 1, typed="hint\n").output))
    assert len(given) == 1


def test_the_hand_shown_is_the_hand_dealt_and_no_other(run):
    zones = shedding.load("rummy").new_game(seed=5).zones()
    output = run("play", "rummy", "--seed", 5, typed="table\n").output
    assert hands(output)[0].split() == list(map(str, zones["hand[0]"]))
    assert not set(re.findall(r"\w+", output)) & set(map(str, zones["hand[1]"] + zones["stock"]))


def test_two_ranks_play_two_cards(run, rule_file):
    assert re.search(r"You lead 5\w 5\w\. You are out\.", run("play", rule_file(PAIRS), typed="5 5\n").output)


def test_a_number_alone_is_never_a_rank(run, rule_file):
    output = run("play", rule_file(PAIRS), typed="5\n").output
    assert "The list has no move `5`. To play the card, type `5" in output and "You lead" not in output


def test_a_refusal_gives_the_rules_reason(run):
    output = run("play", "rummy-classic", "--seed", 1, typed="draw\ntake\n").output
    assert "You have already picked up a card this turn." in output


def test_an_opponents_draw_is_counted_and_ones_own_is_named(run):
    top = shedding.load("rummy").new_game(seed=5).zones()["stock"][-1]
    output = run("play", "rummy", "--bot", "greedy", "--seed", 5, typed="draw\n" * 4).output
    assert f"You draw {top}.\n" in output and "Teal draws 1 card.\n" in output


def test_undo_goes_back_past_the_bots_moves(run):
    output = run("play", "rummy", "--bot", "greedy", "--seed", 5, typed="draw\ndraw\nundo\nundo\nundo\n").output
    first, second, third, *undone = hands(output)
    assert len({first, second, third}) == 3 and undone == [second, first]
    assert "nothing to undo" in output


@pytest.mark.parametrize(("answer", "goes_on"), [("y", True), ("", True), ("what\nn", False), ("quit", False)])
def test_the_next_round_is_on_offer(run, rule_file, answer, goes_on):
    result = run("play", rule_file(PAIRS), typed=f"5 5\n{answer}\n")
    assert result.exit_code == 0 and "You win the round." in result.output
    assert ("Round 2" in result.output) == goes_on


def test_a_long_list_is_cut_and_paged(run, rule_file):
    path = rule_file(WIDE)
    cut = run("play", path, typed="200\n").output
    assert "and 548 more" in cut and "The list has no move `200`" in cut  # 16 choose 3 is 560
    paged = run("play", path, typed="moves\n" * 6).output
    assert set(re.findall(r"(\d+)\) open", paged)) == set(map(str, range(1, 561)))


def test_moves_can_be_narrowed_to_a_card(run, rule_file):
    path = rule_file(WIDE)
    card = shedding.load(path).new_game(seed=1).zones()["hand[0]"][0]
    output = run("play", path, "--seed", 1, typed=f"moves {card}\nmoves open {card}\nmoves open {card}\n").output
    listed = set(re.findall(r"\d+\) open( \w+ \w+ \w+)", output.partition("> moves")[2]))
    assert len(listed) == 105 and all(f" {card}" in move for move in listed)  # 15 choose 2


def test_asks_and_the_end_of_a_match_are_told(run, colours):
    output = run("play", colours, "--humans", 2, "--seed", 1, typed="1\nname green\ndecline\n" * 5).output
    for told in ("Choose name.", "name G (green)", "Choose pick up or decline.", "wanted: green"):
        assert told in output
    assert 'Indigo chooses "name": green.' in output and "reserve: 1 card" in output
    assert "Indigo wins the round. Indigo wins the match.\n" in output


def test_rule_text_is_never_markup(run, colours):
    output = run("play", colours, "--seed", 1, typed="help\n[/bold]\n1\n").output
    for text in ("[bold]Colours[/nope] :smile:", "[red]made-up[/]", "[i]any[/i]", "[blink]Ha[/x]", "`[/bold]` is not"):
        assert text in output


@pytest.mark.parametrize("line", [b"\xff\xfe", b"\x1b[2J", b"9" * 5000, "²".encode(), b"0", b"-1", b"moves = ,", b","])
def test_no_typed_line_breaks_the_game(run, line):
    result = run("play", "rummy", "--seed", 5, typed=line + b"\nquit\n")
    assert result.exit_code == 0 and len(hands(result.output)) == 1 and "\x1b" not in result.output


def test_a_seat_is_noted_even_if_it_is_the_first_value(run, rule_file):
    output = run("play", rule_file(PAIRS + 'var chief: player = 0\nlabel var chief "chief"'), typed="5 5\n").output
    assert re.search(r"^You +chief$", output, re.MULTILINE)


def test_players_go_by_their_names_which_stay_text(run):
    names = ["--name", "[bold]Ann", "--name", "\x1b[2JBo"]
    output = run("play", "ill-be-back", "--humans", 2, "--players", 3, "--seed", 1, *names, typed="pass\n" * 3).output
    assert "[bold]Ann> " in output and "The machine plays Indigo." in output
    assert "\x1b" not in output and not re.search(r"(?i)seat \d", output)
    assert run("play", "ill-be-back", *names, "--name", "Cy").exit_code == 2


def test_help_tells_how_to_play_with_the_house_rules_in_force(run):
    output = run("play", "president", "--use", "revolution", "--seed", 1, typed="help\n").output
    assert shedding.load("president", ["revolution"]).rulebook() in output
    assert run("rules", "president", "--use", "revolution").output in output


@pytest.mark.parametrize(
    ("flags", "asked"),
    [([], False), (["--ask-declines"], True), (["--humans", 2], True), (["--humans", 2, "--skip-declines"], False)],
)
def test_a_question_with_only_decline_is_not_put_to_a_lone_person(run, flags, asked):
    arguments = ("crazy-eights", "--use", "jump-in", "--set", "packs=1", "--bot", "greedy", "--seed", 1)
    assert ("1) decline" in run("play", *arguments, *flags, typed="1\n" * 8).output) == asked


def test_several_cards_are_laid_in_one_line(run):
    dealt = shedding.load("cheat").new_game(seed=1)
    cards = list(map(str, dealt.zones()[f"hand[{dealt.to_move}]"]))
    output = run("play", "cheat", "--humans", 3, "--seed", 1, typed=f"lay {' '.join(cards[:3])}\n").output
    assert hands(output)[1].split() == cards[3:]
