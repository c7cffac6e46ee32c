import type { AbilityDefinition, Reference } from '../../cards/definition.js';
import type { TriggerWord } from '../vocabulary/word.js';
import type { AbilityContext } from '../compiler/context.js';
import type { Qualifier, NounPhrase, Name, Noun, Phrases, Player, Things } from './phrases.js';

/** Keeps track of what a text has spoken of, so that each "it" can mean only one thing. */

/** Something that a text may speak of more than once. */
export interface Referent {
  readonly noun: Noun;
  readonly isPlural: boolean;
  /** How it is first mentioned. With a `name`, it is always mentioned so, unless a pronoun will do. */
  describe?(): NounPhrase;
  /** The same, to follow "for each". */
  describeEach?(): string;
  readonly name?: string;
  readonly qualifier?: Qualifier;
  readonly player?: Player;
}

/** The part of the tracking that each branch of a block starts from. */
interface Memory {
  /** What a pronoun would mean here. */
  readonly focus: Referent | null;
  readonly previous: Referent;
  readonly spoken: readonly Referent[];
}

export const UNITS_AND_HQS: readonly Noun[] = ['unit', 'hq'];

/** What the other party to each moment is called, and what it may be. */
export const OTHER_PARTIES: Partial<Record<TriggerWord['moment'], readonly [Name, readonly Noun[]]>> = {
  attack: ['target', UNITS_AND_HQS],
  afterAttack: ['target', UNITS_AND_HQS],
  attacked: ['attacker', ['unit']],
  afterCombat: ['opponent', ['unit']],
  damage: ['damager', ['source']],
  hurt: ['damageSource', ['source']],
  hit: ['receiver', UNITS_AND_HQS],
  combatHit: ['receiver', UNITS_AND_HQS],
  destroy: ['destroyer', ['source']],
  kill: ['victim', ['unit']],
  pincer: ['partner', ['unit']],
  order: ['order', ['order']],
  targeted: ['order', ['order']],
  deploymentTargeted: ['deployedUnit', ['unit']],
  discard: ['discarder', ['hq']],
};

function subjectName({ subject, trigger, actor }: AbilityContext, of: AbilityDefinition['of']): Name {
  if (subject === null) return 'otherParty';
  if (actor === 'self') return OTHER_PARTIES[trigger.moment]![0];
  if (subject.role === 'player' && actor !== 'any') return `${actor}Hq`;
  if (of === 'friendlyHq' || of === 'enemyHq') return of;
  if (subject.role !== 'actorOrHq' || trigger.moment === 'attacked') return subject.role;
  return typeof of === 'string' ? 'actor' : of?.kind === 'hq' ? 'thatHq' : 'thatUnitOrHq';
}

const HQ_PLAYERS: Partial<Record<Name, Player>> = {
  friendlyHq: { side: 'friendly' },
  thisHq: { side: 'friendly' },
  enemyHq: { side: 'enemy' },
};

const HQ_NAMES: readonly Name[] = ['friendlyHq', 'enemyHq', 'thisHq', 'thatHq', 'player', 'discarder'];
const CARD_NAMES: readonly Name[] = ['thisCard', 'card', 'order'];

/** The one word for all that a selector may find. */
export function nounFor({ nouns, zones }: Things): Noun {
  if (
    zones.some((zone) => zone !== 'battlefield') ||
    nouns.some((noun) => noun === 'card' || noun === 'order' || noun === 'countermeasure')
  )
    return 'card';
  return nouns.includes('hq') ? (nouns.length === 1 ? 'hq' : 'target') : 'unit';
}

/** Whether a selector picked it, so that it has no name of its own. */
export const isPicked = ({ name, qualifier }: Referent): boolean =>
  name === undefined && qualifier === undefined;

export class Referents {
  /** What the references of these names mean here. Text that is written apart from its card has only the usual ones. */
  target: Referent = { noun: 'target', isPlural: false, qualifier: 'chosen' };
  each: Referent = this.target;
  subject: Name;
  other: Name;
  private memory: Memory;
  private readonly named: Map<Name, Referent> = new Map();

