import copy
import pickle
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import sabretache as sb
from sabretache.pettingzoo import env


def wander(battle, seed):
    """Plays at random, and yields before each step."""
    random = np.random.default_rng(seed)
    battle.reset(seed=seed)
    while battle.unwrapped.game.asked:
        seen = battle.last()[0]
        yield seen
        battle.step(random.choice(np.flatnonzero(seen["action_mask"])))


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    "options",
    [{}, {"rules": "declared-evade"}, {"opponent": "drill"}, {"opponent": "random", "side": "Red"}],
)
def test_pettingzoos_own_tests_pass(options):
    api_test(env("meeting", **options), num_cycles=500)
    seed_test(partial(env, "meeting", **options))


@pytest.mark.parametrize(
    "scenario", ["meeting", "derlon", "ney", "guard", "flesquieres", "albuera", "quatre-bras"]
)
def test_the_actions_are_all_of_the_planners_candidates(scenario):
    battle = env(scenario)
    for seen, _ in zip(wander(battle, 1), range(150), strict=False):
        answers = battle.unwrapped.answers()
        assert set(answers.values()) == set(battle.unwrapped.game.view().candidates())
        assert list(answers) == list(np.flatnonzero(seen["action_mask"]))
        assert battle.observation_space(battle.agent_selection).contains(seen)


def test_actions_and_observations_are_where_the_manual_says(skirmish):
    battle = env(skirmish, {"first": "Blue", "unit.Red foot.at": [54, 30]})
    battle.reset(seed=1)
    units, commanders, objectives = 2, 1, 1
    orders, block = 7 + units + commanders, 13 + 2 * objectives + units
    assert battle.action_space("player_0").n == orders + units * block
    answers = battle.unwrapped.answers()
    assert answers[0] == sb.Pass()
    assert answers[orders + 3] == sb.Initiative("Blue foot", sb.Form("square"))
    assert answers[orders + 2 * block - units] == sb.Initiative("Blue horse", sb.Charge("Red foot"))

    blue, red = (battle.observe(it)["observation"] for it in battle.agents)
    assert len(blue) == 12 + 56 * units + 6 * commanders + 4 * objectives
    assert list(blue[:4]) == pytest.approx([1, 1, 1 / 3, 1])
    foot = [
        1,
        38 / 90,
        15 / 90,
        0,
        1,
        0,
        1,
        0,
        0,
        0,
        0,
        0,
        1,
        0,
        0,
        0,
        1,
        0,
        0,
        0,
        0,
        0,
        0,
        1,
        0,
        0,
        0,
        0,
    ]
    assert list(blue[12:40]) == list(red[12 + 28 * units :][:28]) == pytest.approx(foot)
    assert list(blue[-4:]) == pytest.approx([80 / 90, 40 / 90, 0, 0])


def test_the_winner_is_rewarded():
    battle = env("meeting", opponent="drill", side="Red")
    list(wander(battle, 1))
    assert (battle.unwrapped.game.winner, battle.rewards) == ("Blue", {"player_1": -1})
    assert battle.unwrapped.game.record().json["generals"] == ["drill", "program"]


def test_a_masked_action_is_refused_and_changes_nothing():
    battle = env("meeting")
    battle.reset(seed=1)
    before = battle.unwrapped.game.record()
    for action in (1, -1, 10**30, None):
        with pytest.raises(sb.Refusal):
            battle.step(action)
    assert battle.unwrapped.game.record() == before


def test_one_seed_sets_the_dice_of_all_later_battles():
    def seeds(battle):
        for seed in (5, None, None):
            battle.reset(seed=seed)
            yield battle.unwrapped.game.record().json["seed"]

    first, second = (list(seeds(env("meeting"))) for _ in range(2))
    assert first == second and len(set(first)) == 3


def test_a_copy_plays_on_alike():
    battle = env("meeting", opponent="drill", render_mode="ansi")
    battle.reset(seed=1)
    copies = [battle, copy.deepcopy(battle), pickle.loads(pickle.dumps(battle))]
    for it in copies:
        it.step(max(it.unwrapped.answers()))
    assert len({it.render() for it in copies}) == 1
