import { Game } from '../../../env/core/game.js';
import { Header, type Player, winFor } from '../../../env/core/header.js';
import { field } from '../../../env/core/layout.js';
import { nextBelow } from '../../../env/core/random.js';

const [COIN, PATH] = [Header.Size, Header.Size + 1];

/** Who moves, or who has won, after a path of actions such as "01". */
type Rule = (path: string, coin: number) => Player | { winner: Player };

/** Each move is 0 or 1, in the open. Only player 1 sees the coin. */
export class PathGame extends Game {
  constructor(
    private readonly rule: Rule,
    ruleset = {
      name: 'path',
      id: 'Path-v0',
      options: {},
      fingerprint: 0,
      bots: {},
      defaultOpponent: 'random',
      defaultSeat: 0,
      encoding: {
        observation: [field('path', 255, 'The moves so far'), field('coin', 1, 'The coin, if seen')],
        zones: [],
        actions: ['0', '1'].map((name) => ({ name, kind: name })),
      },
    },
  ) {
    super(ruleset, new Int32Array(PATH + 1));
  }

  protected blank() {
    return new PathGame(this.rule, this.ruleset) as this;
  }

  protected deal() {
    this.determinize(0);
    this.cells[PATH] = 0;
    this.perform(1);
  }

  protected perform(action) {
    this.cells[PATH] = 2 * this.cells[PATH] + action;
    const next = this.rule(this.cells[PATH].toString(2).slice(1), this.cells[COIN]);
    if (typeof next === 'number') this.cells[Header.Mover] = next;
    else this.cells[Header.Outcome] = winFor(next.winner);
  }

  protected listActions(legal) {
    legal.add(0, 0b11);
  }

  writeObservation(player, out, at) {
    out.bytes[at] = this.cells[PATH];
    out.bytes[at + 1] = player * this.cells[COIN];
  }

  protected determinize(player) {
    if (player === 0) this.cells[COIN] = nextBelow(this.cells, Header.Chance, 2);
  }

  protected viewOf = () => this.cells[PATH];
  protected renderView = String;
  protected describeAction = String;
  protected explainRefusal = String;
}
