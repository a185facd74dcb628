"""One round as an episode."""

import random
from collections.abc import Iterable, Mapping
from numbers import Integral
from types import MappingProxyType
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from shedding.adapters.pettingzoo.actions import Draft, Vocabulary
from shedding.adapters.pettingzoo.observations import Observer
from shedding.adapters.pettingzoo.rendering import rendered
from shedding.engine.game import Game
from shedding.engine.internals import ROUND_OVER, checked_players, program_of, state_of, with_suits
from shedding.engine.rules import Rules, load
from shedding.language.linking.library import Reference
from shedding.model import limits
from shedding.model.errors import IllegalMove, SheddingError
from shedding.model.moves import Move, Refusal
from shedding.model.options import OptionValue
from shedding.model.text import listing, quoted


class Environment(AECEnv):  # type: ignore[misc]
    """An agent spells a move over one or more steps. Rewards come at the end, and are the result's payoffs."""

    metadata: ClassVar[dict[str, Any]] = {"name": "shedding_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        rules: Rules,
        players: int | None = None,
        move_limit: int | None = limits.DEFAULT_MOVE_LIMIT,
        render_mode: str | None = None,
        piles: int | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise SheddingError(f"The render mode is None or `ansi`, not {quoted(render_mode)}.")
        pack = len(rules.deck)
        if piles is not None and (type(piles) is not int or not 1 <= piles <= pack):
            raise SheddingError(f"`piles` is None or a number from 1 to {pack}, not {quoted(piles)}.")
        self._players = checked_players(rules, players, move_limit)
        self.rules, self.render_mode, self._move_limit = rules, render_mode, move_limit
        self._vocabulary = Vocabulary(rules, self._players)
        self._observer = Observer(rules, self._players, len(self.action_names), piles or max(1, pack // 3))
        self.possible_agents = [f"player_{seat}" for seat in range(self._players)]
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self._chance = random.Random()
        self._game: Game | None = None
        self._draft: Draft | None = None

    @property
    def action_names(self) -> tuple[str, ...]:
        """The word that each action stands for."""
        return self._vocabulary.words

    @property
    def fields(self) -> Mapping[str, slice]:
        """The named parts of an observation's vector."""
        return MappingProxyType(self._observer.fields)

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
        elif not isinstance(game, Game) or game.rules is not self.rules or game.players != self._players:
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

    def step(self, action: int | None) -> None:
        """Take an action that the mask allows, or raise IllegalMove and change nothing."""
        game = self._started()
        if game.is_over and self.agents:
            self._was_dead_step(action)
            return
        outcome = self._after(self._deciding(), action)
        if isinstance(outcome, Draft):
            self._draft = outcome
            return
        move, program = game.legal_moves()[outcome], program_of(self.rules)
        if program.any_suits and move.cards:
            # Always playing the lowest suits would tell the others what is left in the hand.
            pack = program.game.deck.pack
            move = with_suits(program, state_of(game), move, self._chance.sample(pack, len(pack)))
        game.play(move)
        self._arrive(game)

    def observe(self, agent: str) -> dict[str, Any]:
        game = self._started()
        if agent not in self.possible_agents:
            raise SheddingError(f"There is no agent {quoted(agent)}: they are {listing(self.possible_agents, 'and')}.")
        seat = self.possible_agents.index(agent)
        draft = self._draft if seat == game.to_move else None
        mask = np.zeros(len(self.action_names), np.int8)
        mask[draft.allowed() if draft else []] = 1
        return {
            "observation": self._observer.vector(game.view(seat), draft.spelt if draft else ()),
            "action_mask": mask,
        }

    def actions_for(self, move: Move | str) -> list[int]:
        """The actions that make a legal move, from what has been spelt so far."""
        game, draft = self._started(), self._deciding()
        view = game.view(game.to_move)
        wanted = view.parse_move(str(move))
        spelling = self._vocabulary.spelling(wanted, view.seat or 0)
        if spelling[: len(draft.spelt)] != draft.spelt:
            begun = ", ".join(self._vocabulary.named(draft.spelt))
            raise IllegalMove(Refusal("not-now", f"`{wanted}` does not start with what has been spelt: {begun}."))
        actions: list[int] = []
        outcome: Draft | int = draft
        while isinstance(outcome, Draft):
            actions.append(spelling[len(outcome.spelt)])
            outcome = outcome.after(actions[-1])
        return actions

    def moves_after(self, actions: Iterable[int] = ()) -> tuple[Move, ...]:
        """The legal moves that would still be open after these actions: just one, once they complete a move."""
        legal = self._started().legal_moves()
        outcome: Draft | int = self._deciding()
        for action in actions:
            if not isinstance(outcome, Draft):
                raise IllegalMove(Refusal("not-now", f"The actions go on after `{legal[outcome]}` is complete."))
            outcome = self._after(outcome, action)
        return tuple(legal[place] for place in (outcome.candidates if isinstance(outcome, Draft) else [outcome]))

    def render(self) -> str | None:
        """With the mode `ansi`, the table as the deciding seat sees it; after the end, as a spectator does."""
        if self.render_mode is None:
            return None
        game = self._started()
        return rendered(game.view(game.to_move), self._vocabulary.named(self._draft.spelt if self._draft else ()))

    def close(self) -> None:
        """Nothing is held open, but PettingZoo requires this of an environment that renders."""

    def _observation_space(self) -> spaces.Dict:
        low, high = (np.array(bounds, np.float32) for bounds in (self._observer.low, self._observer.high))
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict({"observation": spaces.Box(low, high, dtype=np.float32), "action_mask": mask})

    def _started(self) -> Game:
        if self._game is None:
            raise SheddingError("Call `reset` first.")
        return self._game

    def _deciding(self) -> Draft:
        if self._draft is None:
            raise IllegalMove(ROUND_OVER)
        return self._draft

    def _after(self, draft: Draft, action: object) -> Draft | int:
        allowed = draft.allowed()
        number = action.item() if isinstance(action, np.ndarray | np.generic) and action.size == 1 else action
        if type(number) is not int or number not in allowed:
            choices = listing(f"{each} ({self.action_names[each]})" for each in allowed)
            raise IllegalMove(Refusal("not-a-choice", f"The action must be {choices}, not {quoted(action)}."))
        return draft.after(number)

    def _arrive(self, game: Game) -> None:
        self._game, self._draft = game, None
        if game.to_move is not None:
            self.agent_selection = self.possible_agents[game.to_move]
            self._draft = self._vocabulary.draft(game.view(game.to_move))
        elif result := game.result:
            self.rewards = dict(zip(self.agents, result.payoffs, strict=True))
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
) -> Environment:
    """The environment for a bundled name or a file, which is loaded as `shedding.load` would."""
    return Environment(load(game, use, options), players, move_limit, render_mode, piles)
