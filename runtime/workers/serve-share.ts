import { setImmediate } from 'node:timers/promises';
import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type { Agent } from '../../env/core/agent.js';
import type { Autoreset } from '../../env/core/batch.js';
import type { EnvOptions } from '../../env/core/env-options.js';
import type { Game } from '../../env/core/game.js';
import type { Replay } from '../../env/core/recording/replay.js';
import type { LoadAgent, SerializedOpponent } from './agent-source.js';
import { BatchShare, type Rows, type SharedArrays } from './batch-share.js';
import { Command, Lockstep } from './lockstep.js';
import { deserializeGame, type SerializedGame } from './serialized-game.js';
import { callMethod, type CallRequest, failureReply, type Reply } from './task.js';

export interface ShareWorkerData {
  readonly index: number;
  readonly port: MessagePort;
  readonly cells: Int32Array;
  readonly hasCoreEach: boolean;
}

export interface ShareSetup {
  readonly game: SerializedGame;
  readonly options: Omit<EnvOptions, 'opponent' | 'record'>;
  readonly opponents: readonly SerializedOpponent[];
  readonly records: boolean;
  readonly autoreset: Autoreset;
  readonly arrays: SharedArrays;
}

/** A worker posts the replays of the episodes that a command ends, and then any reply. */
export type ShareMail = Reply | { readonly replay: Replay; readonly row: number };

/** One worker thread of a threaded batch. */
export class ShareServer {
  private game!: Game;
  private share!: BatchShare;
  private agents: Map<number, Agent> = new Map();
  private opponents: (string | Agent)[] = [];
  private hasMail = false;

  constructor(
    private readonly data: ShareWorkerData,
    private readonly loadAgent: LoadAgent,
  ) {}

  /** Carries out commands until the thread is ended. */
  async serve(): Promise<never> {
    const lockstep = new Lockstep(this.data.cells, this.data.hasCoreEach);
    const { stdout, stderr } = process;
    for (;;) {
      const command = lockstep.next();
      this.hasMail = false;
      try {
        if (command === Command.Step) this.share.step(lockstep);
        else if (command === Command.Sample) this.share.sample();
        else await this.answer(receiveMessageOnPort(this.data.port)?.message);
      } catch (error) {
        this.post(failureReply(error));
      }
      lockstep.finish(this.hasMail);
      // What an agent prints leaves this thread only through its event loop.
      if (stdout.writableLength + stderr.writableLength > 0) await setImmediate();
    }
  }

  async start(
    { game, options, opponents, records, autoreset, arrays }: ShareSetup,
    rows: Rows,
  ): Promise<void> {
    this.game = await deserializeGame(game);
    await this.loadOpponents(opponents);
    const record = records ? (replay: Replay, row: number) => this.post({ replay, row }) : undefined;
    const all = { ...options, opponent: this.opponents, record };
    this.share = new BatchShare(this.game, all, autoreset, arrays, rows);
  }

  /** They come into play with `useOpponents`, once every thread has loaded them. */
  async loadOpponents(sources: readonly SerializedOpponent[]): Promise<void> {
    const agents = new Map<number, Agent>();
    for (const source of sources) {
      if (typeof source === 'string' || 'bot' in source || agents.has(source.id)) continue;
      agents.set(source.id, this.agents.get(source.id) ?? (await this.loadAgent(source.name, this.game)));
    }
    this.agents = agents;
    this.opponents = sources.map((source) => {
      if (typeof source === 'string') return source;
      return 'bot' in source ? this.game.ruleset.bots[source.bot] : agents.get(source.id)!;
    });
  }

  useOpponents(): void {
    this.share.batch.setOpponent(this.opponents);
  }

  /** A call that is for another thread alone comes with no request. */
  private async answer(request: CallRequest | undefined): Promise<void> {
    if (request === undefined) return;
    const { method, args } = request;
    this.post({ value: await callMethod(method in this ? this : this.share, method, args) });
  }

  private post(mail: ShareMail): void {
    this.data.port.postMessage(mail);
    this.hasMail = true;
  }
}
