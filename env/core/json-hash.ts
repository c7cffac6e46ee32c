import { hashText, scramble } from './random.js';

const enum Code {
  Quote = 34,
  Comma = 44,
  OpenList = 91,
  Backslash = 92,
  CloseList = 93,
  OpenObject = 123,
  CloseObject = 125,
}

/** A hash of JSON data, in whatever order a formatter has left the keys. */
export const hashJson = (value: unknown): number => hashStringified(JSON.stringify(value));

/** The same, from the text that `JSON.stringify` gives. Reading that is faster than walking the objects. */
export const hashStringified = (text: string): number => new JsonHasher(text).value();

class JsonHasher {
  private at = 0;

  constructor(private readonly text: string) {}

  /** Hashes the value at the cursor, and moves past it. */
  value(): number {
    const code = this.text.charCodeAt(this.at);
    if (code === Code.Quote) return this.string();
    if (code !== Code.OpenList && code !== Code.OpenObject) return this.literal();
    const close = code === Code.OpenList ? Code.CloseList : Code.CloseObject;
    let hash = code === Code.OpenList ? -1 : 1;
    for (this.at++; this.text.charCodeAt(this.at) !== close;) {
      if (this.text.charCodeAt(this.at) === Code.Comma) this.at++;
      hash = code === Code.OpenList ? scramble(hash, this.value()) : (hash + this.field()) | 0;
    }
    this.at++;
    return hash;
  }

  private field(): number {
    const key = this.string();
    this.at++;
    return scramble(key, this.value());
  }

  private string(): number {
    const { text, at } = this;
    let end = at + 1;
    let hasEscapes = false;
    for (let code; (code = text.charCodeAt(end)) !== Code.Quote; end++) {
      if (code !== Code.Backslash) continue;
      hasEscapes = true;
      end++;
    }
    this.at = end + 1;
    return hasEscapes ? hashText(JSON.parse(text.slice(at, end + 1))) : hashText(text, at + 1, end);
  }

  private literal(): number {
    const { text, at } = this;
    let end = at + 1;
    while (end < text.length && !endsLiteral(text.charCodeAt(end))) end++;
    this.at = end;
    return ~hashText(text, at, end);
  }
}

const endsLiteral = (code: number): boolean =>
  code === Code.Comma || code === Code.CloseList || code === Code.CloseObject;
