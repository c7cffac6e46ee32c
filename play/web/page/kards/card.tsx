import type { VNode } from 'preact';
import type { Nation } from '../../../../env/kards/cards/definition.js';
import { BOARD_WORDS } from '../../../../env/kards/display/words.js';
import type { CardFace, BoardCard, Stats, Trait } from '../../protocol/scenes.js';
import { classes } from '../board.js';
import { Icon, traitIcon } from '../icons.js';
import { useWords } from '../words.js';
import { Art, Emblem } from './art.js';

/** Beyond this many characters, rules text is set smaller. */
const LONG_TEXT = 70;

function Stat({
  name,
  value,
  than = value,
}: {
  name: keyof Stats | 'cost';
  value: number;
  than?: number;
}): VNode {
  const trend = value === than ? null : value > than === (name !== 'activationCost') ? 'better' : 'worse';
  return (
    <b class={classes('stat', name, trend)} title={useWords().kards.stats[name]}>
      {value}
    </b>
  );
}

export function Card({ card }: { card: CardFace }): VNode {
  const { stats, keywords, text } = card;
  const names = keywords.map(({ name }) => name).join(' · ');
  return (
    <span class={classes('card', card.nation, card.rarity, stats === null && 'tactic')}>
      <span class="title">
        <Stat name="cost" value={card.cost} />
        <span class="name">{card.name}</span>
      </span>
      <Art subject={card.picture} id={card.id} />
      <span class={classes('text', names.length + text.length > LONG_TEXT && 'long')}>
        {names && <strong>{names}</strong>}
        {text}
      </span>
      <span class="foot">
        {stats && <Stat name="attack" value={stats.attack} />}
        <span class="kind">
          {stats && <Stat name="activationCost" value={stats.activationCost} />}
          {card.typeName}
        </span>
        {stats && <Stat name="defense" value={stats.defense} />}
      </span>
    </span>
  );
}

function Traits({ traits }: { traits: readonly Trait[] }): VNode {
  return (
    <span class="traits">
      {traits.map(({ id, name }) => (
        <span key={id} class={`trait ${traitIcon(id)}`} title={name}>
          <Icon name={traitIcon(id)} />
          {/^heavyArmor(\d)$/.exec(id)?.[1]}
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
  const printed = card.stats!;
  return (
    <span
      class={classes('tile', card.nation, card.rarity, traits.some(({ id }) => id === 'pinned') && 'pinned')}
    >
      <span class="name">{card.name}</span>
      <Art subject={card.picture} id={card.id} />
      <Traits traits={traits} />
      <span class="foot">
        <Stat name="attack" value={unit.attack} than={printed.attack} />
        <Stat name="activationCost" value={unit.activationCost} than={printed.activationCost} />
        <Stat
          name="defense"
          value={defense}
          than={defense < unit.maxDefense ? unit.maxDefense : printed.defense}
        />
      </span>
    </span>
  );
}

export interface Subject {
  readonly card: CardFace;
  readonly traits: readonly Trait[];
  /** As the log numbers a unit. */
  readonly id?: number;
}

/** A card in full, with what each of its keywords means. */
export function Detail({ subject }: { subject: Subject | null }): VNode {
  const words = useWords();
  if (subject === null) return <aside class="closeup quiet">{words.kards.inspect}</aside>;
  const { card, traits, id } = subject;
  return (
    <aside class="closeup">
      <Card card={card} />
      <div>
        <h2>
          {card.name} <small>{id === undefined ? card.typeName : `#${id} ${card.typeName}`}</small>
        </h2>
        {card.text && <p>{card.text}</p>}
        {traits
          .filter((trait) => trait.id !== 'ability')
          .map((trait) => (
            <p key={trait.id} class="reminder">
              <Icon name={traitIcon(trait.id)} /> <strong>{trait.name}</strong> {trait.reminder}
            </p>
          ))}
      </div>
    </aside>
  );
}
