import { randomAgent } from '../env/core/agent.js';
import { Game } from '../env/core/game.js';
import { Header, type Player, winFor } from '../env/core/header.js';
import { field } from '../env/core/layout.js';

const MOVE = Header.Size;

/** The players move in a set order, with two actions each unless `forced`, and the winner is set too. */
export class ScriptedGame extends Game {
  /** Every action, over all its games. */
  readonly played: number[] = [];

  constructor(private readonly script: { movers: Player[]; winner: Player; forced?: number[] }) {
    const encoding = {
      observation: [field('move', 255, 'Which move this is, from 1', 1)],
      zones: [],
      actions: ['left', 'right'].map((name) => ({ name, kind: name })),
    };
    const names = { name: 'scripted', id: 'Scripted-v0', defaultOpponent: 'random', defaultSeat: 0 } as const;
    super(
      { ...names, options: {}, fingerprint: 0, encoding, bots: { random: randomAgent } },
      new Int32Array(MOVE + 1),
    );
  }

  get move() {
    return this.cells[MOVE];
  }

  protected blank() {
    return new ScriptedGame(this.script) as this;
  }

  protected deal() {
    this.cells[MOVE] = 0;
    this.advance();
  }

  protected perform(action: number) {
    this.played.push(action);
    this.advance();
  }

  private advance() {
    const mover = this.script.movers[this.cells[MOVE]++];
    if (mover === undefined) this.cells[Header.Outcome] = winFor(this.script.winner);
    else this.cells[Header.Mover] = mover;
  }

  protected listActions(legal) {
    legal.add(0, this.script.forced?.includes(this.move) ? 0b01 : 0b11);
  }

  writeObservation(_player, out, at) {
    out.bytes[at] = this.move;
  }

  protected determinize() {}
  protected viewOf = () => this.move;
  protected renderView = String;
  protected describeAction = String;
  protected explainRefusal = String;
}
