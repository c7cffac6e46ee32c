import { isDeepStrictEqual } from 'node:util';
import { quote, UsageError } from '../../../env/core/checks.js';
import { parseJson, readTextFile, showPath } from '../../../runtime/files/text-file.js';
import { type ArenaResult, ArenaStats } from '../stats.js';
import { MAX_SHARD_MEGABYTES } from '../limits.js';
import { type ArenaShard, damagedShard, parseShard } from './format.js';

const MAX_MISSING_LISTED = 8;

/** The result that the unsharded arena gives, from all its shards, or their files' paths, in any order. */
export async function mergeShards(shards: readonly (ArenaShard | string)[]): Promise<ArenaResult> {
  if (!Array.isArray(shards) || shards.length === 0) {
    throw new UsageError("Give a list of an arena's shards, or of their files' paths.");
  }
  const sources = shards.map((given, place) =>
    typeof given === 'string' ? showPath(given) : `Item ${place + 1}`,
  );
  const first = await openShard(shards[0], sources[0]);
  const stats = new ArenaStats(first.programme);
  const sourceByIndex = new Map<number, string>();
  for (const [place, source] of sources.entries()) {
    const part = place === 0 ? first : await openShard(shards[place], source);
    const difference = findDifference(first, part);
    if (difference !== undefined) {
      throw new UsageError(
        `${sources[0]} and ${source} differ in ${difference}. Play every shard with the same arguments and files.`,
      );
    }
    const { index, count } = part.shard;
    if (sourceByIndex.has(index)) {
      throw new UsageError(
        `${sourceByIndex.get(index)} and ${source} are both shard ${index}/${count}. Give each shard once.`,
      );
    }
    sourceByIndex.set(index, source);
    if (part.sums.length !== stats.counters.size) throw damagedShard(source);
    stats.counters.merge(part.sums.entries());
  }
  requireAll(sourceByIndex, first.shard.count);
  return stats.result(first.provenance.release);
}

async function openShard(given: unknown, source: string): Promise<ArenaShard> {
  if (typeof given !== 'string') return parseShard(given, source);
  return parseShard(parseJson(await readTextFile('shard', given, MAX_SHARD_MEGABYTES)), source);
}

function findDifference(one: ArenaShard, other: ArenaShard): string | undefined {
  const traits = ({ version, shard, programme, provenance }: ArenaShard): [string, unknown][] => [
    ['the version of kards-gym', [provenance.release, version]],
    ['the game', programme.game],
    ["the game's options, cards or plug-ins", provenance.rules],
    ['the variant', provenance.variant],
    ['the agents or their order', programme.agents],
    ['the seed', programme.seed],
    ['the number of games', programme.games],
    ['the decks and cards that they report on', programme.design],
    ['the number of shards', shard.count],
    ...programme.agents.map((agent, index): [string, unknown] => [
      `the content of ${quote(agent)}`,
      provenance.agents[index],
    ]),
  ];
  const others = traits(other);
  return traits(one).find(([, value], index) => !isDeepStrictEqual(value, others[index][1]))?.[0];
}

function requireAll(present: ReadonlyMap<number, unknown>, count: number): void {
  const missing = Array.from({ length: count }, (_, before) => before + 1).filter((at) => !present.has(at));
  if (missing.length === 0) return;
  const listed = missing.slice(0, MAX_MISSING_LISTED).map((index) => `${index}/${count}`);
  const rest = missing.length > listed.length ? ` and ${missing.length - listed.length} more` : '';
  throw new UsageError(`Give all ${count} shards. Missing: ${listed.join(', ')}${rest}.`);
}
