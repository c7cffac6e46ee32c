import { randomBytes } from 'node:crypto';
import { DEFAULT_LEVEL } from '../../agents/levels.js';
import { UsageError } from '../../env/core/checks.js';
import type { GameName } from '../../env/game-names.js';
import { createGame } from '../../env/games.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { begin } from '../session/start.js';
import { type Beginning, newBeginning } from '../session/beginning.js';
import { fightAbove } from '../session/climb.js';
import type { PlayFlags } from '../session/flags.js';
import { freePath, SaveFile } from '../session/save-file.js';
import { FIRST_FLOOR } from '../session/tower.js';
import { Match } from './match.js';
import type { NewGameSetup } from './protocol/requests.js';

/** Each may leave a file, so a page cannot start them without end. */
export const MAX_GAMES = 1000;

/** A finished game shows its seed, so the next must not follow from it, as one from `Math.random` would. */
const secretSeed = (): number => Number(randomBytes(8).readBigUInt64LE() >> 12n);

function withChoices(options: object, { game, floor, ownDeck, enemyDeck }: NewGameSetup): object {
  if (game === 'tower') return { floor: FIRST_FLOOR };
  if (game === 'boss') return floor === undefined ? options : { floor: Number(floor) };
  if (ownDeck === undefined && enemyDeck === undefined) return options;
  const [own, enemy = own] = (options as KardsOptions).decks as readonly unknown[];
  return { ...options, decks: [ownDeck ?? own, enemyDeck ?? enemy] };
}

/** The games of one run of `play --web`. It holds one at a time. */
export class Series {
  /** The options that each game was last played with. */
  private readonly options: Map<string, object> = new Map();

  private dealt: number = 1;

  private constructor(
    public match: Match,
    /** The `--record` file. Later games are numbered after it. */
    private readonly record: string | undefined,
  ) {}

  static async open(name: GameName, flags: PlayFlags & { versus?: boolean }): Promise<Series> {
    const seed = flags.resume === undefined ? (flags.seed ?? secretSeed()) : flags.seed;
    const match = await Match.open(await begin(name, { ...flags, seed }), flags.versus === true);
    return new Series(match, flags.record);
  }

  /** Without a setup: the next floor after a win in the tower, and otherwise the same game with a new deal. */
  async next(setup?: NewGameSetup): Promise<void> {
    if (setup === undefined && this.match.nextFloor !== null) return this.settle();
    if (this.dealt === MAX_GAMES) {
      throw new UsageError(`This server has dealt its ${MAX_GAMES} games. Start it again for more.`);
    }
    await this.settle();
    const { game, towerFloor, opponent } = this.match;
    const again = { game: towerFloor === null ? (game.ruleset.name as GameName) : 'tower' } as const;
    this.match = await Match.open(this.deal(setup ?? again), opponent === null);
    this.dealt++;
  }

  /** Saves the game as one to come back to. After a win in the tower, that is the next floor's. */
  async settle(): Promise<void> {
    const { match } = this;
    if (match.awaitsAgent) match.keep();
    if (match.nextFloor === null) return;
    this.match = await Match.open(fightAbove(match.beginning)!, false);
    this.match.takeOverFrom(match);
  }

  private deal(setup: NewGameSetup): Beginning {
    const { game, setting } = this.match.beginning;
    this.options.set(game.ruleset.name, game.ruleset.options);
    const isTower = setup.game === 'tower';
    const name: string = isTower ? 'boss' : setup.game;
    const isSameGame = name === game.ruleset.name;
    const usual = isSameGame || 'level' in setting.opponent ? setting.opponent : { level: DEFAULT_LEVEL };
    const opponent = setup.level === undefined ? usual : { level: setup.level };
    const options = withChoices(this.options.get(name) ?? createGame(name).ruleset.options, setup);
    const file = this.record === undefined ? undefined : new SaveFile(freePath(this.record), true);
    return newBeginning(
      createGame(name, options),
      secretSeed(),
      { seat: isSameGame ? setting.seat : 0, opponent, language: setting.language },
      { isTower, file },
    );
  }
}
