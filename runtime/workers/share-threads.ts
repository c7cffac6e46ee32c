import { availableParallelism } from 'node:os';
import { MessageChannel, type MessagePort, receiveMessageOnPort, type Worker } from 'node:worker_threads';
import { UsageError } from '../../env/core/checks.js';
import type { EnvOptions } from '../../env/core/env-options.js';
import { Command, Lockstep, lockstepMemory } from './lockstep.js';
import type { ShareMail, ShareWorkerData } from './serve-share.js';
import type { SupervisorSetup } from './supervisor.js';
import { type CallRequest, errorOf, WorkerCrashError } from './task.js';
import { startWorker } from './thread.js';

/** Ends the threads of an env that was dropped without `close`. */
const abandoned = new FinalizationRegistry<Worker>((supervisor) => void supervisor.terminate());

/** The worker threads of a batch, seen from the calling thread, which blocks while it waits for them. */
export class ShareThreads {
  readonly lockstep: Lockstep;
  private readonly ports: readonly MessagePort[];
  private readonly crashPort: MessagePort;
  private readonly supervisor: Worker;
  /** Why no more commands can be given. */
  private end: Error | undefined;

  constructor(
    count: number,
    private readonly record: EnvOptions['record'],
  ) {
    const cells = lockstepMemory();
    const hasCoreEach = count < availableParallelism();
    const [crashes, ...channels] = Array.from({ length: 1 + count }, () => new MessageChannel());
    const workers = channels.map(({ port2 }, other): ShareWorkerData => ({
      index: other + 1,
      port: port2,
      cells,
      hasCoreEach,
    }));
    this.lockstep = new Lockstep(cells, hasCoreEach);
    this.ports = channels.map(({ port1 }) => port1);
    this.crashPort = crashes.port1;
    this.supervisor = startWorker(0, 'env-supervisor.js', () => {}, {
      workerData: { cells, port: crashes.port2, workers } satisfies SupervisorSetup,
      transferList: [crashes, ...channels].map(({ port2 }) => port2),
    });
    this.supervisor.unref();
    abandoned.register(this, this.supervisor);
  }

  requireRunning(): void {
    if (this.end !== undefined) throw this.end;
  }

  give(command: Command, voters: number = 0): void {
    this.requireRunning();
    this.lockstep.give(command, this.ports.length, voters);
  }

  /** Starts a call in each thread that has a request. */
  ask(requests: readonly (CallRequest | undefined)[]): void {
    this.requireRunning();
    requests.forEach((request, thread) => request && this.ports[thread].postMessage(request));
    this.give(Command.Call);
  }

  /** Waits for the last command. Hands on its replays, and gives each thread's result or throws the first error. */
  collect(): unknown[] | undefined {
    const hasMail = this.lockstep.join();
    if (this.lockstep.hasCrashed) {
      this.close(new WorkerCrashError(receiveMessageOnPort(this.crashPort)?.message));
      this.requireRunning();
    }
    // Every port is emptied first, so that an error leaves no mail for the next command.
    return hasMail ? this.ports.map(takeMail).map((mail) => this.resultOf(mail)) : undefined;
  }

  close(reason: Error = new UsageError('This env is closed. Make a new one.')): void {
    this.end ??= reason;
    void this.supervisor.terminate();
    for (const port of [...this.ports, this.crashPort]) port.close();
  }

  private resultOf(mail: readonly ShareMail[]): unknown {
    for (const message of mail) {
      if ('replay' in message) this.record!(message.replay, message.row);
      else if ('value' in message) return message.value;
      else throw errorOf(message);
    }
    return undefined;
  }
}

function takeMail(port: MessagePort): ShareMail[] {
  const mail: ShareMail[] = [];
  for (let next; (next = receiveMessageOnPort(port));) mail.push(next.message);
  return mail;
}
