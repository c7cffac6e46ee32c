import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Advice, type Draft, MAX_IMPORT_BYTES } from '../../protocol/builder.js';
import type { BuilderAction } from '../../protocol/requests.js';
import type { CardFace } from '../../protocol/scenes.js';
import { IconButton } from '../controls.js';
import { Stat } from '../kards/card.js';
import { costGroup, COSTS } from './filters.js';
import { useBuilderWords } from './words.js';

type Act = (action: BuilderAction) => void;

export type Entry = readonly [card: CardFace, copies: number];

export function Curve({ entries }: { entries: readonly Entry[] }): VNode {
  const words = useBuilderWords();
  const counts = COSTS.map((cost) =>
    entries.reduce((sum, [card, copies]) => sum + (costGroup(card.cost) === cost ? copies : 0), 0),
  );
  const label = COSTS.map((cost, at) => `${words.cost(cost)}: ${counts[at]}`).join(', ');
  return (
    <div class="curve" role="img" aria-label={`${words.curve}. ${label}`} title={words.curve}>
      {COSTS.map((cost, at) => (
        <span key={cost}>
          {counts[at] || ''}
          <i style={{ height: `${(2.2 * counts[at]) / Math.max(1, ...counts)}em` }} />
          <b>{cost}</b>
        </span>
      ))}
    </div>
  );
}

export function DeckList(props: {
  entries: readonly Entry[];
  act: Act;
  inspect(card: CardFace): void;
}): VNode {
  const { entries, act, inspect } = props;
  const words = useBuilderWords();
  if (entries.length === 0) return <p class="quiet">{words.isEmpty}</p>;
  return (
    <ul class="entries" aria-label={words.tabs.deck}>
      {entries.map(([card, copies]) => {
        const button = (name: 'add' | 'remove'): VNode => (
          <IconButton
            icon={name}
            label={words[name](card.name)}
            data-repeats
            onClick={() => act({ name, card: card.id })}
            onFocus={() => inspect(card)}
          />
        );
        return (
          <li key={card.id} class={card.nation} data-card={card.id} onPointerEnter={() => inspect(card)}>
            <Stat name="cost" value={card.cost!} />
            <span>{card.name}</span>
            {button('remove')}
            <b>{copies}</b>
            {button('add')}
          </li>
        );
      })}
    </ul>
  );
}

interface SwapsProps {
  advice: Advice | null;
  isLegal: boolean;
  usesExpansion: boolean;
  act: Act;
}

export function Swaps({ advice, isLegal, usesExpansion, act }: SwapsProps): VNode {
  const words = useBuilderWords();
  const { summary, swaps = [] } = advice?.state === 'done' ? advice : {};
  const isSearching = advice?.state === 'searching';
  const next: { label: string; action: BuilderAction } = isSearching
    ? { label: words.stop, action: { name: 'stop' } }
    : swaps.length > 0
      ? {
          label: swaps.length > 1 ? words.swapAll : words.swap,
          action: { name: 'swap', count: swaps.length },
        }
      : { label: words.findSwaps, action: { name: 'search', usesExpansion } };
  // One button does each job in turn, so that the keyboard's focus stays.
  return (
    <div class="swaps">
      <button type="button" class="button" disabled={!isLegal} onClick={() => act(next.action)}>
        {next.label}
      </button>
      {isSearching && <progress value={advice.fraction} aria-label={words.searching} />}
      <p class="quiet" role="status">
        {isSearching ? words.searching : summary}
      </p>
      <ol>
        {swaps.map(({ remove, add, gain }, at) => (
          <li key={remove + add}>
            <div>
              <del>− {remove}</del>
              <ins>+ {add}</ins>
              <small>{gain}</small>
            </div>
            {at === 0 && swaps.length > 1 && (
              <button type="button" class="button" onClick={() => act({ name: 'swap', count: 1 })}>
                {words.swap}
              </button>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}

export function Transfer({
  draft,
  act,
  refuse,
}: {
  draft: Draft;
  act: Act;
  refuse(reason: string): void;
}): VNode {
  const words = useBuilderWords();
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => setTyped(null), [draft.text]);

  // The server gets the bytes, so that it reads every encoding that a deck file may have.
  async function send(list: Blob | undefined): Promise<void> {
    if (list === undefined) return;
    if (list.size > MAX_IMPORT_BYTES) return refuse(words.tooLarge(MAX_IMPORT_BYTES / 1024));
    act({ name: 'import', bytes: btoa(String.fromCharCode(...new Uint8Array(await list.arrayBuffer()))) });
  }

  return (
    <details class="transfer">
      <summary>{words.transfer}</summary>
      <textarea
        aria-label={words.list}
        placeholder={words.list}
        rows={8}
        spellcheck={false}
        value={typed ?? draft.text}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <div>
        <button type="button" class="button" disabled={!typed} onClick={() => send(new Blob([typed!]))}>
          {words.importText}
        </button>
        <label class="button">
          {words.openFile}
          <input
            type="file"
            onChange={({ currentTarget: input }) => send(input.files?.[0]).finally(() => (input.value = ''))}
          />
        </label>
        {draft.size > 0 && (
          <a
            class="button"
            download="deck.txt"
            href={`data:text/plain;charset=utf-8,${encodeURIComponent(draft.text)}`}
          >
            {words.download}
          </a>
        )}
      </div>
    </details>
  );
}
