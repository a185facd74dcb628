"""One round as an episode."""

import random
from collections.abc import Iterable, Mapping
from functools import cached_property
from numbers import Integral
from types import MappingProxyType
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from shedding.adapters.pettingzoo.actions import Draft, Spelling, Vocabulary, begun
from shedding.adapters.pettingzoo.fields import Bounds, checked_bounds
from shedding.adapters.pettingzoo.observations import Observer, Outlook, Vector
from shedding.adapters.pettingzoo.rendering import rendered
from shedding.adapters.pettingzoo.rewards import Payer, RewardBasis
from shedding.adapters.pettingzoo.suits import with_random_suits
from shedding.engine.game import Game
from shedding.engine.internals import ROUND_OVER, checked_players, open_view, play_unchecked, program_of
from shedding.engine.rules import Rules, load
from shedding.language.linking.library import Reference
from shedding.model import limits
from shedding.model.errors import IllegalMove, SheddingError
from shedding.model.moves import Move, Refusal
from shedding.model.options import OptionValue
from shedding.model.text import listing, quoted, suggestion

_INT8 = np.dtype(np.int8)


class Environment(AECEnv):  # type: ignore[misc]
    """An agent spells a move over one or more steps. Rewards come at the end."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "shedding_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules,
        players: int | None = None,
        move_limit: int | None = limits.DEFAULT_MOVE_LIMIT,
        render_mode: str | None = None,
        piles: int | None = None,
        *,
        history: bool = True,
        reward: RewardBasis = "places",
        truncation_reward: float | None = None,
        bounds: Bounds | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise SheddingError(f"The render mode is None, `ansi` or `human`, not {quoted(render_mode)}.")
        pack = len(rules.deck)
        if piles is not None and (type(piles) is not int or not 1 <= piles <= pack):
            raise SheddingError(f"`piles` is None or a number from 1 to {pack}, not {quoted(piles)}.")
        if type(history) is not bool:
            raise SheddingError(f"`history` is True or False, not {quoted(history)}.")
        self._players = checked_players(rules, players, move_limit)
        self.rules, self.render_mode, self._move_limit = rules, render_mode, move_limit
        self._history, self._payer = history, Payer(reward, truncation_reward, program_of(rules).game.lowest_wins)
        self._vocabulary = Vocabulary(rules, self._players)
        spelt, added, own = self._vocabulary.most_of_each, self._vocabulary.added, checked_bounds(bounds)
        self._observer = Observer(Outlook(rules, self._players, spelt, added, piles or max(1, pack // 3), own, history))
        self._check_names(own)
        self.possible_agents = [f"player_{seat}" for seat in range(self._players)]
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self._chance = random.Random()
        self._game: Game | None = None
        self._draft: Draft | None = None
        self._spellings: list[Spelling] = []  # of the legal moves, in their order
        self._table = b""  # the deciding seat's vector, once it has been observed

    @property
    def action_names(self) -> tuple[str, ...]:
        """The word that each action stands for."""
        return self._vocabulary.words

    @property
    def fields(self) -> Mapping[str, slice]:
        """The named parts of an observation's vector."""
        return MappingProxyType(self._observer.fields.slices)

    @property
    def state_fields(self) -> Mapping[str, slice]:
        """The named parts of the vector that `state` gives."""
        return MappingProxyType(self._overseer.fields.slices)

    @cached_property
    def state_space(self) -> spaces.Box:
        return self._overseer.fields.space()

    @cached_property
    def _overseer(self) -> Observer:
        return Observer(self._observer.outlook._replace(history=False, whole=True))

    @property
    def game(self) -> Game:
        """A copy of the round in play. It shows every card, so it is for the host alone."""
        return self._started().copy()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a round, or carry on from a copy of `options["game"]`. A seed also fixes later unseeded resets."""
        seed = int(seed) if isinstance(seed, Integral) else seed
        game = (options or {}).get("game")
        if game is None:
            deal = self._chance.getrandbits(128) if seed is None else seed
            game = self.rules.new_game(self._players, deal, self._move_limit)
        elif not isinstance(game, Game) or game.rules != self.rules or game.players != self._players:
            raise SheddingError(f"`game` must be a Game of this environment's `rules`, for {self._players} players.")
        if seed is not None:
            self._chance = random.Random(f"episodes:{seed}")
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._arrive(game.copy())
        if self.render_mode == "human":
            self.render()

    def step(self, action: int | None) -> None:
        """Take an action that the mask allows, or raise IllegalMove and change nothing."""
        game = self._started()
        if game.is_over and self.agents:
            self._was_dead_step(action)
            return
        left = self._after(self._deciding(), action)
        if len(left) > 1:
            self._draft = begun(left)
        else:
            listed = game.legal_moves()[self._spellings.index(left[0])]
            play_unchecked(game, with_random_suits(game, listed, self._chance))
            self._arrive(game)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        game = self._started()
        try:
            seat = self.possible_agents.index(agent)
        except ValueError:
            agents = listing(self.possible_agents, "and")
            raise SheddingError(f"There is no agent {quoted(agent)}: they are {agents}.") from None
        observer, mask = self._observer, bytearray(len(self._vocabulary.words))
        if self._draft is None or seat != game.to_move:
            vector = observer.vector(observer.table(game.view(seat, history=self._history)), ())
        else:
            spelt, candidates = self._draft
            at = len(spelt)
            for spelling in candidates:
                mask[spelling[at]] = 1
            self._table = self._table or observer.table(game.view(seat, history=self._history))
            vector = observer.vector(self._table, spelt)
        return {"observation": vector, "action_mask": np.frombuffer(mask, _INT8)}

    def state(self) -> Vector:
        """The whole table, with every card and variable, for a central critic. No agent may be given it."""
        table = self._overseer.table(open_view(self._started()))
        return self._overseer.vector(table, self._draft.spelt if self._draft else ())

    def actions_for(self, move: Move | str) -> list[int]:
        """The actions that make a legal move, from what has been spelt so far."""
        game, draft = self._started(), self._deciding()
        view = game.view(game.to_move, history=False)
        wanted = view.parse_move(str(move))
        (spelling,) = self._vocabulary.spellings([wanted], view.seat or 0)
        if spelling[: len(draft.spelt)] != draft.spelt:
            so_far = ", ".join(self._vocabulary.named(draft.spelt))
            raise IllegalMove(Refusal("not-now", f"`{wanted}` does not start with what has been spelt: {so_far}."))
        actions = [spelling[len(draft.spelt)]]
        while len(left := draft.after(actions[-1])) > 1:
            draft = begun(left)
            actions.append(spelling[len(draft.spelt)])
        return actions

    def moves_after(self, actions: Iterable[int] = ()) -> tuple[Move, ...]:
        """The legal moves that would still be open after these actions: just one, once they complete a move."""
        legal = dict(zip(self._spellings, self._started().legal_moves(), strict=True))
        draft: Draft | None = self._deciding()
        left = self._deciding().candidates
        for action in actions:
            if draft is None:
                raise IllegalMove(Refusal("not-now", f"The actions go on after `{legal[left[0]]}` is complete."))
            left = self._after(draft, action)
            draft = begun(left) if len(left) > 1 else None
        return tuple(legal[spelling] for spelling in left)

    def render(self) -> str | None:
        """The table as the deciding seat sees it, or at the end a spectator. `ansi` returns it, and `human` prints."""
        if self.render_mode is None:
            return None
        game = self._started()
        text = rendered(game.view(game.to_move), self._vocabulary.named(self._draft.spelt if self._draft else ()))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Nothing is held open, but PettingZoo requires this of an environment that renders."""

    def _observation_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict({"observation": self._observer.fields.space(), "action_mask": mask})

    def _check_names(self, bounds: Bounds) -> None:
        for name in bounds:
            if name not in self._observer.adjustable and name not in (known := self._overseer.adjustable):
                known = [each for each in known if "[+" not in each]
                help = suggestion(name, known) or f"They are {listing((f'`{each}`' for each in known), 'and')}."
                raise SheddingError(f"{quoted(name)} is not a field that can be given bounds. {help}")

    def _started(self) -> Game:
        if self._game is None:
            raise SheddingError("Call `reset` first.")
        return self._game

    def _deciding(self) -> Draft:
        if self._draft is None:
            raise IllegalMove(ROUND_OVER)
        return self._draft

    def _after(self, draft: Draft, action: object) -> list[Spelling]:
        number = action
        if type(action) is not int and isinstance(action, np.ndarray | np.generic) and action.size == 1:
            number = action.item()
        if type(number) is int and (left := draft.after(number)):
            return left
        choices = listing(f"{each} ({self.action_names[each]})" for each in draft.allowed())
        raise IllegalMove(Refusal("not-a-choice", f"The action must be {choices}, not {quoted(action)}."))

    def _arrive(self, game: Game) -> None:
        self._game, self._table = game, b""
        if (seat := game.to_move) is not None:
            self.agent_selection = self.possible_agents[seat]
            self._spellings = self._vocabulary.spellings(game.legal_moves(), seat)
            self._draft = begun(self._spellings)
        elif result := game.result:
            self._spellings, self._draft = [], None
            self.rewards = dict(zip(self.agents, self._payer.rewards(result), strict=True))
            self.terminations = dict.fromkeys(self.agents, not result.truncated)
            self.truncations = dict.fromkeys(self.agents, result.truncated)
            for agent, place, score in zip(self.agents, result.places, result.scores, strict=True):
                self.infos[agent] = {"place": place, "score": score, "reason": result.reason}
            self._accumulate_rewards()


def env(
    game: Reference,
    players: int | None = None,
    *,
    use: Iterable[Reference] = (),
    options: Mapping[str, OptionValue] | None = None,
    move_limit: int | None = limits.DEFAULT_MOVE_LIMIT,
    render_mode: str | None = None,
    piles: int | None = None,
    history: bool = True,
    reward: RewardBasis = "places",
    truncation_reward: float | None = None,
    bounds: Bounds | None = None,
) -> Environment:
    """The environment for a bundled name or a file, which is loaded as `shedding.load` would."""
    return Environment(
        load(game, use, options),
        players,
        move_limit,
        render_mode,
        piles,
        history=history,
        reward=reward,
        truncation_reward=truncation_reward,
        bounds=bounds,
    )
