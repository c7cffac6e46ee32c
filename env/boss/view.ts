import { enemyOf, type Player } from '../core/header.js';
import { commandFor } from './actions.js';
import { CARD_TYPES, type CardCounts, type CardType, countsByType, NO_CARDS, cardCount } from './cards.js';
import { atMostGiven } from './card-counting.js';
import type { BossSettings } from './options.js';
import { challengeLoser, perform, startFight } from './rules.js';
import { BOSS, Cell, handOf, moveAt, moverOf, pileOf, PLAYER, Side, stakeOf, type State } from './state.js';

/** A move as one side saw it. `cards` and `pile` are null where it did not see them. */
export type BossMove =
  | { player: Player; action: 'follow'; numCards: number; claim: CardType; cards: CardCounts | null }
  | { player: Player; action: 'challenge'; shown: CardCounts; loser: Player; pile: CardCounts | null }
  | { player: Player; action: 'fold' };

/** All that one side knows. Two views are equal only if that side cannot tell the fights apart. */
export interface BossView {
  /** Whose view this is: 0 is the player, and 1 the boss. */
  player: Player;
  /** Null once the fight is over. */
  toMove: Player | null;
  winner: Player | null;
  copies: number;
  /** From 1. Once the fight is over, the last round that was played. */
  round: number;
  roundLimit: number;
  dealt: CardCounts;
  hand: CardCounts;
  /** Cards in each hand, by seat. */
  handSizes: [number, number];
  pileSize: number;
  /** Own cards in the pile. */
  stake: CardCounts;
  /** The pile's last follow, or null if the pile is empty. */
  claim: { type: CardType; numCards: number } | null;
  /** Bounds on what the other side held when this round began. */
  other: { atLeast: CardCounts; atMost: CardCounts };
  /** Cards known to have left the game. */
  out: CardCounts;
  moves: BossMove[];
}

export function makeView(
  state: State,
  settings: BossSettings,
  player: Player,
  winner: Player | null,
  scratch: State,
): BossView {
  const { copies, roundLimit } = settings;
  const last = state[Cell.LastFollow];
  const roundsEnded = roundLimit - state[Cell.RoundsLeft];
  const isRoundOn = winner === null || last !== NO_CARDS || roundsEnded === 0;
  const seen = handOf(state, player) + stakeOf(state, player) + state[Side.SeenOut | player];
  const moves: BossMove[] = [];
  startFight(scratch, settings, state[Side.Dealt | PLAYER], state[Side.Dealt | BOSS]);
  for (let index = 0; index < state[Cell.MoveCount]; index++) {
    moves.push(playAndDescribe(scratch, player, moveAt(state, index)));
  }
  return {
    player,
    toMove: winner === null ? moverOf(state) : null,
    winner,
    copies,
    round: roundsEnded + +isRoundOn,
    roundLimit,
    dealt: countsByType(state[Side.Dealt | player]),
    hand: countsByType(handOf(state, player)),
    handSizes: [cardCount(handOf(state, PLAYER)), cardCount(handOf(state, BOSS))],
    pileSize: cardCount(pileOf(state)),
    stake: countsByType(stakeOf(state, player)),
    claim: last === NO_CARDS ? null : { type: CARD_TYPES[state[Cell.Claim]], numCards: cardCount(last) },
    other: {
      atLeast: countsByType(state[Side.AtLeast | enemyOf(player)]),
      atMost: countsByType(atMostGiven(state, enemyOf(player), seen)),
    },
    out: countsByType(state[Side.SeenOut | player]),
    moves,
  };
}

/** Makes a move, and describes it as `observer` sees it. */
function playAndDescribe(state: State, observer: Player, action: number): BossMove {
  const player = moverOf(state);
  const command = commandFor(action);
  if (command.action === 'challenge') {
    const loser = challengeLoser(state);
    const shown = countsByType(state[Cell.LastFollow]);
    const pile = loser === observer ? countsByType(pileOf(state)) : null;
    perform(state, action);
    return { player, action: 'challenge', shown, loser, pile };
  }
  perform(state, action);
  if (command.action === 'fold') return { player, action: 'fold' };
  const cards = player === observer ? countsByType(state[Cell.LastFollow]) : null;
  return { player, action: 'follow', numCards: command.numCards, claim: command.claim, cards };
}
