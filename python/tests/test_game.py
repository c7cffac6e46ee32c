import copy
import gc
import json
import pickle
import subprocess
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from support import ROOT, is_gone

from kards_gym import AECEnv, Env, Game, GameBatch, UsageError, VectorEnv, random_actions

IN_TYPESCRIPT = """
import { createGame } from './dist/index.js';
const game = createGame(process.argv[1]);
game.reset(7);
const log = [];
for (let step = 0; !game.over; step++) {
  const legal = game.legalActions();
  const guess = game.resample(game.player, step).observation(1 - game.player);
  log.push([game.player, legal, [...game.observation(1)], game.view(0), [...guess]]);
  game.apply(legal[step % legal.length]);
}
console.log(JSON.stringify([log, game.winner, game.reward(0)]));
"""
LETHAL = {"game": "kards", "turn": 6, "seats": [{"hq": 3, "front": ["panzer-iii"]}, {"hq": 7}]}


@pytest.mark.parametrize(("env_id", "name"), [("Kards-v0", "kards"), ("BossFight-v0", "boss")])
def test_a_game_is_the_one_in_typescript(env_id, name):
    command = ["node", "--input-type=module", "-e", IN_TYPESCRIPT, name]
    log, winner, reward = json.loads(subprocess.check_output(command, cwd=ROOT))
    game = Game(env_id)
    game.reset(7)
    for step, expected in enumerate(log):
        assert (game.over, game.winner) == (False, None)
        legal, guess = game.legal_actions(), game.resample(seed=step).observation(1 - game.player)
        assert [game.player, legal, game.observation(1).tolist(), game.view(0), guess.tolist()] == expected
        game.apply(legal[step % len(legal)])
    assert (game.over, game.winner, game.reward(0)) == (True, winner, reward)


def test_a_batch_is_its_games(env_id):
    games, rng = GameBatch(env_id, 4), np.random.default_rng(0)
    games.reset(10)
    singles = [games[0].clone() for _ in games]
    for row, game in enumerate(singles):
        game.reset(10 + row)
    while not games.over.all():
        np.testing.assert_equal(games.observations(), [game.observation() for game in singles])
        actions = random_actions(games.action_masks(), rng)
        games.apply(actions)
        for game, action in zip(singles, actions, strict=True):
            if not game.over:
                game.apply(action)
    assert games.rewards(1).tolist() == [game.reward(1) for game in singles]
    assert games.rewards(1).any()


def test_parts_are_the_same_games_and_copies_are_not():
    games = GameBatch("BossFight-v0", 3)
    copies = [games.clone(), copy.deepcopy(games), pickle.loads(pickle.dumps(games))]
    first, before = copy.copy(games[0]), games.observations()
    GameBatch.of([games[0], games[-1]]).playout(0)
    assert (games.over.tolist(), first.over) == ([True, False, True], False)
    for other in copies:
        np.testing.assert_equal(other.observations(), before)
    assert len(games[games.over]) == 2
    assert games[:0].clone().action_masks().shape == (0, 11)


def test_dropped_games_make_room_and_the_last_one_ends_the_process():
    game = Game("BossFight-v0", floor=10)
    saved, view, pid = pickle.dumps(game), game.view(), game._batch._server._bridge.process.pid
    for _ in range(50):
        game.repeat(100).playout()
    assert len(game._batch._server.states) < 500
    del game
    gc.collect()
    assert is_gone(pid)
    assert pickle.loads(saved).view() == view


def test_a_refused_call_changes_nothing():
    games = GameBatch("BossFight-v0", 2)
    before, masks = games.observations(), games.action_masks()
    for call, message in [
        (lambda: games.apply([masks[0].argmax(), masks[1].argmin()]), "^Game 1: .*illegal"),
        (lambda: games[0].apply(99), "^An action is a whole number from 0 to 10"),
        (lambda: games[[0, 0]].playout(), "more than once"),
        (lambda: games.observations(2), "0 or 1"),
        (lambda: games.resample(-1), "0 or 1"),
        (lambda: games.reset(0, {"hand": 1}), "Unknown reset option"),
        (lambda: games.assess("pretraind"), 'Did you mean "pretrained"'),
        (lambda: GameBatch.of([games[0], Game("BossFight-v0", floor=7)]), "same options"),
        (lambda: GameBatch("BossFight-v0", 0), "count"),
    ]:
        with pytest.raises(UsageError, match=message):
            call()
    np.testing.assert_equal(games.observations(), before)


