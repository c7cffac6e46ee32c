// The critic is for training only, so it may see what the other side hides.
import { CARD_TYPES, countOf, NO_CARDS } from '../../env/boss/cards.js';
import { Row, typeZone, writeRows } from '../../env/boss/observation.js';
import { challengeLoser } from '../../env/boss/rules.js';
import { Cell, handOf, stakeOf } from '../../env/boss/state.js';
import type { Game } from '../../env/core/game.js';
import { enemyOf, type Player } from '../../env/core/header.js';
import { type Encoding, flag, type ObservationField } from '../../env/core/layout.js';
import { type ObservationBuffer, wordAt } from '../../env/core/observation-buffer.js';
import { Seat } from '../../env/core/seat.js';
import type { BuiltInArchitecture } from '../networks/architecture.js';

/** An action's Q-value is this network's value plus the action's logit. */
export const CRITIC: BuiltInArchitecture = { network: 'cards', width: 64 };

/** The mover's observation, and then the other side's hand and its cards in the pile. */
export function criticEncoding({ observation: seen, actions }: Encoding): Encoding {
  const ofOther = (name: string): ObservationField => ({
    ...seen.find((field) => field.name === name)!,
    name: `hidden.${name}`,
  });
  const observation = [
    ...seen,
    ...CARD_TYPES.map((type) => ofOther(`hand.${type}`)),
    flag('hidden.isBluff', "The pile's last follow is a bluff"),
    ...CARD_TYPES.map((type) => ofOther(`stake.${type}`)),
    ofOther('claim.held'),
  ];
  return { observation, zones: [typeZone(observation)], actions };
}

const seenRows = new Int32Array(Row.Count);

/** A seat whose observation is in the critic's encoding. */
export class CriticSeat extends Seat {
  constructor(
    private readonly game: Game,
    player: Player,
  ) {
    super(game, player);
  }

  override writeObservation({ words }: ObservationBuffer, at: number): void {
    const { cells } = this.game;
    const other = enemyOf(this.player);
    const first = wordAt(at);
    writeRows(cells, this.player, seenRows, 0);
    for (let row = 0; row < Row.Count; row++) words[first + row] = seenRows[row];
    const isOpen = cells[Cell.LastFollow] !== NO_CARDS;
    const isBluff = isOpen && challengeLoser(cells) === other;
    const held = isOpen ? countOf(handOf(cells, other), cells[Cell.Claim]) : 0;
    words[first + Row.Count] = handOf(cells, other) | (+isBluff << 24);
    words[first + Row.Count + 1] = stakeOf(cells, other) | (held << 24);
  }
}
