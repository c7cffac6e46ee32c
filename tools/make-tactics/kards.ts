import { stateKey } from '../../agents/search/keys.js';
import { enemyOf, type Player, PLAYERS } from '../../env/core/header.js';
import type { Position } from '../../env/core/position.js';
import { createGame } from '../../env/games.js';
import type { Hq, KardsView, Unit } from '../../env/kards/encoding/view.js';
import type { KardsGame } from '../../env/kards/game.js';
import { Action } from '../../env/kards/rules/actions.js';
import { hqOf } from '../../env/kards/state/cells.js';
import type { Tactic } from '../../evaluation/suite/tactics.js';

/** How many positions to keep for each length of the shortest win. The last is for all longer ones too. */
const QUOTAS = [0, 0, 50, 70, 40, 40];
const MAX_STATES = 800;
const SAMPLES = 256;
const RANDOM_TRIES = 40;
const MAX_RANDOM_WINS = 4;
/** More than any turn deals. */
const SAFE_HQ = 60;

const hqDefense = (game: KardsGame, player: Player): number => game.state.defenseOf(hqOf(player));

function playTurn(game: KardsGame, bot: 'greedy' | 'random'): void {
  const { player } = game;
  while (!game.over && game.player === player) game.apply(game.ruleset.bots[bot].act(game.seat()));
}

function writeUnit(game: KardsGame, unit: Unit | Hq): string | object {
  if (unit.id === 'hq') return 'hq';
  const { card, attack, defense, maxDefense, keywords, pinned, suppressed } = unit;
  const printed = game.ruleset.table.card(card);
  const written = {
    card,
    ...(attack !== printed.attack && { attack }),
    ...(defense !== printed.defense && { defense }),
    ...(maxDefense > Math.max(defense, printed.defense) && { maxDefense }),
    ...(keywords.join() !== (printed.definition.keywords ?? []).join() && { keywords }),
    ...(pinned && { pinned }),
    ...(suppressed && { suppressed }),
  };
  return Object.keys(written).length > 1 ? written : card;
}

/** The start of this turn, with other HQs. The enemy has no kredits left, so it cannot have armed a countermeasure. */
function writePosition(game: KardsGame, ownHq: number, enemyHq: number): Position {
  const view: KardsView = game.view(game.player);
  const seats = PLAYERS.map((player) => {
    const isMover = player === game.player;
    const { nation, slots, kredits, handSize, support, discards } = isMover ? view.own : view.enemy;
    return {
      hq: isMover ? ownHq : enemyHq,
      slots,
      kredits: isMover ? kredits : 0,
      hand: isMover ? view.own.hand.map(({ card }) => card.id) : handSize,
      support: support.map((unit) => writeUnit(game, unit)),
      ...(view.frontController === player && { front: view.front.map((unit) => writeUnit(game, unit)) }),
      deck: nation,
      discards,
    };
  });
  return { game: 'kards', turn: view.turn, toMove: game.player, seats };
}

/** Tries every line of the turn, breadth first, and gives the shortest that deals the most. Null if there are too many. */
function mostDamage(start: KardsGame): { damage: number; line: number[] } | null {
  const { player } = start;
  const enemy = enemyOf(player);
  const [parent, child] = [start.clone(), start.clone()];
  // It lists only one of the actions that have the same effect.
  const distinct = start.ruleset.searchHeuristics!(parent);
  const seen = new Set<number>();
  const lines: number[][] = [[]];
  let best = { damage: 0, line: lines[0] };
  for (const line of lines) {
    parent.copyFrom(start);
    for (const action of line) parent.apply(action);
    for (const action of distinct.actions.subarray(0, distinct.list())) {
      if (action === Action.End) continue;
      child.cells.set(parent.cells);
      child.applyLegal(action);
      if (child.over || seen.size === seen.add(stateKey(child.cells)).size) continue;
      if (lines.push([...line, action]) > MAX_STATES) return null;
      const damage = hqDefense(start, enemy) - hqDefense(child, enemy);
      if (damage > best.damage) best = { damage, line: lines.at(-1)! };
    }
  }
  return best;
}

/** Whether the line wins in each of these samples of the hidden cards and of the luck to come. */
export function alwaysWins(game: KardsGame, line: readonly number[], samples: number): boolean {
  const sample = game.clone();
  for (let seed = 0; seed < samples; seed++) {
    game.resample(game.player, seed, sample);
    for (const action of line) if (sample.legal.has(action)) sample.apply(action);
    if (sample.winner !== game.player) return false;
  }
  return true;
}

function isEasy(game: KardsGame): boolean {
  const sample = game.clone();
  let wins = 0;
  for (let seed = 0; seed < RANDOM_TRIES; seed++) {
    playTurn(game.resample(game.player, seed, sample), 'random');
    wins += +sample.over;
  }
  return wins > MAX_RANDOM_WINS;
}

/** The enemy's HQ gets just the most that the mover can deal, and the mover's what `greedy` would deal in reply to a pass. */
function tacticFrom(game: KardsGame): { position: Position; line: number[] } | null {
  const trial = game.clone();
  trial.reset(0, { position: writePosition(game, SAFE_HQ, SAFE_HQ) });
  const passed = trial.clone();
  passed.apply(Action.End);
  playTurn(passed, 'greedy');
  const threat = SAFE_HQ - hqDefense(passed, game.player);
  const best = threat > 0 ? mostDamage(trial) : null;
  if (best === null || best.line.length < 2) return null;
  const position = writePosition(game, threat, best.damage);
  trial.reset(0, { position });
  return !isEasy(trial) && alwaysWins(trial, best.line, SAMPLES) ? { position, line: best.line } : null;
}

/** At most one position from each of `greedy`'s games against itself. */
export function kardsTactics(): Tactic[] {
  const game = createGame('kards', { decks: 'starters' });
  const left = [...QUOTAS];
  const tactics: Tactic[] = [];
  for (let seed = 0; left.some((count) => count > 0); seed++) {
    for (game.reset(seed); !game.over; playTurn(game, 'greedy')) {
      const tactic = game.view(0).turn >= 5 + (seed % 3) ? tacticFrom(game) : null;
      if (tactic === null || left[Math.min(tactic.line.length, left.length - 1)]-- <= 0) continue;
      tactics.push(tactic);
      break;
    }
  }
  return tactics;
}
