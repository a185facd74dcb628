import pytest

import shedding


@pytest.mark.parametrize("rule", ["on round end { ask 0 to give }", "action again { redeal }; on round end { again }"])
def test_play_cannot_go_on_once_the_round_has_ended(rule):
    with pytest.raises(shedding.RulesError, match="The round is over by the time") as caught:
        shedding.loads(f'game "x" extends ill-be-back\n{rule}')
    assert [(each.code, each.line) for each in caught.value.diagnostics] == [("misplaced", 2)]
