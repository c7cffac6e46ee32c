import { bitsToBytes, firstFew, lowest, sizeOf, withoutLowest } from './bits.js';

/** The most actions in one run. */
export const RUN_LENGTH = 12;

/** `writeMask` stores whole runs, so a mask buffer needs this many spare bytes at its end. */
export const MASK_PADDING = RUN_LENGTH - 1;

const RUN_BITS = firstFew(RUN_LENGTH);
const RUN_SIZES = Uint8Array.from({ length: RUN_BITS + 1 }, (_, members) => sizeOf(members));
const RUN_MEMBERS = tabulateMembers();

function tabulateMembers(): Uint8Array {
  const table = new Uint8Array((RUN_BITS + 1) * RUN_LENGTH);
  for (let members = 0; members <= RUN_BITS; members++) {
    let at = members * RUN_LENGTH;
    for (let rest = members; rest !== 0; rest = withoutLowest(rest)) table[at++] = lowest(rest);
  }
  return table;
}

const firstOf = (run: number): number => run >> RUN_LENGTH;
const membersOf = (run: number): number => run & RUN_BITS;

/**
 * The legal actions, as ascending runs of neighbouring actions. Rules add a whole run at once
 * ("this unit against those targets"), and masks and samples are read off without listing each.
 */
export class ActionSet {
  size = 0;
  private runCount = 0;
  private readonly runs: number[] = [0];

  clear(): void {
    this.size = 0;
    this.runCount = 0;
  }

  /** Adds `first + n` for each n in the bit set `members`. A run starts after the last one's members. */
  add(first: number, members: number): void {
    // An empty run is stored and then overwritten, which is cheaper than a branch that mispredicts.
    this.runs[this.runCount] = (first << RUN_LENGTH) | members;
    this.runCount += -members >>> 31;
    this.size += RUN_SIZES[members];
  }

  has(action: number): boolean {
    if (typeof action !== 'number' || (action | 0) !== action) return false;
    let found = 0;
    for (let index = 0; index < this.runCount; index++) {
      const run = this.runs[index];
      const offset = action - firstOf(run);
      found |= (membersOf(run) >> offset) & +(offset >>> 0 < RUN_LENGTH);
    }
    return found !== 0;
  }

  /** The action that has `rank` smaller ones. */
  nth(rank: number): number {
    let run = this.runs[0];
    let rest = rank;
    for (let index = 1; rest >= RUN_SIZES[membersOf(run)]; index++) {
      rest -= RUN_SIZES[membersOf(run)];
      run = this.runs[index];
    }
    return firstOf(run) + RUN_MEMBERS[membersOf(run) * RUN_LENGTH + rest];
  }

  /** Writes the actions in ascending order from `at`, and returns how many there are. */
  writeList(out: Int32Array | number[], at: number): number {
    let next = at;
    for (let index = 0; index < this.runCount; index++) {
      const run = this.runs[index];
      for (let rest = membersOf(run); rest !== 0; rest = withoutLowest(rest)) {
        out[next++] = firstOf(run) + lowest(rest);
      }
    }
    return this.size;
  }

  /** Writes a 1 for each action over zeroed bytes. It may rewrite the zeros just after the last. */
  writeMask(out: DataView, at: number): void {
    for (let index = 0; index < this.runCount; index++) {
      const run = this.runs[index];
      const start = at + firstOf(run);
      out.setInt32(start, bitsToBytes(run), true);
      out.setInt32(start + 4, bitsToBytes(run >> 4), true);
      out.setInt32(start + 8, bitsToBytes(run >> 8), true);
    }
  }
}
