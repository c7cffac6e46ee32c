/** Each counter has a cache line of its own. */
const enum Cell {
  /** The number of commands so far, above the kind of the latest. */
  Command = 0,
  Unchecked = 32,
  Refused,
  Unfinished = 64,
  HasMail,
  Crashed = 96,
  Sleepers,
  Size = 128,
}

export const enum Command {
  Step,
  Sample,
  /** The rest of it is a message. */
  Call,
}

const KIND_MASK = 3;
/** Under a millisecond. Waking a thread takes longer than a whole step of a small batch. */
const MAX_SPINS = 2 ** 17;
const MIN_SPINS = 2 ** 10;
/** A longer spin saves little, and may mean that the thread lost its core. */
const MAX_USEFUL_MS = 0.5;

export const lockstepMemory = (): Int32Array =>
  new Int32Array(new SharedArrayBuffer(Cell.Size * Int32Array.BYTES_PER_ELEMENT));

/** How one thread gives the same command to several, and blocks until they have carried it out. */
export class Lockstep {
  /** How long the next wait spins. */
  private spins = MAX_SPINS;
  private command = 0;

  /** Without a core for each thread, a thread that spins only delays the one that it waits for. */
  constructor(
    private readonly cells: Int32Array,
    private readonly hasCoreEach: boolean = false,
  ) {}

  get hasCrashed(): boolean {
    return Atomics.load(this.cells, Cell.Crashed) !== 0;
  }

  /** `threads` will call `finish`, and for a step `voters` will call `agree`. */
  give(kind: Command, threads: number, voters: number): void {
    const { cells } = this;
    cells[Cell.Unchecked] = voters;
    cells[Cell.Unfinished] = threads;
    cells[Cell.Refused] = cells[Cell.HasMail] = 0;
    this.command = ((this.command | KIND_MASK) + 1) | kind;
    Atomics.store(cells, Cell.Command, this.command);
    this.wake(Cell.Command);
  }

  /** Waits for every thread to finish. Returns whether any has posted a message. */
  join(): boolean {
    this.waitForZero(Cell.Unfinished);
    return this.cells[Cell.HasMail] !== 0;
  }

  /** Whether every voter agreed to the last step. */
  get wasAgreed(): boolean {
    return this.cells[Cell.Refused] === 0;
  }

  /** In a worker: waits for the next command. */
  next(): Command {
    this.command = this.waitForChange(Cell.Command, this.command);
    return this.command & KIND_MASK;
  }

  /** Votes on whether the step may go ahead, and waits for the other votes. */
  agree(isLegal: boolean): boolean {
    if (!isLegal) Atomics.store(this.cells, Cell.Refused, 1);
    this.countDown(Cell.Unchecked);
    this.waitForZero(Cell.Unchecked);
    return this.wasAgreed;
  }

  finish(hasMail: boolean): void {
    if (hasMail) Atomics.store(this.cells, Cell.HasMail, 1);
    this.countDown(Cell.Unfinished);
  }

  /** Ends every wait for a thread that has died, now and later. */
  crash(): void {
    Atomics.store(this.cells, Cell.Crashed, 1);
    for (const counter of [Cell.Unchecked, Cell.Unfinished]) {
      Atomics.store(this.cells, counter, 0);
      Atomics.notify(this.cells, counter);
    }
  }

  private countDown(counter: Cell): void {
    if (Atomics.sub(this.cells, counter, 1) === 1) this.wake(counter);
  }

  private waitForZero(counter: Cell): void {
    for (let left = Atomics.load(this.cells, counter); left > 0 && !this.hasCrashed;)
      left = this.waitForChange(counter, left);
  }

  private waitForChange(cell: Cell, last: number): number {
    const { cells } = this;
    if (this.hasCoreEach) this.spin(cell, last);
    if (Atomics.load(cells, cell) === last) {
      Atomics.add(cells, Cell.Sleepers, 1);
      while (Atomics.load(cells, cell) === last) Atomics.wait(cells, cell, last);
      Atomics.sub(cells, Cell.Sleepers, 1);
    }
    return Atomics.load(cells, cell);
  }

  /**
   * Two threads that spin on one core take turns, and may stay there until one of them sleeps. So the next spin is
   * shorter if this one was in vain or took too long.
   */
  private spin(cell: Cell, last: number): void {
    const { cells } = this;
    if (Atomics.load(cells, cell) !== last) return;
    const began = performance.now();
    let left = this.spins;
    while (left > 0 && Atomics.load(cells, cell) === last) left--;
    const wasUseful = left > 0 && performance.now() - began < MAX_USEFUL_MS;
    this.spins = wasUseful ? Math.min(2 * this.spins, MAX_SPINS) : Math.max(this.spins >> 2, MIN_SPINS);
  }

  /** `notify` takes a lock that all threads share, even if none is asleep. */
  private wake(cell: Cell): void {
    if (Atomics.load(this.cells, Cell.Sleepers) > 0) Atomics.notify(this.cells, cell);
  }
}
