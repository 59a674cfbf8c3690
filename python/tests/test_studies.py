import pickle
import signal
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import sabretache as sb

QUICK = {"seed": 1, "generals": "drill"}
TYPED = ["--seed", 1, "--generals", "drill"]

pytestmark = pytest.mark.filterwarnings("ignore:The general drill")


def assert_same_table(table, file):
    pd.testing.assert_frame_equal(
        pd.DataFrame(table), pd.read_csv(file), check_dtype=False, atol=1e-6
    )
    assert pl.DataFrame(table).shape == (table.height, len(table))


def test_a_simulation_is_the_commands(command):
    run = sb.simulate("meeting", 60, rules=["winded", {"turns": 5}], first_battle=3, **QUICK)
    files = ["--out", "battles.csv", "--fates", "fates.csv", "--report", "report.html"]
    words = [
        "simulate",
        "meeting",
        "-n",
        60,
        "--rules",
        "winded",
        "--set",
        "turns=5",
        "--first-battle",
        3,
        *TYPED,
    ]
    expected = command.json(*words, *files)
    assert run.json == expected
    assert (run.n, run.wins, run.draws) == (60, expected["wins"], expected["draws"])
    assert_same_table(run.battles, "battles.csv")
    assert_same_table(run.fates, "fates.csv")
    assert run.html == Path("report.html").read_text()
    assert str(run).split("Fought in")[0] == command.run(*words).stdout.split("Fought in")[0]


def test_a_comparison_is_the_commands(command):
    study = sb.compare(
        "meeting",
        {"shock.reach": 0},
        40,
        metric="charges",
        cross_check="random",
        cross_check_battles=5,
        **QUICK,
    )
    words = [
        "compare",
        "meeting",
        "--with",
        "shock.reach=0",
        "-n",
        40,
        "--metric",
        "charges",
        *TYPED,
    ]
    expected = command.json(
        *words, "--cross-check", "random", "--cross-check-battles", 5, "--out", "pairs.csv"
    )
    assert (study.json, study.effects) == (expected, expected["effects"])
    assert_same_table(study.battles, "pairs.csv")
    assert study.metrics["metric"] == list(study.effects)


def test_a_sweep_is_the_commands(command):
    study = sb.sweep(
        "meeting",
        {"shock.reach": np.arange(0, 11, 10), "shock.enabled": [True, False], "turns": "4..5"},
        10,
        **QUICK,
    )
    vary = ["shock.reach=0,10", "shock.enabled=true,false", "turns=4..5"]
    assert study.json == command.json(
        "sweep", "meeting", "-n", 10, *TYPED, "--out", "points.csv", "--vary", *vary
    )
    assert_same_table(study.points, "points.csv")


def test_a_balance_is_the_commands_and_its_settings_are_rules(command):
    found = sb.balance(
        "meeting", {"commander.Red general.staff": range(5, 11)}, target=60, within=20, **QUICK
    )
    words = ["--vary", "commander.Red general.staff=5..10", "--target", 60, "--within", 20]
    assert found.json == command.json("balance", "meeting", *TYPED, *words)
    again = sb.simulate(
        "meeting",
        found.json["battles"],
        rules=found.settings,
        generals="drill",
        seed=found.json["fresh_seed"],
    )
    assert found.share == again.wins["Blue"] / sum(again.wins.values())


def test_a_seed_is_chosen_if_none_is_given():
    run = sb.simulate("meeting", 5, generals="drill")
    assert run == sb.simulate("meeting", 5, generals="drill", seed=run.seed, threads=1)


def test_a_second_scenario_does_not_take_the_rules_within_the_first():
    short = sb.Scenario("meeting", {"turns": 1})
    turns = sb.compare(short, sb.Scenario("meeting"), 5, **QUICK).effects["turns"]
    assert turns["base"] == 1 < turns["changed"]


@pytest.mark.parametrize("rules", [{"turns": 6}, "28mm"])
def test_rules_lie_on_top_of_both_scenarios(rules):
    first, second = sb.Scenario("meeting", {"turns": 4}), sb.Scenario("meeting", "turns=4")
    with pytest.warns(sb.InputWarning):
        assert sb.compare(first, second, 5, rules=rules, **QUICK).json["altered"] == 0


