import { LEVELS } from '../../agents/levels.js';
import { CHARACTERS } from '../../env/boss/characters.js';
import { FLOORS } from '../../env/boss/options.js';
import { UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { enemyOf, type Player } from '../../env/core/header.js';
import { isSameJson } from '../../env/core/json-data.js';
import type { Replay } from '../../env/core/recording/replay.js';
import type { Language } from '../../env/core/text/language.js';
import type { GameName } from '../../env/game-names.js';
import { createGame } from '../../env/games.js';
import { ALL_NATIONS, type Nation } from '../../env/kards/cards/definition.js';
import { EXPANSION_CARDS, EXPANSION_DECKS } from '../../env/kards/cards/expansion/expansion.js';
import type { DeckDefinition, DeckOption } from '../../env/kards/decks/deck-options.js';
import { isMainNation } from '../../env/kards/decks/deck-rules.js';
import { NATION_NAMES } from '../../env/kards/language/text/terms.js';
import type { Plugin } from '../../env/kards/language/vocabulary/plugin.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { gameOfReplay } from '../../env/replays.js';
import { GameSession, type SessionOptions } from '../session/game-session.js';
import { isModule, type Opponent, storeOpponent } from '../session/opponent.js';
import { freePath } from '../session/save-file.js';
import { readSavedGame } from '../session/saved-game.js';
import { type GameStart, newGame, resolveStart } from '../session/start.js';
import { LEVEL_NAMES } from '../session/words.js';
import { withCardsOf } from './builder/card-options.js';
import { GuidedSession } from './guide/guided-session.js';
import type { Menu } from './protocol/messages.js';
import type { NewGameSetup } from './protocol/requests.js';
import { SERVER_WORDS } from './words.js';

/** A deck of the expansion is named after its ally, and its label has its main nation too. */
function deckLabel(deck: Nation, language: Language): string {
  const name = NATION_NAMES[deck][language];
  if (isMainNation(deck)) return name;
  const main = EXPANSION_CARDS.find(({ id, nation }) => id in EXPANSION_DECKS[deck] && isMainNation(nation))!;
  return SERVER_WORDS[language].alliedDeck(NATION_NAMES[main.nation][language], name);
}

export const menuIn = (language: Language): Menu => ({
  levels: LEVELS.map((value) => ({ value, label: LEVEL_NAMES[value][language] })),
  decks: ALL_NATIONS.map((value) => ({ value, label: deckLabel(value, language) })),
  floors: FLOORS.map((floor) => ({
    value: `${floor}`,
    label: SERVER_WORDS[language].floor(floor, CHARACTERS[floor].name[language]),
  })),
});

/** Each game may leave a file, so a page cannot start them without end. */
export const MAX_GAMES = 1000;

function withChoices(
  options: object,
  { game, floor, ownDeck, enemyDeck }: NewGameSetup,
  built?: DeckDefinition,
): object {
  if (game === 'tower') return { floor: FLOORS[0] };
  if (game === 'boss') return floor === undefined ? options : { floor: Number(floor) };
  const last = (options as KardsOptions).decks as readonly DeckOption[];
  if (ownDeck === undefined && enemyDeck === undefined) return withCardsOf(options, last);
  const [own, enemy = own] = last;
  const decks = [ownDeck === 'built' ? built! : (ownDeck ?? own), enemyDeck ?? enemy];
  return withCardsOf({ ...options, position: undefined, decks }, decks);
}

const realGame = (session: GameSession): GameSession =>
  session instanceof GuidedSession ? session.previous : session;

/** Starts the games that follow the first on one server. */
export class GameFactory {
  /** The options that each game was last played with. */
  private readonly lastOptions: Map<string, object> = new Map();
  private count: number = 1;

  constructor(
    private readonly options: SessionOptions,
    /** Later games are numbered after this file. */
    private readonly record?: string,
    /** The only code that a saved game or a replay may run is what the command line named. */
    private readonly trusted: { readonly plugins?: readonly Plugin[]; readonly opponent?: Opponent } = {},
  ) {}

  static following({ options, game, settings }: GameSession, record?: string): GameFactory {
    const { plugins } = game.ruleset.options as KardsOptions;
    return new GameFactory(options, record, { plugins, opponent: settings.opponent });
  }

  /** Whatever the setup leaves out is as in the last game. Two people change seats. `built` is the builder's deck. */
  async after(current: GameSession, setup?: NewGameSetup, built?: DeckDefinition): Promise<GameSession> {
    const last = realGame(current);
    setup ??= { game: current.floor === null ? (current.game.ruleset.name as GameName) : 'tower' };
    const name: GameName = setup.game === 'tower' ? 'boss' : setup.game;
    if (setup.guided) return new GuidedSession(name, last);
    const { ruleset } = last.game;
    const { opponent, seat, language } = last.settings;
    // A deck of the expansion brings its cards, which must not outlast it.
    const { cards } = (this.lastOptions.get(ruleset.name) ?? ruleset.options) as KardsOptions;
    this.lastOptions.set(ruleset.name, { ...ruleset.options, ...(cards && { cards }) });
    const isSameGame = name === ruleset.name;
    if (!this.lastOptions.has(name)) this.lastOptions.set(name, createGame(name).ruleset.options);
    return this.open(
      newGame({
        ...(setup.level ? { level: setup.level } : isSameGame || 'level' in opponent ? opponent : {}),
        game: createGame(name, withChoices(this.lastOptions.get(name)!, setup, built)),
        seat: this.options.versus ? enemyOf(seat) : isSameGame ? seat : 0,
        language,
        campaign: setup.game === 'tower',
        record: this.record && freePath(this.record),
      }),
    );
  }

  async resume(path: string): Promise<GameSession> {
    const { replay, settings } = await readSavedGame(path);
    const game = this.gameOf(replay);
    const { opponent } = this.trusted;
    const isTrusted =
      opponent && isModule(opponent) && isSameJson(storeOpponent(opponent, game), settings.opponent);
    return this.open(
      await resolveStart({ game, resume: path, agent: isTrusted ? opponent.agent : undefined }),
    );
  }

  /** A game that goes on after `index` steps of a replay. `seat` is that of the first link. */
  async playOn(
    current: GameSession | undefined,
    replay: Replay,
    index: number,
    seat: Player,
  ): Promise<GameSession> {
    const game = this.gameOf(replay);
    const last = current && realGame(current);
    const { opponent, language } = last?.settings ?? {};
    if (index >= replay.steps.length + +!replay.over)
      throw new UsageError('The game is over there. Step back first.');
    const start = newGame({
      ...(opponent && (last!.game.ruleset.name === replay.game || 'level' in opponent) ? opponent : {}),
      game,
      // No agent plays the challenger.
      seat: replay.game === 'boss' && !this.options.versus ? 0 : seat,
      language,
      record: this.record && freePath(this.record),
    });
    return this.open({
      ...start,
      from: { ...replay, steps: replay.steps.slice(0, index), over: false, winner: null },
    });
  }

  /** A game with a replay's rules. */
  gameOf(replay: Replay): Game {
    const { plugins = [] } = this.trusted;
    return gameOfReplay(
      replay,
      plugins.filter(({ name }) => replay.plugins.includes(name)),
    );
  }

  private async open(start: GameStart): Promise<GameSession> {
    if (this.count === MAX_GAMES) {
      throw new UsageError(`This server has dealt its ${MAX_GAMES} games. Start it again for more.`);
    }
    const session = await GameSession.open(start, this.options);
    this.count++;
    return session;
  }
}
