// Whole games of cards that use the whole language, through every screen.
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { ismcts } from '../../agents/search/ismcts.js';
import { Header } from '../../env/core/header.js';
import { createGame } from '../../env/index.js';
import { KardsExplainer } from '../../play/hints/kards-explainer.js';
import { playKards } from '../../play/terminal/kards/loop.js';
import { plainScreen } from '../../play/terminal/screen/io.js';
import { gamePresenters } from '../../play/web/presenters/select.js';
import { Reviewer } from '../../play/web/review/reviewer.js';
import { randomOptions } from '../../tools/generator/random-cards.js';
import { sessionAt, versus } from './sessions.js';

const BROKEN = /undefined|NaN|\[object/;
const MAX_STEPS = 120;

const GAMES = [
  ...[0, 1, 2].map((seed) => ['the expansion', seed, () => ({ decks: 'expansion' })]),
  ...[3, 4, 5, 6].map((seed) => ['generated cards', seed, () => randomOptions(seed)]),
];

const languageFor = (seed) => (seed % 2 === 0 ? 'en' : 'zh');

test.each(GAMES)('the terminal plays %s from its list of moves (%i)', async (_, seed, options) => {
  const game = createGame('kards', options());
  game.reset(seed);
  const written = [];
  let reads = 0;
  async function read() {
    if (reads++ % 2 === 0) return 'moves';
    const moves = written.at(-1).match(/(?<=^ {2})\S+( \S+)*/gm);
    return reads < MAX_STEPS ? moves[game.seat().randomBelow(moves.length)] : null;
  }
  const session = sessionAt(game, game.ruleset.bots.greedy, languageFor(seed));
  await playKards(session, plainScreen({ read, write: (text) => written.push(text) }), () => '');
  const lines = written.join('\n').split('\n');
  expect(lines.filter((line) => BROKEN.test(line) || /Not possible|无法执行|Usage|用法/.test(line))).toEqual(
    [],
  );
  expect(lines.filter((line) => stringWidth(line) > 80)).toEqual([]);
});

test.each(GAMES)('a review of %s shows what the live page showed (%i)', (_, seed, options) => {
  const { game, session } = versus(createGame('kards', options()), seed);
  const language = languageFor(seed);
  const scenes = [];
  const presenter = gamePresenters(game)[language];
  while (!game.over && scenes.length < MAX_STEPS) {
    scenes.push(presenter.scene({ view: game.view(scenes.length % 2) }));
    session.play(game.seat().randomAction());
  }
  const reviewer = new Reviewer(JSON.parse(JSON.stringify(session.replay(false))));
  scenes.forEach((scene, index) => {
    expect(reviewer.review({ index, seat: index % 2, showsAll: false }, language).scene).toEqual(scene);
    if (index % 8 !== 0) return;
    expect(JSON.stringify(reviewer.review({ index, seat: 0, showsAll: true }, language))).not.toMatch(BROKEN);
  });
});

test.each(GAMES)(
  'with %s, hidden cards change no move of a bot, and a hint has words (%i)',
  (_, seed, options) => {
    const game = createGame('kards', options());
    const { greedy, random } = game.ruleset.bots;
    const hints = [];
    const search = ismcts({ iterations: 3 });
    game.reset(seed);
    for (let step = 0; !game.over && step < MAX_STEPS; step++) {
      const other = game.resample(game.player, step);
      other.cells.set(game.cells.subarray(Header.SeatStreams, Header.Size), Header.SeatStreams);
      const isChoice = game.view(game.player).pendingChoice !== null;
      const agent = isChoice || step % 20 === 0 ? search : greedy;
      const action = agent.act(game.seat());
      expect(agent.act(other.seat())).toBe(action);
      if (isChoice || step % 20 === 10) {
        const moves = new KardsExplainer(other, languageFor(seed)).moves((at) => random.policy(at.seat()));
        const move = moves[step % moves.length];
        hints.push(move.words + move.reason());
      }
      game.apply(action);
    }
    expect(hints.join('\n')).not.toMatch(BROKEN);
  },
);
