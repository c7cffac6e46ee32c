import json
import subprocess

import pytest
from support import ROOT, cli_json
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator


def test_tensorboard_reads_the_curves_of_a_resumed_run(tmp_path):
    train = ["train", "boss", "--workers", "1", "--out", tmp_path]
    cli_json(*train, "--rollout", "1024", "--steps", "2048")
    cli_json(*train, "--resume", "--steps", "4096")
    lines = [json.loads(line) for line in (tmp_path / "metrics.jsonl").read_text().splitlines()]
    expected = {
        **{f"win_rate/{bot}": [line["winRates"][bot] for line in lines] for bot in lines[0]["winRates"]},
        "loss/policy": [line["policyLoss"] for line in lines],
        "loss/value": [line["valueLoss"] for line in lines],
        "policy/entropy": [line["entropy"] for line in lines],
        "policy/kl": [line["kl"] for line in lines],
        "policy/clip_fraction": [line["clipFraction"] for line in lines],
        "speed/steps_per_second": [line["stepsPerSecond"] for line in lines],
    }

    events = EventAccumulator(str(tmp_path)).Reload()
    assert sorted(events.Tags()["scalars"]) == sorted(expected)
    for tag, values in expected.items():
        assert [event.step for event in events.Scalars(tag)] == [1024, 2048, 3072, 4096]
        assert [event.value for event in events.Scalars(tag)] == pytest.approx(values)


def test_tensorboard_reads_a_step_past_32_bits(tmp_path):
    program = """
        import { logToTensorBoard } from 'kards-gym/agents';
        const out = process.argv[1];
        logToTensorBoard({ backend: 'wasm', out, steps: 2 ** 40, winRates: { random: 0.5 } });
    """
    subprocess.run(["node", "--input-type=module", "-e", program, tmp_path], check=True, cwd=ROOT)
    [event] = EventAccumulator(str(tmp_path)).Reload().Scalars("win_rate/random")
    assert (event.step, event.value) == (2**40, 0.5)
