import { Header } from '../../env/core/header.js';
import { deserializeGame, type SerializedGame } from '../../runtime/workers/serialized-game.js';
import { loadOpponent, type Opponent } from './opponent.js';

export interface OpponentSetup {
  readonly game: SerializedGame;
  readonly opponent: Opponent;
}

export interface Decision {
  readonly action: number;
  /** The seats' random streams afterwards. */
  readonly streams: Int32Array;
}

export interface OpponentWorker {
  decide(state: Uint8Array): Decision;
}

export async function start(setup: OpponentSetup): Promise<OpponentWorker> {
  const game = await deserializeGame(setup.game);
  const { agent } = await loadOpponent(setup.opponent, game);
  return {
    decide(state: Uint8Array): Decision {
      game.restore(state);
      return { action: agent.act(game.seat()), streams: game.cells.slice(Header.SeatStreams, Header.Size) };
    },
  };
}