def test_ctrl_c_does_not_wait_for_a_general_in_python_to_end_his_battle():
    asked = []

    def dawdle(view):
        asked.append(view.turn)
        if len(asked) == 1:
            signal.raise_signal(signal.SIGINT)
        time.sleep(0.1)
        return sb.Pass()

    with pytest.raises(KeyboardInterrupt):
        sb.simulate("meeting", 5, rules={"turns": 100}, generals=dawdle)
    assert max(asked) < 100


def test_no_command_is_offered_for_what_cannot_be_typed():
    rules = {"melee": {"hit": 3}}
    assert sb.compare("meeting", rules, 30, **QUICK).json["turned"]["commands"] == []
    assert "sabretache simulate" not in sb.simulate("meeting", 2, rules=rules, **QUICK).html


def test_a_general_in_python_has_the_figures_of_the_one_that_he_copies():
    scenario = sb.Scenario("meeting").to_dict()
    scenario["side"].reverse()
    ours = sb.compare(
        "meeting", scenario, 4, seed=1, generals=(lambda view: view.ask("drill"), "random")
    )
    theirs = sb.compare("meeting", scenario, 4, seed=1, generals=("drill", "random"))
    assert (ours.effects, ours.battles) == (theirs.effects, theirs.battles)
    assert ours.json["generals"] == {"Blue": "program", "Red": "random"}


def test_his_exception_ends_the_study():
    with pytest.raises(ZeroDivisionError):
        sb.simulate("meeting", 5, generals=lambda view: 1 / 0)


def test_rows_are_kept_only_if_they_are_wanted():
    with pytest.raises(sb.InputError, match="keep=True"):
        _ = sb.simulate("meeting", 2, keep=False, **QUICK).battles


def test_a_change_that_never_comes_into_play_is_a_warning():
    with pytest.warns(sb.InputWarning, match="never came into play") as caught:
        sb.compare("meeting", "elite", 5, seed=1)
    assert {it.filename for it in caught} == {__file__}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sb.simulate("meting"), ["simulate", "meting"]),
        (lambda: sb.simulate("meeting", 0), ["simulate", "meeting", "-n", 0]),
        (lambda: sb.simulate("meeting", generals="dril"), ["simulate", "--generals", "dril"]),
        (
            lambda: sb.simulate("ney", rules={"shock.raech": 1}),
            ["simulate", "ney", "--set", "shock.raech=1"],
        ),
        (
            lambda: sb.compare("ney", {"melee.hit": 99}),
            ["compare", "ney", "--with", "melee.hit=99"],
        ),
        (
            lambda: sb.compare("ney", "winded", metric="wins"),
            ["compare", "ney", "--with", "winded", "--metric", "wins"],
        ),
        (lambda: sb.sweep("ney", {"turns": "1.."}), ["sweep", "ney", "--vary", "turns=1.."]),
        (lambda: sb.balance("ney", target=100), ["balance", "ney", "--target", 100]),
        (lambda: sb.odds.fire("ney", "Nobody"), ["odds", "fire", "ney", "--unit", "Nobody"]),
        (lambda: sb.Record("none.jsonl"), ["replay", "none.jsonl"]),
    ],
)
def test_bad_input_has_the_commands_message(command, call, words):
    with pytest.raises(sb.InputError) as caught:
        call()
    assert str(caught.value) == command.error(*words)


def test_results_pickle():
    run = sb.simulate("meeting", 3, **QUICK)
    copy = pickle.loads(pickle.dumps(run))
    assert (copy, copy.battles, str(copy)) == (run, run.battles, str(run))


def test_other_threads_run_meanwhile_and_ctrl_c_keeps_what_was_fought():
    begun = threading.Event()

    def press():
        begun.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=press, daemon=True).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        sb.simulate("meeting", 10**12, progress=lambda done, planned: done and begun.set(), **QUICK)
    partial = caught.value.partial
    assert partial.json["interrupted"]
    assert partial.means == sb.simulate("meeting", partial.n, **QUICK).means


def test_progress_ends_at_what_was_planned(capsys):
    told = []
    sb.compare("meeting", "melee.hit=3", 5, progress=lambda *both: told.append(both), **QUICK)
    assert told[-1] == (10, 10)

    def dawdle(view):
        time.sleep(0.01)
        return sb.Pass()

    sb.simulate("meeting", 4, generals=dawdle, progress=True)
    assert "/4 [" in capsys.readouterr().err
