import { listDeals } from '../../agents/solvers/deals.js';
import { actionFor, ACTIONS, CHALLENGE } from '../../env/boss/actions.js';
import type { BossGame } from '../../env/boss/game.js';
import type { Floor } from '../../env/boss/options.js';
import { enemyOf, type Player, PLAYERS } from '../../env/core/header.js';
import { createGame } from '../../env/games.js';
import type { Tactic } from '../../evaluation/suite/tactics.js';

/** Half of the positions are won within the short number of moves, of both sides, and half take longer. */
const EACH_KIND = 50;
const SHORT_WIN = 2;
const LONG_WIN = 6;
const LONG_LOSS = 7;
/** No longer hand can be played out in `LONG_WIN` moves. */
const MAX_HAND = 9;
const RANDOM_SHARE = 0.2;

function after(game: BossGame, action: number): BossGame {
  const next = game.clone();
  next.applyLegal(action);
  return next;
}

const viewKey = (game: BossGame, player: Player): string => JSON.stringify(game.view(player));

/** Whether `player` can force a win within `moves`, without knowing which of these fights is the true one. */
function forcesWin(fights: readonly BossGame[], player: Player, moves: number): boolean {
  const [first] = fights;
  if (first.over) return first.winner === player;
  if (moves === 0) return false;
  // Hand sizes are public, so every fight has the same legal moves.
  const wins = (action: number): boolean => winsAfter(fights, action, player, moves);
  return first.player === player
    ? first.legalActions().some(wins)
    : first.legalActions().reverse().every(wins);
}

function winsAfter(fights: readonly BossGame[], action: number, player: Player, moves: number): boolean {
  const next = fights.map((fight) => after(fight, action));
  if (action !== CHALLENGE || next.length === 1) return forcesWin(next, player, moves - 1);
  // Only a challenge tells fights apart.
  const keys = next.map((fight) => viewKey(fight, player));
  return [...new Set(keys)].every((key) =>
    forcesWin(
      next.filter((_, at) => keys[at] === key),
      player,
      moves - 1,
    ),
  );
}

const movesOf = (game: BossGame): number[] => game.view(0).moves.map((move) => actionFor(move)!);

/** The fight with each hand that the other side could have been dealt, given all that the mover has seen. */
function possibleFights(game: BossGame): BossGame[] {
  const { player } = game;
  const [known, moves] = [viewKey(game, player), movesOf(game)];
  const dealt = Object.values(game.view(player).dealt).join();
  return [...listDeals(game.ruleset.options)].flatMap(({ hands }) => {
    if ([hands.player, hands.boss][player].join() !== dealt) return [];
    const fight = game.clone();
    fight.reset(0, { hands });
    for (const move of moves) if (fight.legal.has(move)) fight.apply(move);
    return viewKey(fight, player) === known ? [fight] : [];
  });
}

/** The moves that win against every hand and reply, if every other move loses by force against some hand. */
export function provenMoves(game: BossGame): { best: number[]; isShort: boolean } | null {
  const { player } = game;
  const legal = game.legalActions();
  const loses = (fight: BossGame, action: number): boolean =>
    winsAfter([fight], action, enemyOf(player), LONG_LOSS);
  if (!forcesWin([game], player, LONG_WIN)) return null;
  const fights = possibleFights(game);
  const best = legal.filter((action) => winsAfter(fights, action, player, LONG_WIN));
  if (best.length === 0 || 2 * best.length > legal.length) return null;
  if (!legal.every((action) => best.includes(action) || fights.some((fight) => loses(fight, action))))
    return null;
  return { best, isShort: forcesWin(fights, player, SHORT_WIN) };
}

/** From fights between the bots, with some random moves. No two have the same hand and table. */
export function bossTactics(floor: Floor): Tactic[] {
  const game = createGame('boss', { floor });
  const { random, honest, boss7, boss10 } = game.ruleset.bots;
  const left = [EACH_KIND, EACH_KIND];
  const seen = new Set<string>();
  const tactics: Tactic[] = [];
  for (let seed = 0; left.some((count) => count > 0); seed++) {
    const bots = [boss10, [honest, boss7, boss10][seed % 3]];
    for (game.reset(seed); !game.over;) {
      const { hand, handSizes, pileSize, claim } = game.view(game.player);
      const key = JSON.stringify([hand, handSizes, pileSize, claim]);
      const proof = handSizes[game.player] <= MAX_HAND && !seen.has(key) ? provenMoves(game) : null;
      if (proof !== null && left[+proof.isShort]-- > 0) {
        const [player, boss] = PLAYERS.map((seat) => Object.values(game.view(seat).dealt));
        const moves = movesOf(game).map((move) => ACTIONS[move].name);
        tactics.push({
          position: { game: 'boss', options: { floor }, hands: { player, boss }, moves },
          best: proof.best,
        });
        seen.add(key);
        break;
      }
      const seat = game.seat();
      game.apply((seat.random() < RANDOM_SHARE ? random : bots[(seat.player + seed) % 2]).act(seat));
    }
  }
  return tactics;
}
