import math
from random import Random

import numpy as np
import pytest
from docs_bench.comparing.boundaries import ALPHA, critical_values, t_critical_value
from docs_bench.comparing.verdict import (
    ACCURACY,
    LOG_COST,
    MAX_ROUNDS,
    decide,
    estimate,
    interval_over_questions,
    needs_another_round,
)
from scipy import stats
from simulation.study import calls_at_equal_power, eyeballed, fixed, measure, sequential
from simulation.world import Scenario


@pytest.mark.parametrize("looks", [1, 2, 3, 8, MAX_ROUNDS])
def test_all_looks_together_err_at_the_promised_rate(looks):
    walks = np.random.default_rng(1).standard_normal((200_000, looks)).cumsum(1) / np.sqrt(np.arange(1, looks + 1))
    assert (abs(walks) > critical_values(looks)).any(1).mean() == pytest.approx(ALPHA, abs=0.0012)


def test_the_boundary_agrees_with_scipy():
    bounds = np.array(critical_values(3))
    correlation = [[math.sqrt(min(a, b) / max(a, b)) for a in (1, 2, 3)] for b in (1, 2, 3)]
    inside = stats.multivariate_normal(cov=correlation, seed=1).cdf(bounds, lower_limit=-bounds)
    assert 1 - inside == pytest.approx(ALPHA, abs=1e-4)


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 30, 501])
def test_students_t_agrees_with_scipy(freedom):
    assert t_critical_value(freedom) == pytest.approx(stats.t.isf(ALPHA / 2, freedom))


def test_the_interval_over_questions_is_the_paired_t_interval():
    gaps = [0.5, 0, -0.25, 1, 0.25]
    assert interval_over_questions(gaps) == pytest.approx(stats.ttest_1samp(gaps, 0).confidence_interval(1 - ALPHA))
    assert interval_over_questions([1]) is interval_over_questions([1, 1, 1]) is None


def test_with_unequal_rounds_the_error_is_still_that_of_shuffled_labels():
    random = Random(1)
    questions = [[(random.random(), random.random()) for _ in range(count)] for count in (1, 2, 3)]
    rounds = [[pairs[number] if number < len(pairs) else None for pairs in questions] for number in range(3)]
    shuffled = [
        stats.permutation_test(np.transpose(pairs), lambda a, b: b.mean() - a.mean()).null_distribution.var()
        if len(pairs) > 1
        else (pairs[0][1] - pairs[0][0]) ** 2
        for pairs in questions
    ]
    assert estimate(ACCURACY._replace(phantom=0), rounds).error == pytest.approx(math.sqrt(sum(shuffled)) / 3)


@pytest.mark.parametrize("questions", [1, 2, 3])
def test_one_round_of_a_tiny_suite_proves_nothing(questions):
    for metric, pair in ((ACCURACY, (0, 1)), (ACCURACY, (1, 1)), (LOG_COST, (5, 5)), (LOG_COST, (5, 9))):
        for cap in (1, 8):
            assert decide(metric, [[pair] * questions], cap).verdict == "inconclusive"


@pytest.mark.parametrize(("questions", "rounds"), [(1, 6), (2, 4), (3, 3), (20, 1)])
def test_a_steady_gain_needs_more_rounds_the_fewer_the_questions(questions, rounds):
    look = decide(ACCURACY, [[(0, 1)] * questions] * 8, 8)
    assert (look.verdict, look.rounds) == ("improved", rounds)


def test_a_few_more_tokens_for_a_steady_agent_are_no_regression():
    assert decide(LOG_COST, [[(math.log(1000), math.log(1020))] * 200] * 8, 8).verdict == "unchanged"
    assert decide(LOG_COST, [[(math.log(1000), math.log(1300))] * 30] * 8, 8).verdict == "regressed"


def test_a_verdict_keeps_the_interval_that_gave_it():
    first = [[(0, 1)] * 20]
    assert decide(ACCURACY, [*first, [(1, 0)] * 20], 8) == decide(ACCURACY, first, 8)


def test_too_many_missing_pairs_give_no_verdict_and_end_the_run_once_past_mending():
    assert decide(ACCURACY, [[(0, 1)] * 8 + [None] * 2] * 3, 8).verdict == "improved"
    gappy = [(0, 1)] * 5 + [None] * 5
    assert decide(ACCURACY, [gappy] * 3, 8) is None
    assert needs_another_round([(ACCURACY, [gappy] * 3)], 8)
    assert not needs_another_round([(ACCURACY, [gappy] * 4)], 8)


@pytest.mark.parametrize("scenario", [Scenario(3), Scenario(10, is_wild=True), Scenario(10, lost=0.05)])
def test_an_edit_that_does_nothing_seldom_gets_a_verdict(scenario):
    found = measure(scenario, 600)
    assert found.fired <= 0.05
    assert found.coverage >= 0.97
    assert eyeballed(scenario, 200) > 0.5


def test_a_local_edit_takes_under_half_the_calls_of_fixed_repeats():
    local = Scenario(30, repaired=0.2)
    ours = calls_at_equal_power(local._replace(touched=0.3), 50, sequential)
    assert ours <= calls_at_equal_power(local, 50, fixed) / 2
