import re

import pytest
from support import ROOT, run_python, samples


def test_the_ppo_example_learns():
    output = run_python(ROOT / "python" / "examples" / "ppo.py")
    print(output)
    assert float(re.search(r"Against random: ([\d.]+)%", output)[1]) > 70


@pytest.mark.filterwarnings("ignore::kards_gym.IllegalActionWarning")
@pytest.mark.parametrize(
    "sample", samples("python.md", "python"), ids=lambda sample: sample.splitlines()[-2][:30]
)
def test_each_sample_of_the_manual_runs_and_prints(sample, capsys):
    exec(sample, {})
    assert capsys.readouterr().out
