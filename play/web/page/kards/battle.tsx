import { Fragment, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { BOARD_WORDS } from '../../../../env/kards/display/words.js';
import { Action } from '../../../../env/kards/rules/actions.js';
import type { BoardCard, HeldCard, KardsScene } from '../../protocol/scenes.js';
import { type BoardProps, classes } from '../board.js';
import { Icon } from '../icons.js';
import { useWords } from '../words.js';
import { Card, type Inspect, Tile } from './card.js';
import { Drag, type Press } from './drag.js';
import { Offers } from './offers.js';
import { sourceOf, usePicker } from './picker.js';
import { endsAt, entersAt, entryAt, type LineName, type Source, startsAt } from './picks.js';
import { SideBar } from './side-bar.js';

interface BattleProps extends BoardProps<KardsScene> {
  inspect: Inspect;
}

/** The three lines and the hand. A move is a pick, and then a click or a drop on what that lights up. */
export function Battle(props: BattleProps): VNode {
  const { scene, canAct, isReview, refusal, move, inspect } = props;
  const { kards: words, language } = useWords();
  const board = BOARD_WORDS[language];
  const picker = usePicker(props);
  const { picked, aim, cast, isLegal, canStart } = picker;
  const [press, setPress] = useState<Press | null>(null);
  const { choice } = scene;
  const offers = choice?.offers ?? [];
  // A hint steps aside while something else is picked.
  const hinted = picked === null || startsAt(props.hinted[0], picked, scene) ? props.hinted : [];

  function grab({ clientX: x, clientY: y, pointerType, button }: PointerEvent, source: Source): void {
    const scrolls = source.zone === 'hand' && pointerType !== 'mouse';
    if (canAct && button === 0) setPress({ x, y, scrolls, pick: () => picker.pick(source) });
  }

  const sourceClasses = (source: Source): string =>
    classes(
      canStart(source) && (picked === null ? 'lit' : picked.key === source.key && 'picked'),
      startsAt(hinted[0], source, scene) && picked === null && 'hinted origin',
    );

  function piece(thing: BoardCard): VNode {
    const { key, isOwn } = thing;
    const source = choice === null && aim === undefined ? sourceOf(thing) : null;
    return (
      <button
        class={classes(
          'piece',
          isOwn ? 'own' : 'enemy',
          source && sourceClasses(source),
          picker.isTarget(thing) && 'lit target',
          (endsAt(hinted, thing, scene) || key === props.hintedTarget) && 'hinted',
          thing === aim?.unit && 'arriving',
        )}
        data-key={key}
        data-from={isOwn ? 'own-hand' : 'enemy-hand'}
        aria-label={thing.label}
        aria-pressed={source && canStart(source) ? picked?.key === key : undefined}
        {...inspect(thing === aim?.unit ? picked!.key : key)}
        onPointerDown={(event) => source && grab(event, source)}
        onClick={() => picker.pressPiece(thing)}
      >
        <Tile piece={thing} nation={(isOwn ? scene.own : scene.enemy).nation} />
      </button>
    );
  }

  function line(name: LineName, title: string, pieces: readonly BoardCard[]): VNode {
    function slot(position: number): VNode | false {
      if (aim?.unit) return name === 'own' && aim.unit.place === position && piece(aim.unit);
      const action = entryAt(name, position, picked);
      const isHinted = entersAt(hinted, name, position);
      if (!isLegal(action)) return isHinted && <span class="slot hinted" />;
      return (
        <button
          class={classes('slot lit', isHinted && 'hinted')}
          aria-label={words.slot(title, position + 1)}
          onClick={() => picker.pressSlot(action)}
        >
          <Icon name="add" />
        </button>
      );
    }
    const holder = pieces.length > 0 && (pieces[0].isOwn ? 'held-by-own' : 'held-by-enemy');
    return (
      <section
        class={classes('line', name, holder)}
        data-line={name}
        aria-label={title}
        onClick={({ target, currentTarget }) => target === currentTarget && picker.pressLine(name)}
      >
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
    const source = { zone: 'hand', index, key } as const;
    const states = [...(mark ? [board.states[mark]] : []), ...notes.map(({ name }) => name)];
    return (
      <li key={key} data-key={key} data-from="own-deck">
        <button
          class={classes('held', sourceClasses(source), canAct && !canStart(source) && !mark && 'dim')}
          aria-label={[card.label, ...states].join(board.comma)}
          aria-pressed={canStart(source) ? picked?.key === key : undefined}
          aria-keyshortcuts={offers.length === 0 ? `${index + 1}` : undefined}
          {...inspect(key)}
          onPointerDown={(event) => grab(event, source)}
          onClick={() => picker.toggle(source)}
        >
          <Card card={card} notes={notes} />
          {mark && <span class="ribbon">{board.states[mark]}</span>}
        </button>
      </li>
    );
  }

  function castButton(action: number): VNode {
    const { type, name } = scene.own.hand[picked!.index].card;
    return (
      <button class={classes('cast lit', hinted[0] === action && 'hinted')} onClick={() => move(action)}>
        {(choice ? words.choose : type === 'order' ? words.play : words.arm) + board.colon + name}
      </button>
    );
  }

  const holder = scene.front.length === 0 ? 'empty' : scene.front[0].isOwn ? 'own' : 'enemy';
  const prompt = scene.ending?.text ?? (isReview ? (choice?.question ?? '') : picker.prompt);
  return (
    <>
      <div class="field">
        {line('enemy', board.enemySupport, scene.enemy.support)}
        {line('front', board.fronts[holder], scene.front)}
        {line('own', board.ownSupport, scene.own.support)}
        {cast !== null && castButton(cast)}
        {offers.length > 0 && (
          <Offers offers={offers} canAct={canAct} hinted={hinted[0]} move={move} inspect={inspect} />
        )}
      </div>
      <p
        class={classes('prompt', refusal && 'refusal', canAct && (choice || aim) && 'question')}
        role="status"
      >
        {refusal ?? prompt}
      </p>
      <SideBar area={scene.own} side="own">
        {(!isReview || hinted[0] === Action.End) && (
          <button
            class={classes(
              'button end',
              scene.legal.length === 1 && isLegal(Action.End) && 'primary',
              hinted[0] === Action.End && 'hinted',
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
      {press && <Drag press={press} drop={picker.drop} end={() => setPress(null)} />}
    </>
  );
}
