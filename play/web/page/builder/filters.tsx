import type { VNode } from 'preact';
import type { Catalog, Draft } from '../../protocol/builder.js';
import type { Choice } from '../../protocol/scenes.js';
import { useBuilderWords } from './words.js';

/** An empty string lets every card pass. */
export interface Filter extends Record<'text' | 'nation' | 'type' | 'cost' | 'rarity', string> {
  expansion: boolean;
  fitting: boolean;
}

export const NO_FILTER: Filter = {
  text: '',
  nation: '',
  type: '',
  cost: '',
  rarity: '',
  expansion: true,
  fitting: false,
};

/** The last stands for every higher cost too. */
export const COSTS = ['0', '1', '2', '3', '4', '5', '6', '7+'];

export const costGroup = (cost: number | null): string => COSTS[Math.min(cost ?? 0, COSTS.length - 1)];

/** Without case, accents or full-width forms. */
const plain = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

export function filterCards({ cards }: Catalog, { barred }: Draft, filter: Filter): Catalog['cards'] {
  const wanted = plain(filter.text).split(/\s+/);
  const hidden = new Set(filter.fitting ? barred : []);
  return cards.filter(
    (card) =>
      (filter.expansion || !card.isExpansion) &&
      !hidden.has(card.id) &&
      (['nation', 'type', 'rarity'] as const).every((field) => ['', card[field]].includes(filter[field])) &&
      ['', costGroup(card.cost)].includes(filter.cost) &&
      wanted.every((word) => plain(`${card.id} ${card.label}`).includes(word)),
  );
}

interface FiltersProps {
  catalog: Catalog;
  filter: Filter;
  change(change: Partial<Filter>): void;
}

export function Filters({ catalog, filter, change }: FiltersProps): VNode {
  const words = useBuilderWords();
  const loaded = new Set<string>(
    catalog.cards.filter((card) => filter.expansion || !card.isExpansion).map(({ nation }) => nation),
  );
  const menus: Record<keyof typeof words.filters, readonly Choice[]> = {
    nation: catalog.nations.filter(({ value }) => loaded.has(value) || value === filter.nation),
    type: catalog.types,
    cost: COSTS.map((value) => ({ value, label: words.cost(value) })),
    rarity: catalog.rarities,
  };
  return (
    <search class="filters">
      <input
        type="search"
        aria-label={words.search}
        placeholder={words.search}
        value={filter.text}
        onInput={({ currentTarget }) => change({ text: currentTarget.value })}
      />
      {(['nation', 'type', 'cost', 'rarity'] as const).map((name) => (
        <select
          key={name}
          name={name}
          aria-label={words.filterNames[name]}
          value={filter[name]}
          onChange={({ currentTarget }) => change({ [name]: currentTarget.value })}
        >
          {[{ value: '', label: words.filters[name] }, ...menus[name]].map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      ))}
      {(['expansion', 'fitting'] as const).map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            name={name}
            checked={filter[name]}
            onChange={({ currentTarget }) => change({ [name]: currentTarget.checked })}
          />
          {words[name]}
        </label>
      ))}
    </search>
  );
}
