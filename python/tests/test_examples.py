import re

import pytest
from support import ROOT, cli_json, run_python, samples

from kards_gym import rate

EXAMPLES = ROOT / "python" / "examples"


def win_rate(output, opponent):
    return float(re.search(rf"Against {opponent}: ([\d.]+)%", output)[1])


def test_the_ppo_example_learns():
    output = run_python(EXAMPLES / "ppo.py")
    print(output)
    assert win_rate(output, "random") > 70


def test_the_cloning_example_learns_from_its_teacher(tmp_path):
    cli_json("collect", "boss", "pretrained", "--steps=40000", f"--out={tmp_path}")
    output = run_python(EXAMPLES / "cloning.py", tmp_path)
    print(output)
    assert win_rate(output, "random") > 70
    assert win_rate(output, "pretrained") > 25


def test_the_monte_carlo_example_beats_random():
    assert rate(EXAMPLES / "monte_carlo.py", "BossFight-v0", "random", games=400).interval[0] > 0.6


@pytest.mark.filterwarnings("ignore::kards_gym.IllegalActionWarning")
@pytest.mark.parametrize(
    "sample", samples("python.md", "python"), ids=lambda sample: sample.splitlines()[-2][:30]
)
def test_each_sample_of_the_manual_runs_and_prints(sample, capsys):
    exec(sample, {})
    assert capsys.readouterr().out