  constructor(
    private readonly phrases: Phrases,
    context: AbilityContext,
    of: AbilityDefinition['of'],
    readonly self: Name,
    private readonly linked: Referent,
  ) {
    this.subject = subjectName(context, of);
    this.other = OTHER_PARTIES[context.trigger.moment]?.[0] ?? 'otherParty';
    this.memory = { focus: null, previous: this.called('lastAffected'), spoken: [] };
  }

  called(name: Name): Referent {
    if (!this.named.has(name)) {
      const text = this.phrases.names[name];
      const player = HQ_PLAYERS[name];
      const noun = HQ_NAMES.includes(name) ? 'hq' : CARD_NAMES.includes(name) ? 'card' : 'unit';
      this.named.set(name, {
        noun,
        isPlural: false,
        name: text,
        player,
        describe: () => ({ text, form: 'name', isPlural: false, player }),
      });
    }
    return this.named.get(name)!;
  }

  find(reference: Reference): Referent {
    if (reference === 'target') return this.target;
    if (reference === 'linked') return this.linked;
    if (reference === 'previous') return this.memory.previous;
    if (reference === 'each') return this.each.isPlural ? this.called('eachOne') : this.each;
    return this.called(reference === 'friendlyHq' || reference === 'enemyHq' ? reference : this[reference]);
  }

  /** Speaks of it in passing: "its" in "equal to its attack". */
  mention(referent: Referent): NounPhrase {
    const { noun, isPlural, name, qualifier, player } = referent;
    if (referent === this.memory.focus) {
      const text = this.phrases.pronoun(isPlural, name, qualifier === undefined && noun !== 'card');
      return { text, form: 'pronoun', isPlural, player };
    }
    if (name !== undefined) return referent.describe!();
    if (!this.isNew(referent)) {
      return {
        text: this.phrases.recall(qualifier ?? this.qualifierFor(referent), noun, isPlural),
        form: 'name',
        isPlural,
        player,
      };
    }
    const mention = referent.describe!();
    this.focusOn(referent);
    return mention;
  }

  /** Speaks of it as what the clause is about, so that a pronoun then means it. */
  address(referent: Referent): NounPhrase {
    const mention = this.mention(referent);
    this.focusOn(referent);
    return mention;
  }

  isNew(referent: Referent): boolean {
    return referent.describe !== undefined && !this.memory.spoken.includes(referent);
  }

  focusOn(focus: Referent | null): void {
    const { spoken } = this.memory;
    this.memory = {
      ...this.memory,
      focus,
      spoken: focus === null || spoken.includes(focus) ? spoken : [...spoken, focus],
    };
  }

  setPrevious(previous: Referent): void {
    this.memory = { ...this.memory, previous };
  }

  /** Puts off some writing, in which `target` and `previous` will mean what they do now. */
  postponed<T>(write: () => T): () => T {
    const then = { target: this.target, previous: this.memory.previous };
    const swap = (to: typeof then): typeof then => {
      const from = { target: this.target, previous: this.memory.previous };
      this.target = to.target;
      this.setPrevious(to.previous);
      return from;
    };
    return () => {
      const now = swap(then);
      const result = write();
      swap(now);
      return result;
    };
  }

  /** Writes something that leaves no trace in what a pronoun means. */
  aside<T>(write: () => T): T {
    const { memory } = this;
    const result = write();
    this.memory = memory;
    return result;
  }

  /** Writes parts of which any one, or none, may happen. What they leave in doubt is forgotten. */
  branches<T>(writes: readonly (() => T)[]): T[] {
    const start = this.memory;
    let end = start;
    const results = writes.map((write) => {
      this.memory = start;
      const result = write();
      if (this.memory.focus !== start.focus) end = { ...end, focus: null };
      if (this.memory.previous !== start.previous) end = { ...end, previous: this.called('lastAffected') };
      return result;
    });
    this.memory = end;
    return results;
  }

  /** "That unit" will not do if it is the subject's name, or if a later unit was picked too. */
  private qualifierFor(referent: Referent): Qualifier {
    const { spoken } = this.memory;
    const rivals = spoken.slice(spoken.indexOf(referent) + 1).filter(isPicked);
    if (rivals.some(({ noun }) => noun === referent.noun)) return 'first';
    const isTaken =
      this.phrases.recall('that', referent.noun, referent.isPlural) === this.phrases.names[this.subject];
    return !isTaken ? 'that' : this.linked.qualifier === 'chosen' ? 'first' : 'chosen';
  }
}
