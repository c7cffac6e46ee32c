import { deepStrictEqual as same, ok } from 'node:assert/strict';
import { Header } from '../../../../env/core/header.js';
import { createGame, formatReplay, parseReplay, Recorder, verifyReplay } from '../../../../env/index.js';
import { Renderer } from '../../../../env/kards/display/renderer.js';
import { isChoicePending } from '../../../../env/kards/rules/choices.js';
import { logEntry } from '../../../../play/text/kards/log.js';
import { ensureEqual } from '../../../../tools/soak/checking.js';
import { checkPosition, checkRefusal } from '../../../../tools/soak/invariants.js';
import { soakGame } from '../../../../tools/soak/soaker.js';

/** What must hold with any cards. Each property plays a game that has just been reset with `seed`, and throws if it fails. */

export const PLAYERS = [0, 1];

/** Draws the mover's actions at random. The caller applies each. */
export function* actionsOf(game) {
  while (!game.over) yield game.seat().randomAction();
}

export function eventsOf(game, action, viewer = 'all') {
  const events = [];
  game.listen(viewer, (event) => events.push(event));
  game.apply(action);
  game.listen(viewer, null);
  return events;
}

export const unitsIn = ({ own, front, enemy }) =>
  [...own.support, ...front, ...enemy.support].filter(({ id }) => id !== 'hq');

const sameCells = (one, other, invariant) => ensureEqual(one.cells, other.cells, invariant);

/** A costly check looks at each pending choice, which is rare, and at some of the other positions. */
const isWorthALook = (game, step) => step % 11 === 0 || isChoicePending(game.state);

/** All that a game shows one player, but for the text board, which is made from the view alone. */
const shownTo = (game, player) => ({
  view: JSON.stringify(game.view(player)),
  observations: ['default', 'full'].map((kind) =>
    Buffer.from(game.observation(player, kind)).toString('hex'),
  ),
  actions: Array.from({ length: game.player === player ? game.actionCount : 0 }, (_, action) =>
    game.legal.has(action) ? game.describe(action) : game.refusal(action),
  ).join('\n'),
});

/** The ids of all the cards that a view shows. The enemy's deck list and unseen cards show none in particular. */
function cardsShownIn(view) {
  return JSON.stringify(view, (key, value) =>
    ['deckList', 'unseen', 'abilities', 'ability', 'pincer', 'promotesTo', 'option'].includes(key)
      ? undefined
      : value,
  );
}

/** The events whose purpose is to show a card. */
const SHOWING = ['cardRevealed', 'cardAdded', 'cardLost', 'unitAdded', 'revealed', 'converted', 'promoted'];
const shows = (event) =>
  SHOWING.includes(event.type) || event.shown || (event.type === 'putInDeck' && !event.secret);

/** Rule 8.3 lets the outcome of such a card depend on a secret. */
const readsSecrets = (card) =>
  /"(hand|deck|library|random|previous|cardDrawn|discard|intel)"/.test(
    JSON.stringify([card.abilities, card.pincer], (key, value) =>
      value?.trigger ? { ...value, zone: '' } : value,
    ),
  );

