import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Nation } from '../../../../env/kards/cards/definition.js';
import type { BuilderState, Catalog } from '../../protocol/builder.js';
import type { BuilderAction } from '../../protocol/requests.js';
import type { CardFace, Choice } from '../../protocol/scenes.js';
import { classes } from '../board.js';
import { Dialog } from '../controls.js';
import type { Store } from '../store.js';
import { useWords } from '../words.js';
import { CardGrid } from './card-grid.js';
import { Curve, DeckList, type Entry, Swaps, Transfer } from './deck-panel.js';
import { type Filter, filterCards, Filters, NO_FILTER } from './filters.js';
import { useBuilderWords } from './words.js';

interface BuilderProps {
  store: Store;
  /** The ready decks. */
  decks: readonly Choice[];
  play(): void;
}

export function DeckBuilder({ close, ...props }: BuilderProps & { close(): void }): VNode {
  const words = useBuilderWords();
  const { store } = props;
  const { builder, connection, language } = store.state;
  useEffect(() => store.build({ name: 'open' }), [connection, language]);
  return (
    <Dialog title={words.title} class="builder" close={close}>
      {builder?.catalog ? (
        <Editor {...props} {...builder} catalog={builder.catalog} />
      ) : (
        <p>{words.loading}</p>
      )}
    </Dialog>
  );
}

/** A card's text, and what its keywords mean. */
const explain = ({ name, text, keywords, mechanics = [] }: CardFace): VNode => (
  <>
    <strong>{name}</strong> {text}
    {[...keywords, ...mechanics].map((trait) => (
      <span key={trait.id}>
        {' '}
        <em>{trait.name}</em> {trait.reminder}
      </span>
    ))}
  </>
);

function Editor({
  store,
  decks,
  play,
  catalog,
  draft,
  advice,
  refusal,
}: BuilderProps & BuilderState & { catalog: Catalog }): VNode {
  const words = useBuilderWords();
  const { connection: connectionWords } = useWords();
  const [tab, setTab] = useState<keyof typeof words.tabs>('cards');
  const [inspected, setInspected] = useState<CardFace>();
  const entries = catalog.cards
    .filter(({ id }) => Object.hasOwn(draft.copies, id))
    .map((card) => [card, draft.copies[card.id]] as const satisfies Entry);
  const [chosen, setChosen] = useState<Partial<Filter>>({});
  const expansion = catalog.hasExpansion || entries.some(([card]) => card.isExpansion);
  const filter: Filter = { ...NO_FILTER, expansion, ...chosen };
  const act = (action: BuilderAction): void => store.build(action);
  function inspect(card: CardFace): void {
    if (card !== inspected) store.refuseBuilding(null);
    setInspected(card);
  }
  const { connection } = store.state;
  const alarm = connection === 'open' ? refusal : connectionWords[connection];
  const isLegal = draft.problem === null;

  return (
    <div class={`editor on-${tab}`}>
      <nav class="tabs">
        {(['cards', 'deck'] as const).map((name) => (
          <button
            key={name}
            type="button"
            class="button"
            aria-pressed={tab === name}
            onClick={() => setTab(name)}
          >
            {words.tabs[name]}
          </button>
        ))}
      </nav>
      <section class="catalog" aria-label={words.tabs.cards}>
        <Filters catalog={catalog} filter={filter} change={(change) => setChosen({ ...chosen, ...change })} />
        <CardGrid cards={filterCards(catalog, draft, filter)} draft={draft} act={act} inspect={inspect} />
      </section>
      <section class="draft" aria-label={words.tabs.deck}>
        <div class="start">
          <select
            name="start"
            aria-label={words.startFrom}
            value=""
            onChange={({ currentTarget: { value } }) =>
              act(value === 'empty' ? { name: 'clear' } : { name: 'load', deck: value as Nation })
            }
          >
            {[{ value: '', label: words.startFrom }, { value: 'empty', label: words.empty }, ...decks].map(
              ({ value, label }) => (
                <option key={value} value={value} disabled={value === ''}>
                  {label}
                </option>
              ),
            )}
          </select>
          <button
            type="button"
            class="button undo"
            data-repeats
            disabled={!draft.canUndo}
            onClick={() => act({ name: 'undo' })}
          >
            {words.undo}
          </button>
        </div>
        <Transfer draft={draft} act={act} refuse={(reason) => store.refuseBuilding(reason)} />
        <Swaps advice={advice} isLegal={isLegal} usesExpansion={filter.expansion} act={act} />
        <Curve entries={entries} />
        <DeckList entries={entries} act={act} inspect={inspect} />
      </section>
      <div class={classes('about', alarm && 'refusal')}>
        <p role="alert">{alarm}</p>
        {!alarm && <p>{inspected ? explain(inspected) : words.howTo}</p>}
      </div>
      <form method="dialog" class="verdict" onSubmit={play}>
        <p role="status">
          <b>
            {draft.size} / {draft.fullSize}
          </b>{' '}
          {draft.nations}
          <small class={classes(isLegal && 'legal')}>{draft.problem ?? words.legal}</small>
        </p>
        <button class="button primary" disabled={!isLegal}>
          {words.play}
        </button>
      </form>
    </div>
  );
}
