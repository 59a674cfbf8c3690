import copy
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import polars as pl
import pytest

import sabretache as sb


def begun(scenario="meeting", answers=12):
    game = sb.Game(scenario, seed=3)
    for _ in range(answers):
        game.apply(game.view().ask("drill"))
    return game


@pytest.mark.parametrize("generals", ["marshal", "random,search-quick"])
def test_a_fight_has_the_commands_record(command, generals):
    words = ["--seed", 2, "--battle", 3, "--generals", generals, "--record", "battle.jsonl"]
    told = command.run("fight", "meeting", *words).stdout
    record = sb.fight("meeting", seed=2, battle=3, generals=generals)
    assert record.to_text() == Path("battle.jsonl").read_text()
    assert (record, str(record)) == (sb.Record("battle.jsonl"), told)
    assert record.json == command.json("replay", "battle.jsonl")
    assert record.to_svg(2) == command.run("map", "battle.jsonl", "--turn", 2).stdout


def test_events_add_up_to_the_metrics():
    run = sb.simulate("meeting", 5, seed=1, generals="drill")
    records = [
        sb.fight("meeting", seed=1, generals="drill", battle=k) for k in run.battles["battle"]
    ]
    events = pd.concat(pd.DataFrame(it.events) for it in records)
    charges = events.query("event == 'charged' and side == 'Red'").groupby("battle").size()
    assert list(charges.reindex(run.battles["battle"], fill_value=0)) == run.battles["charges.Red"]
    assert set(events.query("event == 'charged'")["other"]) <= set(records[0].fates["unit"])
    assert pl.concat(
        [pl.DataFrame(it.events) for it in records], how="vertical_relaxed"
    ).height == len(events)


@pytest.mark.parametrize("seed", range(6))
def test_every_candidate_is_allowed_and_survives_a_pickle(seed):
    game, dice = (
        sb.Game("meeting", ["declared-evade", "rally-and-join"], seed=seed),
        random.Random(seed),
    )
    while game.asked:
        view = game.view()
        candidates = view.candidates()
        assert [view.refusal(it) for it in candidates] == [None] * len(candidates)
        assert set(pickle.loads(pickle.dumps(candidates))) == set(candidates)
        game.apply(dice.choice(candidates))
    game.record().verify()
    assert game.winner == game.record().winner


def test_a_marker_is_told_with_its_holder():
    rule = {
        "name": "Seen",
        "when": "turn-start",
        "unit": {"name": "Blue 1st Line"},
        "then": {"mark": "Seen"},
    }
    events = pd.DataFrame(
        sb.fight("meeting", rules={"house_rule": [rule]}, generals="drill", seed=1).events
    )
    assert set(events.query("event == 'marked'")["unit"]) == {"Blue 1st Line"}


def test_an_order_of_ones_own_is_carried_out(skirmish):
    game = sb.Game(skirmish, {"first": "Blue", "commander.Blue colonel.staff": 10}, seed=1)
    while game.view().question.kind != "orders":
        game.apply(sb.Pass())
    before = game.view()
    foot = before.units["Blue foot"]
    game.apply(sb.Order(foot.commander, [("blue FOOT", [sb.Go((38, 20), (0, 5))])]))
    assert (game.view().units["Blue foot"].at, before.units["Blue foot"].at) == ((38, 20), (38, 15))


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (sb.Try(), sb.Refusal, "does not answer the question"),
        (sb.Target("Blue 1st Lin"), sb.InputError, "did you mean"),
        (sb.Rally(99, "Blue 1st Line"), sb.InputError, "no commander 99"),
        (sb.Respond("run"), sb.InputError, "choose from `stand`"),
        (sb.Initiative("Blue 1st Line", sb.Go((1, 1), (0, 0))), sb.InputError, "needs a direction"),
        ("pass", TypeError, "is no answer"),
    ],
)
def test_a_bad_answer_changes_nothing(answer, error, words):
    game = sb.Game("meeting", seed=1)
    before = game.record()
    with pytest.raises(error, match=words):
        game.apply(answer)
    assert game.record() == before


def test_copies_go_on_by_themselves_with_the_same_dice():
    game = begun()
    game.record().save("half.jsonl")
    copies = [
        game.copy(),
        copy.deepcopy(game),
        pickle.loads(pickle.dumps(game)),
        sb.Game.resume(sb.Record("half.jsonl")),
    ]
    game.play("drill")
    for other in copies:
        assert other.asked
        other.play("drill")
        assert other.record() == game.record()
    with pytest.raises(sb.Refusal, match="over"):
        game.apply(sb.Pass())


def test_a_view_gives_no_dice_away():
    view = begun().view()
    unpickled = pickle.loads(pickle.dumps(view))
    assert (unpickled.units, unpickled.question) == (view.units, view.question)
    assert b'"seed":3' not in pickle.dumps(view)
    assert view.imagine(9).record().json["seed"] == 9


def test_a_view_gives_odds(skirmish):
    rules = {"unit.Red foot.at": [54, 30]}
    view = sb.Game(skirmish, rules, seed=1).view("Blue")
    best = sb.odds.charge(skirmish, "Blue horse", "Red foot", rank=True, rules=rules)["responses"][
        0
    ]
    assert view.charge_odds("Blue horse", "Red foot").win == pytest.approx(best["win"])
    assert view.rout_odds("Red foot").broken["Red foot"] == 1
    with pytest.raises(sb.Refusal):
        view.volley_odds("Blue foot", "Red horse")


def test_a_position_draws_itself_as_it_stands_in_mid_turn():
    game = begun(answers=1)
    things = [game.scenario, game, game.view(), game.record()]
    assert all(ElementTree.fromstring(it._repr_svg_()).tag.endswith("svg") for it in things)
    assert "In turn 1" in game.to_svg()
    assert game.to_svg() != begun(answers=3).to_svg()
