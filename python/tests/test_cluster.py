import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client

import sabretache as sb

QUICK = {"seed": 1, "generals": "drill"}

pytestmark = pytest.mark.filterwarnings("ignore:The general drill")


@pytest.fixture(scope="module")
def client():
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        yield client


def assert_same(ours, theirs):
    assert (ours.json, ours.html, ours._totals) == (theirs.json, theirs.html, theirs._totals)


@pytest.mark.parametrize(
    "study",
    [
        lambda **more: sb.simulate("derlon", 300, first_battle=7, **QUICK, **more),
        lambda **more: sb.simulate("meeting", 30, seed=1, **more),
        lambda **more: sb.compare(
            "meeting", "melee.hit=3", precision=5, cross_check="random", **QUICK, **more
        ),
        lambda **more: sb.compare(
            "meeting",
            {"measure": [{"name": "Routs", "when": "routed"}], "turns": 4},
            50,
            **QUICK,
            **more,
        ),
        lambda **more: sb.sweep("meeting", {"melee.hit": [3, 4, 5]}, 100, **QUICK, **more),
        lambda **more: sb.balance("derlon", within=15, **QUICK, **more),
        lambda **more: sb.simulate(
            "meeting", 6, seed=1, generals=(lambda view: view.candidates()[-1], "drill"), **more
        ),
    ],
)
def test_a_study_is_that_of_one_machine(client, study):
    assert_same(study(client=client), study())


def test_a_measure_may_name_a_type_that_only_the_change_has(client):
    change = {
        "types": {"grenadiers": {"based_on": "line-infantry", "melee": 9}},
        "measure": [{"name": "Theirs", "when": "fighting", "unit": {"type": "grenadiers"}}],
        "unit.Blue 1st Line.type": "grenadiers",
    }
    ours = sb.compare("meeting", change, 30, client=client, cross_check="random", **QUICK)
    assert_same(ours, sb.compare("meeting", change, 30, cross_check="random", **QUICK))
    assert ours.effects["measure.Theirs"]["changed"] > ours.effects["measure.Theirs"]["base"] == 0


def test_so_are_its_rows_if_they_are_kept(client):
    for study in (
        lambda **more: sb.simulate("meeting", 200, **more),
        lambda **more: sb.compare("meeting", "winded", 200, **more),
    ):
        assert study(client=client, keep=True, **QUICK).battles == study(**QUICK).battles


def test_and_so_it_is_if_a_worker_is_killed_in_mid_run(client):
    victim, killed_at = next(iter(client.run(os.getpid).values())), []

    def kill(done, planned):
        if done > 100 and not killed_at:
            os.kill(victim, signal.SIGKILL)
            killed_at.append(done)

    ours = sb.simulate("meeting", 30_000, client=client, progress=kill, **QUICK)
    assert killed_at[0] < 20_000
    assert_same(ours, sb.simulate("meeting", 30_000, **QUICK))
    client.wait_for_workers(2)


def test_few_tasks_are_in_hand_and_none_are_left_after_ctrl_c(client):
    def tasks():
        return client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

    def watch(done, planned):
        assert tasks() < 20
        if done > 5000:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt) as caught:
        sb.simulate("meeting", 10**12, client=client, progress=watch, **QUICK)
    partial = caught.value.partial
    assert partial.means == sb.simulate("meeting", partial.n, **QUICK).means
    deadline = time.monotonic() + 30
    while tasks():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("is_late", [False, True])
def test_a_worker_of_another_version_is_refused(client, is_late):
    def become(version):
        sys.modules["sabretache"].__version__ = version

    def age(done=1, planned=0):
        if done:
            client.run(become, "0.0.1")

    sb.simulate("meeting", 10, client=client, **QUICK)
    try:
        age(not is_late)
        with pytest.raises(sb.ClusterError, match=r"another version of sabretache: 0\.0\.1"):
            sb.simulate("meeting", 10**12, client=client, progress=age, **QUICK)
    finally:
        client.run(become, sb.__version__)


def test_the_wheels_command_takes_a_scheduler(client, command):
    words = [
        "compare",
        "meeting",
        "-n",
        "100",
        "--seed",
        "1",
        "--generals",
        "drill",
        "--with",
        "winded",
    ]
    ours = [sys.executable, "-m", "sabretache", *words, "--json", "--out", "ours.csv"]
    figures = json.loads(subprocess.check_output([*ours, "--scheduler", client.scheduler.address]))
    del figures["seconds"]
    assert figures == command.json(*words, "--out", "theirs.csv")
    assert Path("ours.csv").read_text() == Path("theirs.csv").read_text()


def test_an_address_or_a_cluster_is_no_client(client):
    for slip in (client.scheduler.address, client.cluster):
        with pytest.raises(TypeError, match="give a Dask client"):
            sb.simulate("meeting", 10, client=slip, **QUICK)


def test_the_command_tells_a_clusters_failure_on_one_line():
    script = """
from sabretache import __main__, _dask

def lost(job, first, last):
    raise OSError("The scheduler is lost.\\nTry again.")
    yield

_dask.connect = lambda address: lost
raise SystemExit(__main__.main())
"""
    words = [sys.executable, "-c", script, "simulate", "meeting", "--scheduler", "a mock"]
    result = subprocess.run(words, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert "error: The scheduler is lost. Try again.\n" in result.stderr
