import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import { builtFile } from '../../runtime/built-file.js';
import { NamedAgentError } from '../agent-name.js';
import { HEADER_SIZE, Kind, makeMessage } from './messages.js';
import { type AgentTraits, PythonAgent, rulesOf } from './python-agent.js';
import type { RelayReply, RelayRequest, RelaySetup } from './relay.js';

const DEFAULT_SECONDS = 60;

/** Loading a framework takes seconds, so an agent that is still in use is shared, as a module is. */
const loaded = new Map<string, WeakRef<PythonAgent>>();
const whenCollected = new FinalizationRegistry((python: PythonProcess) => python.stop());

/** The agent that a Python file defines. It runs in a process of its own, which ends with this thread. */
export function loadPythonFile(path: string, game: Game): PythonAgent {
  const rules = rulesOf(game);
  const key = JSON.stringify([resolve(path), statSync(path).mtimeMs, rules]);
  let agent = rules === null ? undefined : loaded.get(key)?.deref();
  if (agent !== undefined) return agent;
  const python = new PythonProcess(path);
  agent = new PythonAgent(python.start(), game, (parts) => python.ask(makeMessage(Kind.Decisions, parts)));
  loaded.set(key, new WeakRef(agent));
  whenCollected.register(agent, python);
  return agent;
}

function secondsAllowed(): number {
  const text = process.env.KARDS_GYM_AGENT_SECONDS;
  const seconds = text ? Number(text) : DEFAULT_SECONDS;
  if (seconds > 0) return seconds;
  throw new UsageError(`KARDS_GYM_AGENT_SECONDS must be a number above 0, not ${quote(text)}.`);
}

/** Any failure ends the process, and the next question starts another. */
class PythonProcess {
  private readonly command: string =
    process.env.KARDS_GYM_PYTHON || (process.platform === 'win32' ? 'python' : 'python3');
  private readonly seconds: number = secondsAllowed();
  private readonly hasReplied: Int32Array = new Int32Array(
    new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT),
  );
  private readonly loadRequest: Buffer;
  private port: MessagePort | undefined;

  constructor(private readonly name: string) {
    this.loadRequest = makeMessage(Kind.Json, [Buffer.from(JSON.stringify({ name, path: resolve(name) }))]);
  }

  start(): AgentTraits {
    const { port1, port2: port } = new MessageChannel();
    const relay = builtFile('python-relay.js');
    const workerData: RelaySetup = {
      command: this.command,
      args: ['-u', join(relay, '../../python/kards_gym/_agent_process.py')],
      // Each of our threads has a Python process, so a framework's own threads would only compete.
      env: { OMP_NUM_THREADS: '1', ...process.env },
      port,
      hasReplied: this.hasReplied,
    };
    new Worker(relay, { execArgv: [], workerData, transferList: [port] }).unref();
    this.port = port1;
    return JSON.parse(String(this.exchange(this.loadRequest, Math.max(this.seconds, DEFAULT_SECONDS))));
  }

  ask(message: Buffer): Uint8Array {
    if (this.port === undefined) this.start();
    return this.exchange(message, this.seconds);
  }

  stop(): void {
    this.port?.close();
    this.port = undefined;
  }

  private exchange(message: Buffer, seconds: number): Buffer {
    const port = this.port!;
    const copy = new Uint8Array(message);
    Atomics.store(this.hasReplied, 0, 0);
    port.postMessage({ message: copy, seconds } satisfies RelayRequest, [copy.buffer]);
    // The notice of the last reply may come this late, so the flag is read again.
    while (Atomics.load(this.hasReplied, 0) === 0) Atomics.wait(this.hasReplied, 0, 0);
    const reply: RelayReply = receiveMessageOnPort(port)!.message;
    if ('message' in reply) {
      const answer = Buffer.from(reply.message.buffer);
      if (answer.readUInt32LE(0) !== Kind.UsageError) return answer.subarray(HEADER_SIZE);
      this.stop();
      throw new NamedAgentError(answer.toString('utf8', HEADER_SIZE));
    }
    this.stop();
    const delay = message === this.loadRequest ? 'did not load' : 'gave no answer';
    const reasons = {
      late: `${delay} in ${seconds} s. If it needs longer, set KARDS_GYM_AGENT_SECONDS.`,
      missing: `needs Python, and ${quote(this.command)} did not start: ${reply.detail}. Set KARDS_GYM_PYTHON to one.`,
      ended: `stopped: its Python process ended with ${reply.detail}.`,
    };
    throw new NamedAgentError(`The agent ${quote(this.name)} ${reasons[reply.failure]}`);
  }
}
