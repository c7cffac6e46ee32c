import { LEVELS } from '../../agents/levels.js';
import { CHARACTERS } from '../../env/boss/characters.js';
import { FLOORS } from '../../env/boss/options.js';
import type { Language } from '../../env/core/text/language.js';
import { ALL_NATIONS, type Nation } from '../../env/kards/cards/definition.js';
import { EXPANSION_CARDS, EXPANSION_DECKS } from '../../env/kards/cards/expansion/expansion.js';
import { isMainNation } from '../../env/kards/decks/deck-rules.js';
import { NATION_NAMES } from '../../env/kards/language/text/terms.js';
import { LEVEL_NAMES } from '../session/words.js';
import type { Menu } from './protocol/messages.js';
import { SERVER_WORDS } from './words.js';
import { createGame } from '../../env/games.js';
import type { KardsOptions } from '../../env/kards/options.js';
import { GameSession } from '../session/game-session.js';
import { freePath } from '../session/save-file.js';
import { newGame } from '../session/start.js';
import type { NewGameSetup } from './protocol/requests.js';
import { UsageError } from '../../env/core/checks.js';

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

function withChoices(options: object, { game, floor, ownDeck, enemyDeck }: NewGameSetup): object {
  if (game === 'tower') return { floor: FLOORS[0] };
  if (game === 'boss') return floor === undefined ? options : { floor: Number(floor) };
  if (ownDeck === undefined && enemyDeck === undefined) return options;
  const [own, enemy = own] = (options as KardsOptions).decks as readonly unknown[];
  return { ...options, decks: [ownDeck ?? own, enemyDeck ?? enemy] };
}

/** Starts the games that follow the first on one server. */
export class GameFactory {
  /** The options that each game was last played with. */
  private readonly lastOptions: Map<string, object> = new Map();
  private count: number = 1;

  /** Later games are numbered after the `record` file. */
  constructor(private readonly record?: string) {}

  /** Whatever the setup leaves out is as in the last game. */
  async after(last: GameSession, setup?: NewGameSetup): Promise<GameSession> {
    if (this.count === MAX_GAMES) {
      throw new UsageError(`This server has dealt its ${MAX_GAMES} games. Start it again for more.`);
    }
    const { ruleset } = last.game;
    const { opponent, seat, language } = last.settings;
    // A deck of the expansion brings its cards, which must not outlast it.
    const { cards } = (this.lastOptions.get(ruleset.name) ?? ruleset.options) as KardsOptions;
    this.lastOptions.set(ruleset.name, { ...ruleset.options, ...(cards && { cards }) });
    setup ??= { game: last.floor === null ? (ruleset.name as NewGameSetup['game']) : 'tower' };
    const name: string = setup.game === 'tower' ? 'boss' : setup.game;
    const isSameGame = name === ruleset.name;
    if (!this.lastOptions.has(name)) this.lastOptions.set(name, createGame(name).ruleset.options);
    const start = newGame({
      ...(setup.level ? { level: setup.level } : isSameGame || 'level' in opponent ? opponent : {}),
      game: createGame(name, withChoices(this.lastOptions.get(name)!, setup)),
      seat: isSameGame ? seat : 0,
      language,
      campaign: setup.game === 'tower',
      record: this.record && freePath(this.record),
    });
    const session = await GameSession.open(start, last.options);
    this.count++;
    return session;
  }
}
