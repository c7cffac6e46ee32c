/** Text that stays on one line and cannot steer a terminal, whatever a user put in it. */
export const oneLine = (text: string): string =>
  text.replace(/\s*[\n\r\u2028\u2029]\s*/g, ' ').replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}
