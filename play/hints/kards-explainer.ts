import { joinSentences, type Language } from '../../env/core/text/language.js';
import { Action, ACTION_PARTS, markAction } from '../../env/kards/rules/actions.js';
import { Renderer } from '../../env/kards/display/renderer.js';
import type { KardsGame } from '../../env/kards/game.js';
import { keywordName, keywordReminder } from '../../env/kards/language/text/terms.js';
import type { KardsView, Unit } from '../../env/kards/encoding/view.js';
import { costNow, moveParts, nameMove, nameMulligan, placesOf, unitsIn } from '../text/kards/moves.js';
import { notesOn } from '../text/kards/notes.js';
import type { MoveExplainer, Policy, Move } from './explainer.js';
import { mayBeCountered, sureEffects, determinizeUnarmed } from './kards-effects.js';
import { REASON_WORDS } from './kards-words.js';

const RULES = `The game is a two-player card battle. Bring the enemy HQ's defense down to 0.
Kredits (K) refill each turn, with one more slot. They pay for cards, and for each move and attack of a unit.
Units are deployed to one's support line, and can move to the front line if the enemy has no unit there.
Infantry and tanks attack the next line only. Artillery, fighters and bombers attack any line.
A unit acts once a turn, and not in the turn it arrives. A tank may both move and attack.
An attacked unit mostly strikes back, and damage stays. An order acts at once.
A countermeasure is armed in secret, for the enemy's next turn.
"#7 3/2(4) 1K" is unit 7, with 3 attack and 2 of 4 defense, which pays 1 kredit to act.`;

/** A follow-up choice is advised only if this many resampled games agree that it can be made. */
const AIM_TRIALS = 16;

const markedIn = ({ own }: KardsView): number[] =>
  own.hand.flatMap(({ marked }, index) => (marked ? index : []));

const likeliest = (actions: readonly number[], probabilities: ArrayLike<number>): number =>
  actions.reduce((best, action) => (probabilities[action] >= probabilities[best] ? action : best));

export class KardsExplainer implements MoveExplainer {
  readonly rules = RULES;
  private readonly view: KardsView;
  private readonly renderer: Renderer;

  constructor(
    private readonly game: KardsGame,
    language: Language,
  ) {
    this.view = game.view(game.player);
    this.renderer = new Renderer(game.ruleset.table, language);
  }

  position(): string {
    const { view, renderer } = this;
    const { language, table } = renderer;
    const units = unitsIn(view);
    const held = view.own.hand.flatMap(({ card }) => ('keywords' in card && card.keywords) || []);
    const keywords = new Set([...units.flatMap((unit) => unit.keywords), ...held]);
    return [
      renderer.board(view),
      ...Array.from(new Set(units.flatMap(({ card }) => card || [])), (card) => this.cardText(card)),
      ...placesOf(view).flatMap((thing) =>
        (thing ? notesOn(thing, view, renderer) : []).map(
          ({ name, reminder }) => `${renderer.actor(thing!, view)}: ${name}: ${reminder}`,
        ),
      ),
      ...Array.from(
        keywords,
        (id) => `${keywordName(id, language, table)}: ${keywordReminder(id, language, table)}`,
      ),
    ].join('\n');
  }

  /** Actions that differ only in a position are one move, made at the likeliest of them. */
  moves(policy: Policy): Move[] {
    const { game, view, renderer } = this;
    if (view.stage === 'mulligan') return this.mulligans(policy);
    const probabilities = policy(game);
    const groups = new Map<string | number, number[]>();
    for (const action of game.legalActions()) {
      const { kind, from } = ACTION_PARTS[action];
      const key = kind === 'deploy' || kind === 'move' ? kind + from : action;
      groups.set(key, [...(groups.get(key) ?? []), action]);
    }
    return Array.from(groups.values(), (actions) => {
      const action = likeliest(actions, probabilities);
      return {
        action,
        ...nameMove(view, action, renderer),
        probability: actions.reduce((sum, each) => sum + probabilities[each], 0),
        followUps: () => [this.aimAfter(action, policy)?.action ?? []].flat(),
        reason: () => joinSentences(this.reasons(action, policy), renderer.language),
      };
    });
  }

