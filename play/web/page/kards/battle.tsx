import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Action, ACTION_PARTS, chooseAction } from '../../../../env/kards/rules/actions.js';
import { BOARD_WORDS } from '../../../../env/kards/display/words.js';
import type { HeldCard, KardsScene, BoardCard } from '../../protocol/scenes.js';
import { type BoardProps, classes } from '../board.js';
import { Icon } from '../icons.js';
import { useWords } from '../words.js';
import { SideBar } from './side-bar.js';
import { Card, type Subject, Tile } from './card.js';
import { Drag, type Press } from './drag.js';
import { Offers } from './offers.js';
import {
  attackOn,
  castAction,
  entryAt,
  defaultAction,
  focusNextStep,
  type Source,
  startsAt,
} from './picks.js';

interface BattleProps extends BoardProps<KardsScene> {
  inspect(subject: Subject): void;
}

const isSame = (a: Source | null, b: Source): boolean => a?.zone === b.zone && a.index === b.index;

/** The three lines and the hand. A move is a pick, and then a click or a drop on what that lights up. */
export function Battle(props: BattleProps): VNode {
  const { scene, canAct, isReview, refusal, hinted, move, clearRefusal, inspect } = props;
  const { kards: words, language } = useWords();
  const board = BOARD_WORDS[language];
  const [pick, setPick] = useState<{ source: Source; scene: KardsScene } | null>(null);
  const [press, setPress] = useState<Press | null>(null);
  const picked = pick?.scene === scene ? pick.source : null;
  const { choice } = scene;
  const offers = choice?.offers ?? [];
  const legal = canAct ? scene.legal : [];
  const isLegal = (action: number | null): action is number => action !== null && legal.includes(action);
  const canStart = (source: Source): boolean => legal.some((action) => startsAt(action, source, scene));

  useLayoutEffect(() => {
    const cancel = ({ key }: KeyboardEvent): void => void (key === 'Escape' && setPick(null));
    addEventListener('keydown', cancel);
    return () => removeEventListener('keydown', cancel);
  }, []);

  useLayoutEffect(() => void (picked && focusNextStep()), [picked]);

  function select(source: Source): void {
    if (!canAct) return;
    const isPickable = canStart(source);
    setPick(isPickable && !isSame(picked, source) ? { source, scene } : null);
    if (isPickable) clearRefusal();
    else move(defaultAction(source, scene));
  }

  function grab({ clientX: x, clientY: y }: PointerEvent, source: Source): void {
    if (canStart(source)) setPress({ x, y, pick: () => setPick({ source, scene }) });
  }

  const sourceClasses = (source: Source): string =>
    classes(
      canStart(source) && (picked === null ? 'lit' : isSame(picked, source) && 'picked'),
      startsAt(hinted, source, scene) && picked === null && 'hinted',
    );

  function piece(thing: BoardCard): VNode {
    const { key, isOwn, unit, place } = thing;
    const source = isOwn && unit && choice === null ? ({ zone: 'field', index: place } as const) : null;
    const action =
      choice === null ? attackOn(thing, picked) : choice.kind === 'target' ? chooseAction(place) : null;
    const look = (): void =>
      void (
        (unit || thing.traits.length > 0) &&
        inspect({ card: unit?.card ?? thing.name, traits: thing.traits, id: unit?.id })
      );
    return (
      <button
        class={classes(
          'piece',
          isOwn ? 'own' : 'enemy',
          source && sourceClasses(source),
          isLegal(action) && classes('lit target', action === hinted && 'hinted'),
        )}
        data-key={key}
        data-from={isOwn ? 'own-hand' : 'enemy-hand'}
        data-action={action ?? undefined}
        aria-label={thing.label}
        aria-pressed={source && canStart(source) ? isSame(picked, source) : undefined}
        onPointerEnter={look}
        onFocus={look}
        onPointerDown={(event) => source && grab(event, source)}
        onClick={() => (action === null ? source && select(source) : move(action))}
      >
        <Tile piece={thing} nation={(isOwn ? scene.own : scene.enemy).nation} />
      </button>
    );
  }

  function line(name: 'own' | 'front' | 'enemy', title: string, pieces: readonly BoardCard[]): VNode {
    const slot = (position: number): VNode | false => {
      const action = entryAt(name, position, picked);
      return (
        isLegal(action) && (
          <button
            class={classes('slot lit', action === hinted && 'hinted')}
            data-action={action}
            aria-label={words.slot(title, position + 1)}
            onClick={() => move(action)}
          >
            <Icon name="add" />
          </button>
        )
      );
    };
    const holder = pieces.length > 0 && (pieces[0].isOwn ? 'held-by-own' : 'held-by-enemy');
    return (
      <section class={classes('line', name, holder)} aria-label={title}>
        <h3 aria-hidden="true">{title}</h3>
        {pieces.map((thing, position) => (
          <Fragment key={thing.key}>
            {slot(position)}
            {piece(thing)}
          </Fragment>
        ))}
        {slot(pieces.length)}
      </section>
    );
  }

  function held({ key, card, mark, notes }: HeldCard, index: number): VNode {
    const source = { zone: 'hand', index } as const;
    const look = (): void => inspect({ card, traits: [...card.keywords, ...notes] });
    const states = [...(mark ? [board.states[mark]] : []), ...notes.map(({ name }) => name)];
    return (
      <li key={key} data-key={key} data-from="own-deck">
        <button
          class={classes('held', sourceClasses(source), canAct && !canStart(source) && !mark && 'dim')}
          aria-label={[card.label, ...states].join(board.comma)}
          aria-pressed={canStart(source) ? isSame(picked, source) : undefined}
          aria-keyshortcuts={offers.length === 0 ? `${index + 1}` : undefined}
          onPointerEnter={look}
          onFocus={look}
          onPointerDown={(event) => grab(event, source)}
          onClick={() => select(source)}
        >
          <Card card={card} notes={notes} />
          {mark && <span class="ribbon">{board.states[mark]}</span>}
        </button>
      </li>
    );
  }

  const cast = picked?.zone === 'hand' && isLegal(castAction(picked.index, scene)) ? picked.index : null;

  function prompt(): string {
    if (scene.ending !== null) return scene.ending.text;
    if (isReview) return choice?.question ?? '';
    if (scene.legal.length === 0) return words.waiting;
    if (choice !== null) return choice.question;
    if (picked === null) return scene.legal.length === 1 ? words.spent : words.pick;
    if (picked.zone === 'hand') return cast === null ? words.place : words.confirm;
    const kinds = legal
      .filter((action) => startsAt(action, picked, scene))
      .map((action) => ACTION_PARTS[action].kind);
    if (!kinds.includes('move')) return words.attack;
    return kinds.includes('attack') ? words.command : words.advance;
  }

  const holder = scene.front.length === 0 ? 'empty' : scene.front[0].isOwn ? 'own' : 'enemy';
  return (
    <>
      <div class="field" onClick={({ target }) => (target as Element).matches('.line') && setPick(null)}>
        {line('enemy', board.enemySupport, scene.enemy.support)}
        {line('front', board.fronts[holder], scene.front)}
        {line('own', board.ownSupport, scene.own.support)}
        {cast !== null && (
          <button
            class={classes('cast lit', hinted === castAction(cast, scene) && 'hinted')}
            data-action={castAction(cast, scene)}
            onClick={() => move(castAction(cast, scene))}
          >
            {choice ? words.choose : scene.own.hand[cast].card.type === 'order' ? words.play : words.arm}
            {board.colon}
            {scene.own.hand[cast].card.name}
          </button>
        )}
        {offers.length > 0 && (
          <Offers offers={offers} canAct={canAct} hinted={hinted} move={move} inspect={inspect} />
        )}
      </div>
      <p class={classes('prompt', refusal && 'refusal', canAct && choice && 'question')} role="status">
        {refusal ?? prompt()}
      </p>
      <SideBar area={scene.own} side="own">
        {!isReview && (
          <button
            class={classes(
              'button end',
              legal.length === 1 && isLegal(Action.End) && 'primary',
              hinted === Action.End && 'hinted',
            )}
            data-action={Action.End}
            aria-keyshortcuts="e"
            aria-disabled={!isLegal(Action.End)}
            onClick={() => move(Action.End)}
          >
            {words.endTurn}
          </button>
        )}
      </SideBar>
      <ul class="hand" data-key="own-hand" aria-label={words.hand}>
        {scene.own.hand.map(held)}
      </ul>
      {press && (
        <Drag
          press={press}
          end={(action) => {
            setPress(null);
            if (action !== null) move(action);
          }}
        />
      )}
    </>
  );
}
