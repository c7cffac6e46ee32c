import type { Agent } from '../core/agent.js';
import { requireInteger, requireKnownKeys, requireOneOf, UsageError } from '../core/checks.js';
import { resolveAgent } from '../core/env-options.js';
import { startGame } from '../core/game-spec.js';
import { applyOpponentAction } from '../core/match.js';
import { freshSeed, type Seed } from '../core/random.js';
import { Seat } from '../core/seat.js';
import { type Language, LANGUAGES } from '../core/text/language.js';
import { actionFor, type BattleCommand, commandFor } from './actions.js';
import type { CardType } from './cards.js';
import { type Character, CHARACTERS } from './characters.js';
import { BOSS_SPEC, type BossGame } from './game.js';
import { narrate, remark } from './narration.js';
import type { BossOptions, BossResetOptions, BossSettings, Floor } from './options.js';
import { PHRASES } from './phrases.js';
import { tellRefusal } from './refusals.js';
import { BOSS, PLAYER } from './state.js';
import type { BossView } from './view.js';

export const HINTS_PER_FIGHT = 3;

export type FightSide = 'player' | 'boss';

/** The options that are not saved with a fight. */
export interface FightSettings {
  /** A scripted bot's name or any agent. The default is the floor's boss. */
  boss?: string | Agent<BossView>;
  /** Of messages and dialogue. The default is Chinese. */
  language?: Language;
}

export interface BossFightOptions extends BossOptions, Pick<BossResetOptions, 'hands'>, FightSettings {
  seed?: Seed;
}

export interface FightResult {
  success: boolean;
  /** What happened, or why the move was refused and what is allowed. */
  message: string;
  dialogue?: string;
  gameOver: boolean;
}

export interface DisplayState {
  playerHandCount: number;
  bossHandCount: number;
  tablePileCount: number;
  /** Null while the pile is empty. */
  lastClaim: CardType | null;
  currentTurn: FightSide;
}

/** All that a hint may use, as plain data. */
export interface HintContext extends BossView {
  floor: Floor;
  bossName: string;
  legalMoves: BattleCommand[];
}

/** A fight as plain data, fit for JSON. It holds the boss's cards, so do not show it to the player. */
export interface SavedFight {
  format: number;
  id: string;
  options: BossSettings;
  hintsUsed: number;
  state: number[];
}

const SAVE_FORMAT = 1;
const SETTING_NAMES = ['boss', 'language'] as const;
const SIDES = ['player', 'boss'] as const;

/** A fight between a person and a boss, with messages and dialogue. A refused move changes nothing. */
export class BossFight {
  /** The game underneath, hidden cards and all. */
  readonly game: BossGame;
  /** The player's side of it, for hints. */
  readonly playerSeat: Seat<BossView>;
  readonly language: Language;
  /** Add 1 for each hint given, up to `HINTS_PER_FIGHT`. */
  hintsUsed = 0;
  private readonly boss: Agent<BossView>;
  private readonly character: Character;

  /** With `game`, the fight goes on in that game, and deals no cards of its own. */
  constructor(options: BossFightOptions = {}, game?: BossGame) {
    this.game = game ?? startGame(BOSS_SPEC, options, ['seed', 'hands', ...SETTING_NAMES]);
    if (this.game !== game) this.game.reset(options.seed ?? freshSeed(), { hands: options.hands });
    this.playerSeat = new Seat(this.game, PLAYER);
    this.language = requireOneOf('language', options.language ?? 'zh', LANGUAGES);
    this.boss = resolveAgent('boss', options.boss ?? 'boss', this.game.ruleset.bots);
    this.character = CHARACTERS[this.floor];
  }

  static restore(saved: SavedFight, settings: FightSettings = {}): BossFight {
    requireKnownKeys('option', settings, SETTING_NAMES);
    if (saved?.id !== BOSS_SPEC.id || !Array.isArray(saved.state)) {
      throw new UsageError(`This is not a saved ${BOSS_SPEC.id} fight. Pass what save() gave.`);
    }
    requireOneOf("A saved fight's format", saved.format, [SAVE_FORMAT]);
    const fight = new BossFight({ ...saved.options, ...settings });
    fight.game.restore(Uint8Array.from(saved.state));
    fight.hintsUsed = requireInteger("A saved fight's hintsUsed", saved.hintsUsed, 0, HINTS_PER_FIGHT);
    return fight;
  }

  save(): SavedFight {
    const { id, options } = this.game.ruleset;
    const state = [...this.game.save()];
    return { format: SAVE_FORMAT, id, options: { ...options }, hintsUsed: this.hintsUsed, state };
  }

  get floor(): Floor {
    return this.game.ruleset.options.floor;
  }

  get bossName(): string {
    return this.character.name[this.language];
  }

  get greeting(): string {
    return remark({ winner: null, moves: [] }, this.character, this.language)!;
  }

  get gameOver(): boolean {
    return this.game.over;
  }

  get winner(): FightSide | null {
    return this.game.winner === null ? null : SIDES[this.game.winner];
  }

  isPlayerTurn(): boolean {
    return !this.game.over && this.game.player === PLAYER;
  }

  playerAction(command: BattleCommand): FightResult {
    const { game } = this;
    const phrases = PHRASES[this.language];
    const action = actionFor(command);
    if (game.over) return this.refuse(phrases.fightOver);
    if (game.player !== PLAYER) return this.refuse(phrases.notPlayersTurn);
    if (action === undefined) return this.refuse(phrases.malformed);
    if (!game.legal.has(action)) {
      return this.refuse(tellRefusal(game.cells, action, game.view(PLAYER), this.language));
    }
    game.applyLegal(action);
    return this.report();
  }

  bossTurn(): FightResult {
    const { game } = this;
    if (game.over) return this.refuse(PHRASES[this.language].fightOver);
    if (game.player !== BOSS) return this.refuse(PHRASES[this.language].notBossesTurn);
    applyOpponentAction(game, this.boss.act(game.seat()));
    return this.report();
  }

  getDisplayState(): DisplayState {
    const { handSizes, pileSize, claim } = this.playerSeat.view();
    return {
      playerHandCount: handSizes[PLAYER],
      bossHandCount: handSizes[BOSS],
      tablePileCount: pileSize,
      lastClaim: claim?.type ?? null,
      currentTurn: SIDES[this.game.player],
    };
  }

  getHintContext(): HintContext {
    const { playerSeat, floor, bossName } = this;
    return { ...playerSeat.view(), floor, bossName, legalMoves: playerSeat.legalActions().map(commandFor) };
  }

  private refuse(message: string): FightResult {
    return { success: false, message, gameOver: this.gameOver };
  }

  private report(): FightResult {
    const view = this.playerSeat.view();
    const message = narrate(view, this.character, this.language);
    const dialogue = remark(view, this.character, this.language);
    return { success: true, message, ...(dialogue && { dialogue }), gameOver: this.gameOver };
  }
}
