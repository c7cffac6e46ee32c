import { expect } from 'vitest';
import { type ActionResult, BattleEngine, type KardsEvent } from '../../../env/index.js';

/** Short words for cards and positions. Cards cost nothing unless a test says so. */

let cardsMade = 0;

/** Each extra is a keyword, an ability, or fields to set. */
function card(fields, extras) {
  const keywords = extras.filter((extra) => typeof extra === 'string');
  const abilities = extras.filter((extra) => extra.effects !== undefined);
  const others = extras.filter((extra) => typeof extra !== 'string' && extra.effects === undefined);
  const { id = `${fields.type}-${++cardsMade}` } = Object.assign({}, ...others);
  const optional = { ...(keywords.length > 0 && { keywords }), ...(abilities.length > 0 && { abilities }) };
  return Object.assign({ id, name: id, nation: 'germany', cost: 0 }, fields, optional, ...others);
}

export const unit = (type, attack, defense, ...extras) =>
  card({ type, activationCost: 0, attack, defense }, extras);

export const [infantry, tank, artillery, fighter, bomber] = [
  'infantry',
  'tank',
  'artillery',
  'fighter',
  'bomber',
].map(
  (type) =>
    (attack, defense, ...extras) =>
      unit(type, attack, defense, ...extras),
);

export const order = (...extras) => card({ type: 'order' }, extras);
export const countermeasure = (...extras) => card({ type: 'countermeasure' }, extras);

/** An ability. The parts are effects, and at most one target. */
export function does(...parts) {
  const target = parts.find((part) => part.effect === undefined);
  return { ...(target && { target }), effects: parts.filter((part) => part !== target) };
}

export const on = (trigger, ...parts) => ({ trigger, ...does(...parts) });

export const SELF = { self: true };
export const SUBJECT = { subject: true };
export const FRIENDS = { side: 'friendly' };
export const OTHER_FRIENDS = { side: 'friendly', self: false };
export const ENEMIES = { side: 'enemy' };
export const ENEMY_HQ = { side: 'enemy', kind: 'hq' };
export const CHOICE = { pick: 'choice' };

export const damage = (amount) => ({ effect: 'damage', amount });
export const boost = (attack, defense, rest = {}) => ({ effect: 'modify', attack, defense, ...rest });
export const grant = (keyword) => ({ effect: 'grantKeyword', keyword });
export const fortify = (amount = 1) => ({ effect: 'gainHqDefense', amount });
export const THIS_TURN = { duration: 'turn' };
export const [DESTROY, PIN, SUPPRESS, RETREAT, CANCEL] = [
  'destroy',
  'pin',
  'suppress',
  'retreat',
  'cancel',
].map((effect) => ({ effect }));

const LINES = { own: [0, 'support'], front: [0, 'front'], enemyFront: [1, 'front'], enemy: [1, 'support'] };

/**
 * A sandbox with player 0 to move, then the units' ids in the order given.
 * Support lines start with the HQ, unless `'hq'` says where it stands.
 */
export function board(lines = {}, options = {}): [BattleEngine, ...number[]] {
  const battle = BattleEngine.sandbox({ seed: 1, ...options });
  const ids = Object.entries(lines).flatMap(([name, cards]) => {
    const [player, line] = LINES[name];
    const hq = cards.indexOf('hq');
    return cards.flatMap((each, index) =>
      each === 'hq' ? [] : [battle.debug.place(each, player, line, index < hq ? index : undefined)],
    );
  });
  return [battle, ...ids];
}

export const copies = (count, each) => Array(count).fill(each);

/** A full game between two lists of definitions, with no mulligan. */
export function fullGame(first, second = first, options = {}) {
  const decks = [first, second].map((deck) => deck.map(({ id }) => id));
  const cards = [...new Set([...first, ...second])];
  return new BattleEngine({ seed: 1, mulligan: false, deckRules: false, cards, decks, ...options });
}

export function must(result: ActionResult) {
  if (!result.success) throw new Error(`Refused (${result.reason}): ${result.message}`);
  return result;
}

export function expectRefusal(battle: BattleEngine, reason, act: () => ActionResult) {
  const before = [battle.game.save(), battle.game.legalActions()];
  expect(act()).toEqual({
    success: false,
    reason,
    message: expect.stringMatching(/^[A-Z].+[.?]$/),
    events: [],
  });
  expect([battle.game.save(), battle.game.legalActions()]).toEqual(before);
}

// The mover's actions, which must succeed.
export const deploy = (battle, each, position?) =>
  must(battle.deployUnitToSupport(each, battle.activePlayer, position)).unitId;
export const move = (battle, id, position?) =>
  must(battle.moveUnit(id, ['front', position], battle.activePlayer));
export const attack = (battle, id, target) => must(battle.attackTarget(id, target, battle.activePlayer));
export const play = (battle, each) => must(battle.playOrder(each, battle.activePlayer));
export const arm = (battle, each) => must(battle.arm(each, battle.activePlayer));
export const cast = (battle, ...parts) => play(battle, order(does(...parts)));

export function castOn(battle, id, ...effects) {
  cast(battle, CHOICE, ...effects);
  return must(battle.choose(id));
}

export function pass(battle, phases = 1): KardsEvent[] {
  return Array.from({ length: phases }, () => must(battle.endTurn()).events).flat();
}

/** Player 1 arms these, and it is player 0's phase again. */
export function enemyArms(battle, ...cards) {
  pass(battle);
  for (const each of cards) arm(battle, each);
  pass(battle);
}

/** Such as `'2/3 gone'`. */
export const stats = (battle, ...ids) =>
  ids
    .map((id) => battle.unit(id))
    .map((it) => (it === undefined ? 'gone' : `${it.attack}/${it.defense}`))
    .join(' ');

export const idsOn = (battle, line, player = 0) => battle.line(line, player).map(({ id }) => id);
export const keywordsOf = (battle, id) => battle.unit(id).keywords;
export const only = (events, type) => events.filter((event) => event.type === type);
export const typesOf = (events) => events.map(({ type }) => type);

/** The units whose abilities resolved, in order. A card that is not on the battlefield goes by its id. */
export const triggered = ({ events }) =>
  only(events, 'triggered').map((event) => event.unit?.id ?? event.origin);

/** All that a game shows one player. */
export const shownTo = (game, player) => ({
  view: JSON.stringify(game.view(player)),
  observation: game.observation(player).join(),
  text: game.render(player),
  actions:
    game.player === player && !game.over
      ? Array.from({ length: game.actionCount }, (_, action) =>
          game.legal.has(action) ? game.describe(action) : game.refusal(action),
        )
      : [],
});