export const PROPERTIES = {
  'the invariants hold at every step, and every game ends': soakGame,

  'exactly the illegal actions have a reason for refusal'(game) {
    for (const action of actionsOf(game)) {
      for (let other = 0; other < game.actionCount; other++) checkRefusal(game, other);
      game.apply(action);
    }
  },

  'looking at a game changes nothing'(game, seed) {
    const before = game.clone();
    for (const action of actionsOf(game)) {
      before.cells.set(game.cells);
      game.updateLegalActions();
      if (isWorthALook(game, seed++)) for (const player of PLAYERS) shownTo(game, player);
      sameCells(game, before, 'a look changes nothing');
      game.apply(action);
    }
  },

  'a game plays on alike as a clone and from a save'(game) {
    const restored = game.clone();
    for (const action of actionsOf(game)) {
      const clone = game.clone();
      restored.restore(game.save());
      game.apply(action);
      for (const copy of [clone, restored]) {
        copy.apply(action);
        sameCells(copy, game, 'a copy plays on alike');
        same(copy.legalActions(), game.legalActions());
      }
    }
  },

  'a listener that plays another game changes nothing'(game, seed) {
    const [silent, other] = [game.clone(), game.clone()];
    game.listen('all', () => (other.over ? other.reset(seed++) : other.apply(other.seat().randomAction())));
    for (const action of actionsOf(game)) {
      game.apply(action);
      silent.apply(silent.seat().randomAction());
      sameCells(game, silent, 'a listener changes nothing');
    }
  },

  'a replay verifies from its text alone'(game, seed) {
    const recorder = new Recorder(game);
    game.reset(seed);
    for (const action of actionsOf(game)) game.apply(action);
    const replay = parseReplay(formatReplay(recorder.replay()));
    same(verifyReplay(replay, createGame('kards', replay.options)), null);
  },

  'every event and every board can be put in words'(game, seed) {
    const renderers = ['en', 'zh'].map((language) => new Renderer(game.ruleset.table, language));
    for (const action of actionsOf(game)) {
      const { seen } = game.captureEvents(() => game.apply(action));
      const texts = PLAYERS.flatMap((player) =>
        renderers.flatMap((renderer) => [
          ...seen[player].map((event) => logEntry(event, player, renderer)?.text),
          (seed % 40 === 0 || isChoicePending(game.state)) && renderer.board(game.view(player)),
        ]),
      );
      seed++;
      same(/.*(undefined|NaN|\[object|null).*/.exec(texts.join('\n'))?.[0], undefined);
    }
  },

  'greedy plays legal actions'(game) {
    for (let step = 0; step < 80 && !game.over; step++) {
      game.apply(game.ruleset.bots.greedy.act(game.seat()));
      checkPosition(game);
    }
  },

  '8.3 a resampled game shows its player the same, and keeps no trace of the truth'(game, seed) {
    for (const action of actionsOf(game)) {
      for (const player of isWorthALook(game, seed++) ? PLAYERS : []) {
        const twin = game.resample(player, seed);
        same(shownTo(twin, player), shownTo(game, player));
        sameCells(twin.resample(player, 1), game.resample(player, 1), 'the two resample alike');
      }
      game.apply(action);
    }
  },

  '8.2 a resampled game can be played on'(game, seed) {
    for (const action of actionsOf(game)) {
      if (isWorthALook(game, seed++)) {
        const twin = game.resample(seed % 2, seed);
        for (let step = 0; step < 12 && !twin.over; step++) {
          checkPosition(twin);
          twin.apply(twin.seat().randomAction());
        }
      }
      game.apply(action);
    }
  },

  '8.3 a hidden action gives the enemy no event, and changes nothing that it sees or can resample'(game) {
    for (const action of actionsOf(game)) {
      const enemy = 1 - game.player;
      const before = /^(arm|replace) /.test(game.describe(action)) && game.clone();
      const events = eventsOf(game, action, enemy);
      if (!before) continue;
      same([events, shownTo(game, enemy)], [[], shownTo(before, enemy)]);
      sameCells(game.resample(enemy, 1), before.resample(enemy, 1), 'a secret changes no resample');
    }
  },

  "8.3 a player's events name no card that they have not been shown"(game) {
    let views = PLAYERS.map((player) => cardsShownIn(game.view(player)));
    for (const action of actionsOf(game)) {
      const { seen } = game.captureEvents(() => game.apply(action));
      const before = views;
      views = PLAYERS.map((player) => cardsShownIn(game.view(player)));
      for (const player of PLAYERS) {
        const isOwn = (event) => event.player === player && event.type !== 'triggered';
        const shown = JSON.stringify(seen[player].filter((event) => shows(event) || isOwn(event)));
        const known = before[player] + views[player] + shown;
        for (const event of seen[player]) {
          const ids = [event.card, event.origin, event.unit?.card, event.target?.card, event.was];
          const leaked = ids.find((id) => id !== undefined && !known.includes(`"${id}"`));
          ok(leaked === undefined, `player ${player} hears ${JSON.stringify(event)}`);
        }
      }
    }
  },

  "8.3 a player's events are the same whatever is hidden, until something is shown"(game, seed) {
    const { table } = game.ruleset;
    const isOpen = (id) => !id || !readsSecrets(table.card(id).definition);
    const reveals = (event) =>
      shows(event) ||
      ['discarded', 'countermeasureFired'].includes(event.type) ||
      (event.type === 'drew' && event.card !== undefined) ||
      !isOpen(event.origin ?? event.card ?? event.unit?.card);
    const entitiesIn = (view) => [...view.own.support, ...view.front, ...view.enemy.support];
    for (const action of actionsOf(game)) {
      const mover = game.player;
      const view = game.view(mover);
      const cards = [
        ...entitiesIn(view).flatMap(({ card, given = [] }) => [card, ...given.map(({ origin }) => origin)]),
        ...view.own.hand
          .filter(({ card }) => card.abilities?.some(({ zone }) => zone))
          .map(({ card }) => card.id),
        view.pendingChoice?.origin,
      ];
      const twin = game.resample(mover, seed++);
      twin.cells.set(game.cells.subarray(0, Header.Size));
      const heard = [game, twin].map((each) => eventsOf(each, action, mover));
      if (!cards.every(isOpen)) continue;
      const firstReveal = Math.min(...heard.map((events) => events.findIndex(reveals) >>> 0));
      same(heard[1].slice(0, firstReveal), heard[0].slice(0, firstReveal));
      if (firstReveal <= heard[0].length) continue;
      same(twin.view(mover), game.view(mover));
      sameCells(twin.resample(mover, 1), game.resample(mover, 1), 'the same events leave the same knowledge');
    }
  },
};

/** Plays one game for each seed, and names the options and the seed of one that fails. */
export function expectProperty(property, model, seeds) {
  for (const seed of seeds) {
    const game = model.clone();
    game.reset(seed);
    try {
      property(game, seed);
    } catch (cause) {
      throw new Error(`Seed ${seed} with ${JSON.stringify(game.ruleset.options)}`, { cause });
    }
  }
}

export const upTo = (length) => Array.from({ length }, (_, index) => index);
