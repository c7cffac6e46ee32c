export { oneLine } from '../../env/core/paint.js';

const escapeForJson = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** `JSON.stringify` escapes only some of the characters that can steer a terminal. */
export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\p{Bidi_Control}]/gu, escapeForJson));
}
