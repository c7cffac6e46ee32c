import { lowest, nthLowest, only, sizeOf, withoutLowest } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import type { UnitSet } from './cells.js';
import type { Thing } from './extension.js';
import { nextCardIn, type Register, unitsInRegister } from './registers.js';
import type { KardsState } from './state.js';
import { isOnBattlefield, NOTHING } from './things.js';

/** What selectors, amounts, conditions and effects are compiled to, and what they are given. */

export const NO_GRANT = -1;

/** The ability that is being worked out, and the parties to it. Each use has one object, so that nothing allocates. */
export class Context {
  /** The build inlines these methods, so no other class may pass for this one. */
  declare protected readonly nominal: never;
  state!: KardsState;
  owner: Player = 0;
  source: Thing = NOTHING;
  subject: Thing = NOTHING;
  other: Thing = NOTHING;
  /** The thing that an effect is acting on. */
  each: Thing = NOTHING;
  /** The number that goes with the trigger's moment. */
  amount: number = 0;
  grant: number = NO_GRANT;

  /** For an ability of `source` that has no trigger yet. */
  bind(state: KardsState, owner: Player, source: Thing): this {
    this.state = state;
    this.owner = owner;
    this.source = source;
    this.subject = this.other = this.each = NOTHING;
    this.amount = 0;
    this.grant = NO_GRANT;
    return this;
  }
}

export type ThingTest<Argument> = (context: Context, thing: Thing, argument: Argument) => boolean;

/** What a selector found. Each selector reuses its own, so read it before anything else can run. */
export class Found {
  declare protected readonly nominal: never;
  units: UnitSet = 0;
  /** The first `cardCount` are things off the battlefield, in the order of their zone. */
  readonly cards: Thing[] = [];
  cardCount: number = 0;

  get size(): number {
    return sizeOf(this.units) + this.cardCount;
  }

  /** Units come first. */
  at(rank: number): Thing {
    const units = sizeOf(this.units);
    return rank < units ? nthLowest(this.units, rank) : this.cards[rank - units];
  }

  get first(): Thing {
    return this.units !== 0 ? lowest(this.units) : this.cardCount > 0 ? this.cards[0] : NOTHING;
  }

  reset(units: UnitSet): this {
    this.units = units;
    this.cardCount = 0;
    return this;
  }

  add(thing: Thing): this {
    if (!isOnBattlefield(thing)) this.cards[this.cardCount++] = thing;
    else if (thing !== NOTHING) this.units |= only(thing);
    return this;
  }

  copy(other: Found): this {
    const { cards, cardCount } = other;
    this.units = other.units;
    this.cardCount = cardCount;
    for (let at = 0; at < cardCount; at++) this.cards[at] = cards[at];
    return this;
  }

  readRegister(state: KardsState, register: Register): this {
    this.reset(unitsInRegister(state, register));
    for (
      let card = nextCardIn(state, register, NOTHING);
      card !== NOTHING;
      card = nextCardIn(state, register, card)
    ) {
      this.add(card);
    }
    return this;
  }

  /** Keeps the cards that pass a test, and leaves the units alone. */
  keepCards<Argument>(context: Context, test: ThingTest<Argument>, argument: Argument): void {
    let kept = 0;
    for (let at = 0; at < this.cardCount; at++) {
      if (test(context, this.cards[at], argument)) this.cards[kept++] = this.cards[at];
    }
    this.cardCount = kept;
  }

  keep<Argument>(context: Context, test: ThingTest<Argument>, argument: Argument): void {
    for (let rest = this.units; rest !== 0; rest = withoutLowest(rest)) {
      if (!test(context, lowest(rest), argument)) this.units &= ~only(lowest(rest));
    }
    this.keepCards(context, test, argument);
  }

  /** `part` must have been narrowed from this, so that its cards are in the same order. */
  subtract(part: Found): void {
    this.units &= ~part.units;
    let kept = 0;
    for (let at = 0, next = 0; at < this.cardCount; at++) {
      if (next < part.cardCount && part.cards[next] === this.cards[at]) next++;
      else this.cards[kept++] = this.cards[at];
    }
    this.cardCount = kept;
  }
}

export type Selection = (context: Context) => Found;
/** The part of `things` that meets a filter. */
export type Filter = (context: Context, things: Found) => Found;
export type Predicate = (context: Context) => boolean;
export type Amount = (context: Context) => number;

const single = new Found();

export const passes = (filter: Filter, context: Context, thing: Thing): boolean =>
  filter(context, single.reset(0).add(thing)).size > 0;
