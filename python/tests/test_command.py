"""The command that the wheel puts on the path, and the examples."""

import json
import re
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from urllib.request import urlopen

COMMAND = Path(sysconfig.get_path("scripts"), "sabretache")


def test_it_fights_as_the_binary_does(command):
    words = ["fight", "meeting", "--seed", "1"]
    assert subprocess.check_output([COMMAND, *words], text=True) == command.run(*words).stdout
    assert subprocess.run([COMMAND, "fight", "meting"], capture_output=True).returncode == 2


def test_it_serves_the_pages_until_ctrl_c():
    words = [COMMAND, "play", "--port", "0", "--no-open", "--games", "games"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            with urlopen(server.stdout.readline().strip()) as page:
                assert b"<!doctype html>" in page.read().lower()
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(30) == -signal.SIGINT


def test_ctrl_c_has_it_report_what_it_has_fought():
    words = [
        COMMAND,
        "simulate",
        "-n",
        str(10**12),
        "--generals",
        "drill",
        "--json",
        "--out",
        "rows.csv",
    ]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as study:
        while not any(it.stat().st_size for it in Path().iterdir()):
            assert study.poll() is None
            time.sleep(0.05)
        study.send_signal(signal.SIGINT)
        assert json.load(study.stdout)["interrupted"]
    assert study.returncode == -signal.SIGINT


def example(file, *words):
    return subprocess.check_output([sys.executable, file, *words], text=True)


def test_the_agent_learns_to_beat_random(examples):
    before, after = re.findall(r"won (\d+) and lost (\d+)", example(examples / "learn.py"))
    won, lost = map(int, after)
    assert int(before[0]) < int(before[1]) and won > 2 * lost


def test_the_rules_study_draws_its_plot(examples):
    example(examples / "rule_study.py", "20")
    assert Path("unnerving.png").read_bytes().startswith(b"\x89PNG")


def test_the_sweep_has_a_row_for_each_setting(examples):
    assert (
        len(re.findall(r"(?m)^\d+ .* (True|False) ", example(examples / "cluster_sweep.py", "4")))
        == 10
    )
