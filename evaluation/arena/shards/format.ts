import * as z from 'zod/mini';
import { otherVersion, UsageError } from '../../../env/core/checks.js';
import { hashJson } from '../../../env/core/json-hash.js';
import { MAX_DECKS } from '../../../env/kards/cards/limits.js';
import type { ArenaSpec } from '../stats.js';
import { MAX_AGENTS, MAX_GAMES, MAX_SHARDS } from '../limits.js';
import type { ShardIndex } from '../schedule.js';
import { digest, type Provenance } from './provenance.js';

const FORMAT = 'kards-gym shard';
/** Version 1 has no `options`, and gives other deals to each shard. */
const VERSION = 2;

interface ShardContent {
  readonly shard: ShardIndex;
  readonly programme: ArenaSpec;
  readonly provenance: Provenance;
  /** The counters of this shard's games. */
  readonly sums: readonly number[];
}

/** One part of an arena, as plain data that survives JSON. */
export interface ArenaShard extends ShardContent {
  readonly format: typeof FORMAT;
  readonly version: number;
  readonly checksum: string;
}

const upTo = (most: number): z.ZodMiniNumberFormat => z.int().check(z.minimum(1), z.maximum(most));
const names = z.array(z.string());

const STAMP = z.object({ format: z.literal(FORMAT), version: z.int() });

const CONTENT = z.object({
  shard: z
    .object({ index: upTo(MAX_SHARDS), count: upTo(MAX_SHARDS) })
    .check(z.refine(({ index, count }) => index <= count)),
  programme: z.object({
    game: z.string(),
    options: z.optional(z.record(z.string(), z.unknown())),
    seed: z.union([z.int(), z.string()]),
    games: upTo(MAX_GAMES),
    agents: names.check(z.minLength(2), z.maxLength(MAX_AGENTS)),
    design: z.optional(
      z.object({
        decks: names.check(z.maxLength(MAX_DECKS)),
        cards: z.array(z.object({ id: z.string(), name: z.string() })),
      }),
    ),
  }),
  provenance: z.object({
    release: z.string(),
    rules: z.string(),
    variant: z.nullable(z.string()),
    agents: z.array(z.nullable(z.string())),
  }),
  sums: z.array(z.int()),
});

/** The checksum is of the parsed content, so a tool that reorders or indents the JSON does no harm. */
export function makeShard(given: ShardContent, version: number = VERSION): ArenaShard {
  const content = CONTENT.parse(given);
  const { options } = content.programme;
  // The schema fixes the order of all keys but those of the options.
  const programme = { ...content.programme, options: options && hashJson(options) };
  return { format: FORMAT, version, ...content, checksum: digest(JSON.stringify({ ...content, programme })) };
}

export const damagedShard = (name: string): UsageError =>
  new UsageError(`${name} is damaged. Play that shard again.`);

/** `name` is what to call it in a refusal. */
export function parseShard(stored: unknown, name: string): ArenaShard {
  const { data: stamp } = STAMP.safeParse(stored);
  if (stamp === undefined) {
    throw new UsageError(`${name} is no shard, or is cut off. Give the whole output of arena --shard.`);
  }
  if (stamp.version < 1 || stamp.version > VERSION) {
    throw new UsageError(`${name} ${otherVersion(stamp.version, VERSION)}`);
  }
  const { data: content } = CONTENT.safeParse(stored);
  const shard = content && makeShard(content, stamp.version);
  if (shard === undefined || shard.checksum !== (stored as ArenaShard).checksum) throw damagedShard(name);
  return shard;
}
