import { HINTS_PER_FIGHT } from '../../env/boss/fight.js';
import { BOSS_ID } from '../../env/boss/options.js';
import type { Game } from '../../env/core/game.js';

/** A language model to ask for hints. The API key is not stored: it is read only to make a request. */
export interface HintModel {
  readonly name: string;
  /** The base of an OpenAI-compatible API. */
  readonly url: string;
  /** The time limit of each request. */
  readonly seconds: number;
}

export const OPENAI_URL = 'https://api.openai.com/v1';

export const defaultHintUrl = (): string => process.env.OPENAI_BASE_URL?.trim() || OPENAI_URL;

export const apiKey = (): string => process.env.OPENAI_API_KEY?.trim() ?? '';

/** Holds a game's count of hints, as a `BossFight` does. */
export interface HintCounter {
  hintsUsed?: number;
}

export const hintsLeftInFight = ({ hintsUsed = 0 }: HintCounter): number =>
  Math.max(0, HINTS_PER_FIGHT - hintsUsed);

/** Null outside the boss fight, where only the requests to a language model are limited. */
export const hintsLeft = ({ ruleset }: Game, counter: HintCounter): number | null =>
  ruleset.id === BOSS_ID ? hintsLeftInFight(counter) : null;
