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
