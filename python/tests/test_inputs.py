import pickle
import tomllib
from pathlib import Path

import pytest

import sabretache as sb

RULE = """
[[house_rule]]
name = "Dash"
roll = "shock"
modifier = 1
"""


def test_a_scenario_is_the_same_from_a_file_its_text_or_a_dict(skirmish):
    text, scenario = skirmish.read_text(), sb.Scenario(skirmish)
    forms = [
        str(skirmish),
        text,
        tomllib.loads(text),
        scenario,
        scenario.to_toml(),
        scenario.to_dict(),
    ]
    assert all(sb.Scenario(form) == scenario for form in forms)
    assert scenario.sides == ("Blue", "Red")


def test_so_are_rules():
    Path("dash.toml").write_text(RULE)
    forms = ["dash.toml", Path("dash.toml"), RULE, tomllib.loads(RULE), [{}, RULE]]
    (dashing,) = {sb.Scenario("meeting", form) for form in forms}
    assert dashing != sb.Scenario("meeting")


def test_a_dict_may_mix_paths_with_a_files_keys():
    mixed = {"turns": 3, "commander.Red general.staff": 5, "shock": {"reach": 2}, "measure": "in"}
    typed = ["turns=3", "commander.Red general.staff=5", "measure = 'in'\nshock.reach = 2"]
    assert sb.Scenario("meeting", mixed) == sb.Scenario("meeting", typed)
    assert sb.Scenario("meeting", mixed).to_dict()["rules"]["shock"]["reach"] == 5.08


def test_later_rules_go_on_top_of_a_scenarios_own():
    first = sb.Scenario("meeting", {"shock.reach": 1})
    assert sb.Scenario(first, {"shock": {"reach": 2}}) == sb.Scenario("meeting", "shock.reach=2")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"shock": {"raech": 1}}, "did you mean `reach`"),
        ({"shock.reach": None}, "`shock.reach` holds `None`"),
        ({"shock.reach": float("nan")}, "cannot be written"),
        ("shock = [\n", "rules:1"),
    ],
)
def test_bad_rules_say_what_is_wrong(rules, words):
    with pytest.raises(sb.InputError, match=words):
        sb.Scenario("meeting", rules)


def test_a_pickled_scenario_needs_no_file(skirmish):
    Path("dash.toml").write_text(RULE)
    Path("club.toml").write_text("extends = 'dash.toml'")
    scenarios = [sb.Scenario(skirmish, rules) for rules in ("dash.toml", "club.toml")]
    pickled = pickle.dumps(scenarios)
    Path("dash.toml").unlink()
    Path("club.toml").unlink()
    assert pickle.loads(pickled) == scenarios


def test_it_can_still_be_scaled():
    copy = pickle.loads(pickle.dumps(sb.Scenario("meeting", {"turns": 3})))
    assert sb.Scenario(copy, "28mm") == sb.Scenario("meeting", ["28mm", "turns=3"])


def test_odds_are_the_commands(command, skirmish):
    near = {"unit.Red foot.at": [54, 30]}
    typed = [skirmish, "--set", "unit.Red foot.at=[54,30]", "--unit", "Blue horse"]
    charge = sb.odds.charge(skirmish, "Blue horse", "Red foot", response="square", rules=near)
    assert charge["allowed"]
    assert charge == command.json(
        "odds", "charge", *typed, "--target", "Red foot", "--response", "square"
    )
    assert sb.odds.order(skirmish, "Blue horse", rules=near) == command.json(
        "odds", "order", *typed
    )
    support = sb.odds.support(skirmish, "Blue horse", "Red foot", (54, 25), rules=near)
    assert support == command.json(
        "odds", "support", *typed, "--mover", "Red foot", "--to", "54,25"
    )
    routs = ["Red foot", "Red horse"]
    assert sb.odds.cascade(skirmish, routs) == command.json(
        "odds", "cascade", skirmish, "--routs", *routs
    )
    assert not sb.odds.fire(skirmish, "Blue foot")["allowed"]


def test_so_are_matchups(command):
    table = sb.odds.matchup(["lancers", "dragoons"], "line-infantry", rules={"melee.hit": 3})
    words = [
        "--attackers",
        "lancers,dragoons",
        "--defenders",
        "line-infantry",
        "--set",
        "melee.hit=3",
    ]
    assert table == sb.Table.of_rows(command.json("matchup", *words)["matchups"])
