"""Made-up suites and agents whose true effects are known."""

import math
from random import Random
from statistics import fmean
from typing import NamedTuple

from docs_bench.comparing.verdict import Pair, Round

COST_NOISE = 0.35  # the standard deviation of one question's log cost from run to run


class Scenario(NamedTuple):
    questions: int
    repaired: float = 0  # the share of questions that the edit lifts from about 33% to 90%, at 30% less cost
    is_mixed: bool = False  # a coin decides for each of them whether the edit does the opposite
    is_wild: bool = False  # nearly fixed answers, and costs with heavy tails
    lost: float = 0  # the chance that a trial errors
    touched: float = 1  # the share of questions that targeting picks
    found: float = 1  # the share of the repaired ones that are among them


class Question(NamedTuple):
    accuracy: Pair
    log_cost: Pair


class World:
    """One suite. Its rounds are drawn when first asked for, and kept, so that designs can share them."""

    def __init__(self, scenario: Scenario, random: Random) -> None:
        self._scenario, self._random = scenario, random
        repaired = round(scenario.questions * scenario.repaired * scenario.found)
        asked = round(scenario.questions * scenario.touched)
        self.questions = [self._question(is_repaired=index < repaired) for index in range(asked)]
        self._accuracy: list[Round] = []
        self._log_cost: list[Round] = []

    @property
    def effects(self) -> tuple[float, float]:
        accuracy, cost = (fmean(after - before for before, after in each) for each in zip(*self.questions, strict=True))
        return accuracy, cost

    def rounds(self, count: int) -> tuple[list[Round], list[Round]]:
        while len(self._accuracy) < count:
            accuracy, log_cost = zip(*map(self._ask, self.questions), strict=True)
            self._accuracy.append(accuracy)
            self._log_cost.append(log_cost)
        return self._accuracy[:count], self._log_cost[:count]

    def _question(self, is_repaired: bool) -> Question:
        random, cost = self._random, self._random.gauss(0, 0.7)
        if not is_repaired:
            chance = random.betavariate(0.27, 0.12) if self._scenario.is_wild else random.betavariate(0.9, 0.4)
            return Question((chance, chance), (cost, cost))
        helped = Question((random.betavariate(2, 4), random.betavariate(9, 1)), (cost, cost + math.log(0.7)))
        is_harmed = self._scenario.is_mixed and random.random() < 0.5
        return Question(helped.accuracy[::-1], helped.log_cost[::-1]) if is_harmed else helped

    def _ask(self, question: Question) -> tuple[Pair | None, Pair | None]:
        draw = self._random.random
        if draw() > (1 - self._scenario.lost) ** 2:
            return None, None
        chances, costs = question
        return (draw() < chances[0], draw() < chances[1]), (costs[0] + self._noise(), costs[1] + self._noise())

    def _noise(self) -> float:
        noise = self._random.gauss(0, COST_NOISE)
        # Student's t with three degrees of freedom.
        return noise / math.sqrt(self._random.gammavariate(1.5, 2) / 3) if self._scenario.is_wild else noise
