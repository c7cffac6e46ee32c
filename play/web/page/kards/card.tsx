import type { VNode } from 'preact';
import { ALLIES, type Nation } from '../../../../env/kards/cards/definition.js';
import { BOARD_WORDS } from '../../../../env/kards/display/words.js';
import type { CardFace, BoardCard, Stats, Trait } from '../../protocol/scenes.js';
import { classes } from '../board.js';
import { Icon, traitIcon } from '../icons.js';
import { useWords } from '../words.js';
import { Art, Emblem } from './art.js';

/** Beyond each of these many characters, rules text is set smaller. */
const TEXT_SIZES = { long: 70, longer: 150, longest: 240 } as const;

/** A Chinese character is as wide as two letters. */
const widthOf = (text: string): number => text.replace(/[^\0-\u2e7f]/g, '--').length;

const sizeOf = (text: string): string | undefined =>
  Object.entries(TEXT_SIZES).findLast(([, least]) => widthOf(text) > least)?.[0];

const isAlly = (nation: Nation): boolean => (ALLIES as readonly Nation[]).includes(nation);

export function Stat({
  name,
  value,
  than = value,
}: {
  name: keyof Stats | 'cost';
  value: number;
  than?: number;
}): VNode {
  const trend =
    value === than ? null : value > than === (name === 'attack' || name === 'defense') ? 'better' : 'worse';
  return (
    <b class={classes('stat', name, trend)} title={useWords().kards.stats[name]}>
      {value}
    </b>
  );
}

export function Card({ card, notes = [] }: { card: CardFace; notes?: readonly Trait[] }): VNode {
  const { cost, stats, keywords, text, printed } = card;
  const names = keywords.map(({ name }) => name).join(' · ');
  return (
    <span class={classes('card', card.nation, card.rarity, stats === null && 'tactic', sizeOf(names + text))}>
      <span class="title">
        {cost !== null && <Stat name="cost" value={cost} than={printed?.cost} />}
        <span class="name">{card.name}</span>
      </span>
      <Art subject={card.picture} id={card.id} />
      {isAlly(card.nation) && <Emblem nation={card.nation} />}
      <Traits traits={notes} />
      <span class="text">
        {names && <strong>{names}</strong>}
        {text}
      </span>
      <span class="foot">
        {stats && <Stat name="attack" value={stats.attack} than={printed?.stats?.attack} />}
        <span class="kind">
          {stats && (
            <Stat name="activationCost" value={stats.activationCost} than={printed?.stats?.activationCost} />
          )}
          {card.typeName}
        </span>
        {stats && <Stat name="defense" value={stats.defense} than={printed?.stats?.defense} />}
      </span>
    </span>
  );
}

function Traits({ traits }: { traits: readonly Trait[] }): VNode {
  const onePerIcon = traits.filter(({ id }, index) => traits.findIndex((other) => other.id === id) === index);
  return (
    <span class="traits">
      {onePerIcon.map(({ id, name, count }) => (
        <span key={id} class={`trait ${traitIcon(id)}`} title={name}>
          <Icon name={traitIcon(id)} />
          {count ?? /^heavyArmor(\d)$/.exec(id)?.[1]}
        </span>
      ))}
    </span>
  );
}

/** A unit or an HQ, as it stands on a line. */
export function Tile({ piece, nation }: { piece: BoardCard; nation: Nation }): VNode {
  const { unit, defense, traits } = piece;
  const { hq } = BOARD_WORDS[useWords().language];
  if (unit === null) {
    return (
      <span class={`tile hq ${nation}`}>
        <span class="name">
          <Emblem nation={nation} />
          {hq}
        </span>
        <Art subject="hq" id={nation} />
        <Traits traits={traits} />
        <span class="foot">
          <Stat name="defense" value={defense} />
        </span>
      </span>
    );
  }
  const { card } = unit;
  const { stats, printed } = card;
  const has = (wanted: string): boolean => traits.some(({ id }) => id === wanted);
  return (
    <span
      class={classes(
        'tile',
        card.nation,
        card.rarity,
        has('pinned') && 'pinned',
        has('faceDown') && 'covert',
      )}
    >
      <span class="name">
        <span>{card.name}</span>
      </span>
      <Art subject={card.picture} id={card.id} />
      {isAlly(card.nation) && <Emblem nation={card.nation} />}
      <Traits traits={traits.filter(({ id }) => id !== 'damaged')} />
      <span class="number">#{unit.id}</span>
      {stats && (
        <span class="foot">
          {(['attack', 'activationCost', 'defense'] as const).map((name) => (
            <Stat key={name} name={name} value={stats[name]} than={printed?.stats?.[name]} />
          ))}
        </span>
      )}
    </span>
  );
}

/** The handlers that show a thing in the card panel, given its key. */
export type Inspect = (key: string) => Record<'onPointerEnter' | 'onFocus', () => void>;

export interface Subject {
  /** An HQ has only its name. */
  readonly card: CardFace | string;
  readonly traits: readonly Trait[];
  /** As the log numbers a unit. */
  readonly id?: number;
}

/** A card in full, with what each of its keywords means. */
export function Detail({ subject }: { subject: Subject | null }): VNode {
  const words = useWords();
  if (subject === null) return <aside class="closeup quiet">{words.kards.inspect}</aside>;
  const { card, traits, id } = subject;
  const {
    name,
    typeName = '',
    text = '',
    mechanics = [],
    stats = null,
  } = typeof card === 'string' ? { name: card } : card;
  return (
    <aside class="closeup">
      {typeof card !== 'string' && <Card card={card} />}
      <div>
        <h2>
          {name} <small>{id === undefined ? typeName : `#${id} ${typeName}`}</small>
        </h2>
        {stats && (
          <p class="figures">{words.kards.figures(stats.attack, stats.defense, stats.activationCost)}</p>
        )}
        {text && <p>{text}</p>}
        {[...traits, ...mechanics]
          .filter((trait) => trait.id !== 'ability')
          .map((trait, index) => (
            <p key={index} class="reminder">
              <Icon name={traitIcon(trait.id)} /> <strong>{trait.name}</strong> {trait.reminder}
            </p>
          ))}
      </div>
    </aside>
  );
}