def test_our_agents_give_their_moves_probabilities_and_values(env_id):
    games = GameBatch(env_id, 3)
    games[2].playout()
    policies, values = games.assess("pretrained")
    np.testing.assert_allclose(policies.sum(axis=1), [1, 1, 0], rtol=1e-5)
    assert not policies[~games.action_masks()].any()
    assert 0 < abs(values[0]) < 1.5
    np.testing.assert_equal(games[0].assess("pretrained"), (policies[0], values[0]))
    assert np.isnan(games[0].assess("random").value)
    assert games[0].act("ismcts:iterations=5") in games[0].legal_actions()


def test_positions_and_decks_come_from_data_or_files(tmp_path):
    (tmp_path / "lethal.json").write_text(json.dumps(LETHAL))
    for position in (LETHAL, tmp_path / "lethal.json"):
        with Env("Kards-v0") as env, Env("Kards-v0", position=[position]) as fixed:
            observation = env.reset(seed=0, options={"position": position})[0]
            np.testing.assert_equal(fixed.reset(seed=0)[0], observation)
            assert (env.view()["own"]["hq"], env.view()["enemy"]["hq"]) == (3, 7)

    game = Game("Kards-v0", position=LETHAL)
    assert game.resample().view() == game.view()
    with Env("Kards-v0", seat=0) as env:
        env.reset(options={"position": game.position()})
        assert env.view() == game.view()
        env.reset(options={"decks": ["Japan", "soviet"]})
        assert env.view()["own"]["nation"] == "japan"
        with pytest.raises(UsageError, match=r"missing\.yaml"):
            env.reset(options={"position": "missing.yaml"})


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_copied_vector_env_goes_on_with_the_same_games(mode):
    def play(envs, steps):
        rng = np.random.default_rng(0)
        return [envs.step(random_actions(envs.action_masks(), rng)) for _ in range(steps)]

    options = {"opponent": ["random", "honest"], "max_episode_steps": 4, "autoreset_mode": mode}
    with closing(VectorEnv("BossFight-v0", 64, **options)) as envs:
        envs.reset(seed=0)
        _, _, terminated, truncated, _ = play(envs, 4)[-1]
        assert terminated.any()
        assert truncated.any()
        with closing(pickle.loads(pickle.dumps(envs))) as other:
            np.testing.assert_equal(other.state(), envs.state())
            np.testing.assert_equal([r[:4] for r in play(other, 20)], [r[:4] for r in play(envs, 20)])


def test_a_copied_env_keeps_its_game_and_its_python_opponent():
    def finish(env):
        steps = [env.step(env.unwrapped.action_masks().argmax())]
        while not steps[-1][2]:
            steps.append(env.step(env.unwrapped.action_masks().argmax()))
        return steps, env.reset()

    with gymnasium.make("Kards-v0") as env:
        env.unwrapped.set_opponent(lambda _, masks: masks.argmax(axis=1))
        env.step(env.reset(seed=0)[1]["action_mask"].argmax())
        with copy.deepcopy(env) as other:
            np.testing.assert_equal(finish(other), finish(env))


def test_the_state_is_both_seats_observations():
    with closing(AECEnv("Kards-v0")) as env, closing(VectorEnv("Kards-v0", 3, opponent="self")) as envs:
        env.reset(seed=1)
        observations, infos = envs.reset(seed=0)
        assert env.state() in env.state_space
        np.testing.assert_equal(env.state(), [env.clone_game().observation(seat) for seat in (0, 1)])
        np.testing.assert_equal(envs.state()[1], env.state())
        np.testing.assert_equal(envs.state()[np.arange(3), infos["player"]], observations)
        np.testing.assert_equal(envs.clone_games().observations(), observations)


def test_record_writes_replays_that_verify(tmp_path):
    with Env("BossFight-v0", record=tmp_path) as env:
        env.reset(seed=0)
        while not env.step(env.action_masks().argmax())[2]:
            pass
        copy.deepcopy(env).close()
    [replay] = tmp_path.iterdir()
    subprocess.run(["node", ROOT / "dist" / "cli.js", "replay", replay, "--verify"], check=True)
