import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { CHALLENGE, FOLD, LONGEST_FOLLOW } from '../../../../env/boss/actions.js';
import { CARD_TYPES, type CardType } from '../../../../env/boss/cards.js';
import { PHRASES } from '../../../../env/boss/phrases.js';
import type { BossScene, Follow, SeenCard, Stack } from '../../protocol/scenes.js';
import { type BoardProps, classes } from '../board.js';
import { Icon } from '../icons.js';
import { useWords } from '../words.js';
import { Portrait, Sign } from './art.js';

const useTypeNames = (): Readonly<Record<CardType, string>> => PHRASES[useWords().language].types;

function BossCard({ type }: { type: SeenCard }): VNode {
  const names = useTypeNames();
  if (type === null) return <span class="talisman face-down" />;
  return (
    <span class={`talisman ${type}`}>
      <Sign type={type} />
      <span>{names[type]}</span>
    </span>
  );
}

/** How many of the same type come before each card, which tells it from its copies. */
const copyNumbers = (cards: readonly SeenCard[]): number[] =>
  cards.map((type, index) => cards.slice(0, index).filter((other) => other === type).length);

interface HandProps {
  side: 'own' | 'other';
  label: string;
  cards: readonly SeenCard[];
  raised?: readonly CardType[];
}

function Hand({ side, label, cards, raised = [] }: HandProps): VNode {
  const copies = copyNumbers(cards);
  return (
    <ul class={`fan ${side}`} data-key={`${side}-hand`} aria-label={label}>
      {cards.map((type, index) => {
        const key = `${side}-${type}-${copies[index]}`;
        const isRaised = copies[index] < raised.filter((other) => other === type).length;
        return (
          <li key={key} class={classes(isRaised && 'raised')} data-key={key} data-from="pile">
            <BossCard type={type} />
          </li>
        );
      })}
    </ul>
  );
}

function Claim({ stack, place }: { stack: Stack; place: string }): VNode {
  const { isOwn, claim, cards } = stack;
  return (
    <figure
      class={classes('stack', isOwn && 'own')}
      data-key={place}
      data-from={isOwn ? 'own-hand' : 'other-hand'}
    >
      <div>
        {cards.map((type, index) => (
          <BossCard key={index} type={type} />
        ))}
      </div>
      <figcaption class={claim}>
        <Sign type={claim} />
        {useWords().boss.claim(cards.length, useTypeNames()[claim])}
      </figcaption>
    </figure>
  );
}

function Pile({ scene: { pile, reveal } }: { scene: BossScene }): VNode {
  const words = useWords().boss;
  const size = pile.flatMap(({ cards }) => cards).length;
  return (
    <div class="pile" data-key="pile">
      {size > 0 && <p>{words.pile(size)}</p>}
      {reveal && (
        <div class={classes('revealed', size > 0 && 'earlier')}>
          <Claim stack={reveal} place="pile-top" />
          <b class={classes('stamp', reveal.isBluff && 'bluff')}>
            {reveal.isBluff ? words.bluff : words.truth}
          </b>
        </div>
      )}
      {pile.map((stack, index) => (
        <Claim key={index} stack={stack} place={`stack-${index}`} />
      ))}
    </div>
  );
}

interface MovesProps extends BoardProps<BossScene> {
  preview(follow: Follow | null): void;
}

/** A review shows only the move that it marks. */
function Moves({ scene, canAct, isReview, hinted, move, preview }: MovesProps): VNode {
  const words = useWords().boss;
  const names = useTypeNames();
  const shown = isReview ? hinted : canAct ? scene.legal : [];
  const follows = scene.follows.filter(({ action }) => shown.includes(action));

  function follow(option: Follow): VNode {
    const { action, claim, cards } = option;
    const isBluff = cards.some((type) => type !== claim);
    return (
      <button
        key={action}
        class={classes('follow lit', isBluff && 'bluff', hinted[0] === action && 'hinted')}
        data-action={action}
        aria-label={`${words.claim(cards.length, names[claim])} (${isBluff ? words.bluff : words.truth})`}
        onPointerEnter={() => preview(option)}
        onPointerLeave={() => preview(null)}
        onFocus={() => preview(option)}
        onBlur={() => preview(null)}
        onClick={() => move(action)}
      >
        <b>{cards.length}</b>
        <small>{isBluff ? words.bluff : words.truth}</small>
      </button>
    );
  }

  const answer = (action: number, name: 'challenge' | 'fold'): VNode | false =>
    shown.includes(action) && (
      <button
        class={classes('button lit', name, hinted[0] === action && 'hinted')}
        data-action={action}
        aria-keyshortcuts={name[0]}
        onClick={() => move(action)}
      >
        <Icon name={name === 'fold' ? 'flag' : 'eye'} />
        {name === 'fold' && scene.foldResult ? words.foldAnd[scene.foldResult] : words[name]}
      </button>
    );

  return (
    <div class="moves">
      {CARD_TYPES.filter((type) => follows.some(({ claim }) => claim === type)).map((type) => (
        <div key={type} class={`follows ${type}`} role="group" aria-label={names[type]}>
          <span>
            <Sign type={type} />
            {names[type]}
          </span>
          {follows.filter(({ claim }) => claim === type).map(follow)}
        </div>
      ))}
      <div class="answers">
        {answer(CHALLENGE, 'challenge')}
        {answer(FOLD, 'fold')}
      </div>
    </div>
  );
}

export function BossBoard(props: BoardProps<BossScene>): VNode {
  const { scene, isReview, refusal, hinted } = props;
  const { opponent, otherHand, hand, speech } = scene;
  const words = useWords().boss;
  const [previewed, preview] = useState<Follow | null>(null);
  const raised = scene.follows.find((follow) =>
    isReview ? follow.action === hinted[0] : follow === previewed,
  )?.cards;
  const answer = otherHand.length === 0 ? words.mustAnswer(opponent.name) : words.answer;
  const warning = scene.foldResult ? words.foldEnds[scene.foldResult] : '';
  const ownPrompt =
    scene.pile.length === 0 ? words.lead(Math.min(hand.length, LONGEST_FOLLOW)) : answer + warning;
  const prompt = scene.isOwnTurn ? ownPrompt : words.waiting(opponent.name);

  return (
    <main class={`boss-board floor-${scene.floor}`}>
      <section class={classes('foe', !scene.isOwnTurn && !scene.ending && 'active')}>
        <Portrait of={opponent.role === 'boss' ? scene.floor : 'challenger'} />
        <h2>
          {opponent.name} <small>{words.cards(otherHand.length)}</small>
        </h2>
        {speech && (
          <blockquote key={speech} class="speech">
            {speech}
          </blockquote>
        )}
      </section>
      <section class="felt">
        <Hand side="other" label={words.cards(otherHand.length)} cards={otherHand} />
        <Pile scene={scene} />
        <p class="news">{scene.news}</p>
      </section>
      <Hand side="own" label={words.hand} cards={hand} raised={raised} />
      <p class={classes('prompt', refusal && 'refusal', warning && 'question')} role="status">
        {refusal ?? (!isReview && scene.ending === null && prompt)}
      </p>
      <Moves {...props} preview={preview} />
    </main>
  );
}