  /** A move is a set of cards to replace, which the agent may mark in any order. */
  private mulligans(policy: Policy): Move[] {
    const { view, renderer } = this;
    const moves: Move[] = [];
    // Sets are visited in order of size, so each one's probability is complete when it is read.
    const sets = new Map([['', { game: this.game, chance: 1, first: Action.End as number }]]);
    for (const { game, chance, first } of sets.values()) {
      const probabilities = policy(game);
      const marked = markedIn(game.view(view.player));
      const kept = view.own.hand.flatMap(({ card }, index) => (marked.includes(index) ? [] : card.cost));
      moves.push({
        action: first,
        ...nameMulligan(view, marked, renderer),
        probability: chance * probabilities[Action.End],
        followUps: () => marked.map(markAction).filter((mark) => mark !== first),
        reason: () => REASON_WORDS[renderer.language].costs(kept, marked.length),
      });
      for (const action of game.legalActions().filter((legal) => legal !== Action.End)) {
        const next = game.clone();
        next.apply(action);
        const key = markedIn(next.view(view.player)).join();
        const set = sets.get(key) ?? { game: next, chance: 0, first: first === Action.End ? action : first };
        set.chance += chance * probabilities[action];
        sets.set(key, set);
      }
    }
    return moves;
  }

  private reasons(action: number, policy: Policy): string[] {
    const { game, view, renderer } = this;
    const words = REASON_WORDS[renderer.language];
    const { kind, from } = ACTION_PARTS[action];
    if (kind === 'end') return [game.legal.size === 1 ? words.nothingElse : words.holdBack(view.own.kredits)];

    const aim = this.aimAfter(action, policy);
    const effects = sureEffects(game, aim === undefined ? [action] : [action, aim.action], renderer);
    const sentences = aim === undefined ? [] : [aim.sentence];
    if (effects.length > 0) sentences.push(words.effects(effects, mayBeCountered(view, renderer)));
    if (effects.includes(words.wins)) return sentences;

    if (kind === 'deploy' || kind === 'play') {
      const held = view.own.hand[from];
      return [this.cardText(held.card.id), ...sentences, words.cost(costNow(held), view.own.kredits)];
    }
    if (kind === 'choose') {
      const { origin, cards } = view.pendingChoice!;
      const chosen = cards?.find(({ answer }) => answer === from)?.card;
      if (chosen !== undefined) return [this.cardText(chosen.id), ...sentences];
      return sentences.length > 0 ? sentences : [this.cardText(origin)];
    }
    if (kind === 'move' && view.front.length > 0) sentences.unshift(words.joinsFront(view.front.length));
    const unit = placesOf(view)[from] as Unit;
    if (sentences.length === 0) sentences.push(this.cardText(unit.card));
    return [...sentences, words.cost(unit.activationCost, view.own.kredits)];
  }

  /** The agent's answer to the choice that an action asks for, unless hidden cards or luck decide what is offered. */
  private aimAfter(action: number, policy: Policy): { action: number; sentence: string } | undefined {
    const { renderer } = this;
    const { player } = this.view;
    const trials = determinizeUnarmed(this.game, AIM_TRIALS);
    for (const trial of trials) trial.apply(action);
    const choice = trials[0].view(player).pendingChoice;
    if (trials[0].over || choice?.player !== player) return undefined;
    const answer = likeliest(trials[0].legalActions(), policy(trials[0]));
    const [name, ...others] = trials.map((trial) =>
      trial.legal.has(answer) ? moveParts(trial.view(player), answer, renderer).names[0] : undefined,
    );
    if (others.some((other) => other !== name)) return undefined;
    return { action: answer, sentence: REASON_WORDS[renderer.language][choice.kind ? 'pick' : 'aim'](name!) };
  }

  /** Of a card, or of the keyword that an ability came from. */
  private cardText(origin: string): string {
    const { renderer } = this;
    const card = renderer.table.find(origin)?.definition;
    const text = card ? renderer.summary(card) : keywordReminder(origin, renderer.language, renderer.table);
    return REASON_WORDS[renderer.language].says(renderer.name(origin), text);
  }
}
