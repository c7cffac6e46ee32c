import { randomBytes } from 'node:crypto';
import { DEFAULT_LEVEL } from '../../agents/levels.js';
import { FLOORS } from '../../env/boss/options.js';
import { createGame, type GameName } from '../../env/games.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { begin, type Beginning } from '../play/beginning.js';
import { FIRST_FLOOR, floorSeed } from '../play/boss/tower.js';
import type { PlayFlags } from '../play/request.js';
import { SaveFile } from '../play/saving/save-file.js';
import { newSavePath } from '../play/saving/save-folder.js';
import { Match } from './match.js';
import type { Setup } from './requests.js';

/** A finished game shows its seed, so the next must not follow from it, as one from `Math.random` would. */
const secretSeed = (): number => Number(randomBytes(8).readBigUInt64LE() >> 12n);

function withChoices(options: object, { game, floor, ownDeck, enemyDeck }: Setup): object {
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

  private constructor(public match: Match) {}

  static async open(name: GameName, flags: PlayFlags & { versus?: boolean }): Promise<Series> {
    const seed = flags.resume === undefined ? (flags.seed ?? secretSeed()) : flags.seed;
    const match = await Match.open(await begin(name, { ...flags, seed }), flags.versus === true);
    const { towerFloor } = match;
    const { file, from } = match.beginning;
    if (towerFloor !== null)
      file.requireFreeFloors(FLOORS.filter((floor) => floor >= towerFloor).slice(0, -1));
    if (file.isNamed || typeof from !== 'number') match.keep();
    return new Series(match);
  }

  /** Without a setup: the next floor after a win in the tower, and otherwise the same game with a new deal. */
  async next(setup?: Setup): Promise<void> {
    const { match } = this;
    const { name } = match.game.ruleset;
    const isClimbing = setup === undefined && match.nextFloor !== null;
    const again = { game: match.towerFloor === null ? (name as GameName) : 'tower' } as const;
    const next = await Match.open(
      isClimbing ? this.floorAbove() : this.deal(setup ?? again),
      match.opponent === null,
    );
    const { file } = match.beginning;
    if (isClimbing && file.isNamed) file.write(match.reviewer!.replay, file.floorPath(match.towerFloor!));
    match.abandon();
    this.match = next;
    if (isClimbing) next.keep();
  }

  private floorAbove(): Beginning {
    const { setting, file } = this.match.beginning;
    const floor = this.match.nextFloor!;
    return {
      game: createGame('boss', { floor }),
      setting: { ...setting, hintsUsed: 0 },
      from: floorSeed(setting.towerSeed!, floor),
      file,
    };
  }

  private deal(setup: Setup): Beginning {
    const { game, setting } = this.match.beginning;
    this.options.set(game.ruleset.name, game.ruleset.options);
    const isTower = setup.game === 'tower';
    const name: string = isTower ? 'boss' : setup.game;
    const isSameGame = name === game.ruleset.name;
    const usual = isSameGame || 'level' in setting.opponent ? setting.opponent : { level: DEFAULT_LEVEL };
    const seed = secretSeed();
    return {
      game: createGame(name, withChoices(this.options.get(name) ?? createGame(name).ruleset.options, setup)),
      setting: {
        seat: isSameGame ? setting.seat : 0,
        opponent: setup.level === undefined ? usual : { level: setup.level },
        hintsUsed: 0,
        language: setting.language,
        towerSeed: isTower ? seed : undefined,
      },
      from: isTower ? floorSeed(seed, FIRST_FLOOR) : seed,
      file: new SaveFile(newSavePath(isTower ? 'boss-tower' : name), false),
    };
  }
}
