import type { RunSet } from '../env/index.js';
import { randomAgent } from '../env/core/agent.js';
import { Game, type Ruleset } from '../env/core/game.js';
import { enemyOf, Header, type Player, winFor } from '../env/core/header.js';
import { field } from '../env/core/layout.js';
import { nextBelow } from '../env/core/random.js';

const [STONES, JOKERS] = [Header.Size, Header.Size + 1];
const ACTIONS = ['take 1', 'take 2', 'play the joker'];
const PLAY_JOKER = 2;
const MAX_STONES = 12;

const RULESET: Ruleset = {
  name: 'stones',
  id: 'Stones-v0',
  options: {},
  fingerprint: 1,
  bots: { random: randomAgent },
  defaultOpponent: 'random',
  defaultSeat: 'random',
  encoding: {
    observation: [
      ...Array.from({ length: MAX_STONES }, (_, at) => field(`stones${at + 1}`, 1, 'This many are left')),
      field('joker', 5, 'Your joker, or 0 once it is played'),
    ],
    zones: [],
    actions: ACTIONS.map((name) => ({ name, kind: name })),
  },
};

/** Whoever takes the last stone wins. Each side has a secret joker, which takes 3 to 5 stones, once. */
export class Stones extends Game {
  constructor() {
    super(RULESET, new Int32Array(JOKERS + 2));
  }

  protected blank() {
    return new Stones() as this;
  }

  protected deal() {
    this.cells[STONES] = MAX_STONES - nextBelow(this.cells, Header.Chance, 4);
    this.dealJoker(0);
    this.dealJoker(1);
  }

  private dealJoker(player: Player) {
    this.cells[JOKERS + player] = 3 + nextBelow(this.cells, Header.Chance, 3);
  }

  protected perform(action: number) {
    const { cells, player } = this;
    cells[STONES] = Math.max(
      0,
      cells[STONES] - (action === PLAY_JOKER ? cells[JOKERS + player] : action + 1),
    );
    if (action === PLAY_JOKER) cells[JOKERS + player] = 0;
    if (cells[STONES] === 0) cells[Header.Outcome] = winFor(player);
    cells[Header.Mover] = enemyOf(player);
  }

  protected listActions(legal: RunSet) {
    legal.add(0, this.cells[JOKERS + this.player] > 0 ? 0b111 : 0b011);
  }

  protected determinize(player: Player) {
    if (this.cells[JOKERS + enemyOf(player)] > 0) this.dealJoker(enemyOf(player));
  }

  writeObservation(player: Player, out, at: number) {
    const { stones, joker } = this.viewOf(player);
    if (stones > 0) out.bytes[at + stones - 1] = 1;
    out.bytes[at + MAX_STONES] = joker;
  }

  protected viewOf(player: Player) {
    return { stones: this.cells[STONES], joker: this.cells[JOKERS + player] };
  }

  protected renderView({ stones, joker }) {
    return `${stones} stones are left. Your joker takes ${joker}.`;
  }

  protected describeAction(action: number) {
    return ACTIONS[action];
  }

  protected explainRefusal() {
    return 'The joker has been played.';
  }
}
