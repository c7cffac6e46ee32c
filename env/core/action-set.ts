import { bitsToBytes, firstFew, lowest, sizeOf, withoutLowest } from './bits.js';

/** The most actions in one run. */
export const RUN_LENGTH = 12;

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

/** For each set of eight members, eight bytes of 0 or 1. */
const RUN_BYTES = new Float64Array(
  Int32Array.from({ length: 2 * 256 }, (_, word) => bitsToBytes(word >> (1 + 4 * (word & 1)))).buffer,
);

export const sizeOfRun = (members: number): number => RUN_SIZES[members];
export const nthOfRun = (members: number, rank: number): number => RUN_MEMBERS[members * RUN_LENGTH + rank];

const firstOf = (run: number): number => run >> RUN_LENGTH;
const membersOf = (run: number): number => run & RUN_BITS;
export const isInteger = (value: unknown): boolean => typeof value === 'number' && (value | 0) === value;

/** 1 if the run holds the action, and otherwise 0. */
const runHolds = (members: number, offset: number): number =>
  (members >> offset) & +(offset >>> 0 < RUN_LENGTH);

export function listRun(first: number, members: number, out: Int32Array | number[], at: number): number {
  let next = at;
  for (let rest = members; rest !== 0; rest = withoutLowest(rest)) out[next++] = first + lowest(rest);
  return next;
}

/** Writes eight bytes, for the first eight members. */
export function maskShortRun(members: number, out: DataView, at: number): void {
  out.setFloat64(at, RUN_BYTES[members & 255], true);
}

/** Writes eight bytes, and then the four from `tail`, which may overlap them. */
export function maskRun(members: number, out: DataView, at: number, tail: number): void {
  maskShortRun(members, out, at);
  out.setInt32(at + tail, bitsToBytes(members >> tail), true);
}

export function maskEach(members: number, out: DataView, at: number): void {
  for (let rest = members; rest !== 0; rest = withoutLowest(rest)) out.setUint8(at + lowest(rest), 1);
}

/** The legal actions. Masks and samples are read off without listing each. */
export interface ActionSet {
  readonly size: number;
  clear(): void;
  has(action: number): boolean;
  /** The action that has `rank` smaller ones. */
  nth(rank: number): number;
  /** Writes the actions in ascending order from `at`, and returns how many there are. */
  writeList(out: Int32Array | number[], at: number): number;
  /** Writes a 1 for each action over zeroed bytes. It touches no byte after the last action's. */
  writeMask(out: DataView, at: number): void;
}

/** What a game gets unless it brings its own: ascending runs of neighbouring actions, each added at once. */
export interface RunSet extends ActionSet {
  /** Adds `first + n` for each n in the bit set `members`. A run starts after the last one's members. */
  add(first: number, members: number): void;
}

export const createActionSet = (actionCount: number): RunSet =>
  actionCount >= 8 && actionCount <= RUN_LENGTH ? new OneRun(actionCount) : new ManyRuns(actionCount);

/** For a game with so few actions that they are all one run. Its mask needs no zeroed bytes. */
class OneRun implements RunSet {
  size = 0;
  private members = 0;
  private readonly tail: number = 0;

  constructor(actionCount: number) {
    this.tail = actionCount - 4;
  }

  clear(): void {
    this.size = this.members = 0;
  }

  add(first: number, members: number): void {
    this.members |= members << first;
    this.size = RUN_SIZES[this.members];
  }

  has(action: number): boolean {
    return isInteger(action) && runHolds(this.members, action) !== 0;
  }

  nth(rank: number): number {
    return RUN_MEMBERS[this.members * RUN_LENGTH + rank];
  }

  writeList(out: Int32Array | number[], at: number): number {
    return listRun(0, this.members, out, at) - at;
  }

  writeMask(out: DataView, at: number): void {
    maskRun(this.members, out, at, this.tail);
  }
}

/** V8 stores faster into a list that has never had to grow. */
const ROOM_FOR_RUNS = Array.from({ length: 32 }, () => 0);

class ManyRuns implements RunSet {
  size = 0;
  private runCount = 0;
  private readonly runs: number[] = ROOM_FOR_RUNS.slice();
  /** A run that starts after this would reach into the next mask, if it were stored whole. */
  private readonly lastWhole: number = 0;

  constructor(actionCount: number) {
    this.lastWhole = actionCount - RUN_LENGTH;
  }

  clear(): void {
    this.size = 0;
    this.runCount = 0;
  }

  add(first: number, members: number): void {
    // An empty run is stored and then overwritten, which is cheaper than a branch that mispredicts.
    this.runs[this.runCount] = (first << RUN_LENGTH) | members;
    this.runCount += -members >>> 31;
    this.size += RUN_SIZES[members];
  }

  has(action: number): boolean {
    if (!isInteger(action)) return false;
    const { runs } = this;
    let index = this.runCount - 1;
    while (index > 0 && firstOf(runs[index]) > action) index--;
    return index >= 0 && runHolds(membersOf(runs[index]), action - firstOf(runs[index])) !== 0;
  }

  nth(rank: number): number {
    let run = this.runs[0];
    let rest = rank;
    for (let index = 1; rest >= RUN_SIZES[membersOf(run)]; index++) {
      rest -= RUN_SIZES[membersOf(run)];
      run = this.runs[index];
    }
    return firstOf(run) + RUN_MEMBERS[membersOf(run) * RUN_LENGTH + rest];
  }

  writeList(out: Int32Array | number[], at: number): number {
    let next = at;
    for (let index = 0; index < this.runCount; index++) {
      next = listRun(firstOf(this.runs[index]), membersOf(this.runs[index]), out, next);
    }
    return this.size;
  }

  writeMask(out: DataView, at: number): void {
    const { runs, runCount, lastWhole } = this;
    for (let index = 0; index < runCount; index++) {
      const first = firstOf(runs[index]);
      if (first <= lastWhole) maskRun(membersOf(runs[index]), out, (at + first) | 0, RUN_LENGTH - 4);
      else maskEach(membersOf(runs[index]), out, (at + first) | 0);
    }
  }
}
