import type {
  AbilityDefinition,
  AmountDefinition,
  BlockDefinition,
  ConditionDefinition,
  EffectDefinition,
  Reference,
  SelectorDefinition,
} from '../../cards/definition.js';
import type { Duration } from '../../rules/grants.js';
import type { Arguments } from '../vocabulary/plugin.js';
import type { ReadEffect } from '../vocabulary/vocabulary.js';
import { isLasting, reachOf } from '../vocabulary/word.js';
import type { AbilityContext } from '../compiler/context.js';
import { type ExpressionWriter, type Setting } from './expression-writer.js';
import { figure } from './shared.js';
import type {
  Amount,
  BlockName,
  EffectArguments,
  Qualifier,
  Joint,
  LastingName,
  LaterTime,
  NounPhrase,
  Noun,
  Phrases,
  Player,
  Predicate,
} from './phrases.js';
import { isPicked, type Referent, type Referents } from './referents.js';
import { translate } from './terms.js';
import { factorsOf, mentions, variationOf } from './variation.js';

/** Writes effects and blocks, so that it is always plain how far each block reaches. */

interface Clause {
  readonly text: string;
  /** Whatever came after an open clause, in the same sentence, would seem to be part of it. */
  readonly isOpen?: boolean;
  /** It is no command, or only makes a choice, so it reads best as a sentence. */
  readonly standsAlone?: boolean;
  readonly isLater?: boolean;
  readonly picksAfresh?: boolean;
}

/** What the writer needs from the ability that the effects belong to. */
export interface Frame {
  readonly context: AbilityContext;
  /** A basic ability has one target, so "it" always means that. */
  readonly isBasic: boolean;
  /** Whether it matters that the ability goes on when an effect's own choice has no answer. */
  readonly goesOn: boolean;
  /** Given abilities, in quotes. */
  quote(abilities: readonly AbilityDefinition[], holder: Noun, linked?: Referent): string;
}

/** What `previous` is called after each effect that makes something. */
const MADE: Readonly<Record<string, readonly [Qualifier, Noun] | undefined>> = {
  draw: ['drawn', 'card'],
  discard: ['discarded', 'card'],
  addUnit: ['added', 'unit'],
};

const UNSPOKEN: NounPhrase = { text: '', form: 'name', isPlural: false };

/** What the filter `against` is given to test. */
const opponentsIn = ({ name, args }: ReadEffect): readonly Noun[] =>
  args.action === 'beAttacked'
    ? ['unit']
    : name === 'forbid' || name === 'changeDamageDealt'
      ? ['unit', 'hq']
      : ['source'];

/** The fields of a filter that mean the same to whichever unit has it. */
const ABSOLUTE_FIELDS = [
  'kind',
  'types',
  'keyword',
  'nations',
  'tags',
  'rarities',
  'cards',
  'line',
  'damaged',
  'pinned',
];

/** A lasting effect's amounts and filters are read from its holder's side, which a quotation makes plain. */
const dependsOnHolder = ({ name, args: { against = {}, ...rest } }: ReadEffect): boolean =>
  name === 'redirectDamage' ||
  Object.values(rest).some((value) => typeof value === 'object') ||
  Object.keys(against as object).some((field) => !ABSOLUTE_FIELDS.includes(field));

export class EffectWriter {
  private readonly phrases: Phrases;
  private hasTarget: boolean = false;

  constructor(
    private readonly setting: Setting,
    private readonly frame: Frame,
    private readonly referents: Referents,
    private readonly expressions: ExpressionWriter,
  ) {
    this.phrases = setting.phrases;
  }

  /** An ability's effects. Unless they are `nested` in a condition, each block may have a sentence of its own. */
  body(ability: AbilityDefinition, isNested: boolean): string {
    const { target, effects, condition } = ability;
    const referent = target && this.expressions.target(target, { established: condition });
    return this.joined(
      this.sharing(referent, ability, () => this.clauses(effects)),
      isNested,
    ).text;
  }

  aura({ target, effects }: AbilityDefinition): string {
    const { referents, expressions, phrases } = this;
    referents.each = referents.target = expressions.target(target ?? {}, { isAura: true });
    const reads = effects.map((effect) => this.read(effect));
    return expressions.explained(() => {
      const targets = referents.address(referents.target);
      const write = (all: readonly ReadEffect[]): string =>
        phrases.aura(
          targets,
          all.flatMap((read) => this.predicates(read, targets)),
        );
      return reads.length === 1 ? this.plainly(reads[0], (read) => write([read])) : write(reads);
    });
  }

  private read(effect: EffectDefinition): ReadEffect {
    return this.setting.table.vocabulary.readEffect(effect);
  }

  private joined(clauses: readonly Clause[], isNested: boolean): Clause {
    const jointBefore = (clause: Clause, before: Clause): Joint => {
      if (!isNested && before.isOpen)
        return before.isLater ? 'afterLater' : clause.isOpen ? 'sentence' : 'afterBlock';
      return !isNested && (clause.isOpen || clause.standsAlone || before.standsAlone)
        ? 'sentence'
        : clause.picksAfresh
          ? 'afresh'
          : 'then';
    };
    const parts = clauses.map((clause, index) => {
      const text = isNested && index < clauses.length - 1 ? this.closed(clause) : clause.text;
      return index === 0 ? text : this.phrases.joints[jointBefore(clause, clauses[index - 1])](text);
    });
    return { text: parts.join(''), isOpen: clauses.at(-1)!.isOpen };
  }

  private closed({ text, isOpen }: Clause): string {
    return isOpen ? this.phrases.bracket(text) : text;
  }

  private nested(effects: readonly EffectDefinition[]): Clause {
    return this.joined(this.clauses(effects), true);
  }

  /** Writes what shares a target, after "choose a unit" if its first mention could not show when it is picked. */
  private sharing(referent: Referent | undefined, block: BlockDefinition, write: () => Clause[]): Clause[] {
    if (referent === undefined) return write();
    const { referents, hasTarget } = this;
    const outer = referents.target;
    const choosing =
      referents.isNew(referent) && referent.name === undefined && !this.canWait(block)
        ? [
            {
              text: this.expressions.explained(() => this.phrases.choose(referents.address(referent).text)),
              standsAlone: true,
            },
          ]
        : [];
    referents.target = referent;
    this.hasTarget = true;
    const clauses = write();
    referents.target = outer;
    this.hasTarget = hasTarget;
    return [...choosing, ...clauses];
  }

  private canWait({ target, effects }: BlockDefinition): boolean {
    const first = this.read(effects[0]);
    const actsAtOnce =
      first.target === undefined && (reachOf(first.word).length > 0 || first.name === 'forEach');
    const { pick = 'all' } = this.setting.table.vocabulary.readSelector(target!).fields;
    const isSpokenOfIndirectly = /:"(target|linked|repeat|later)"/.test(JSON.stringify(effects));
    return this.frame.isBasic || actsAtOnce || (pick === 'all' && !isSpokenOfIndirectly);
  }

  private clauses(effects: readonly EffectDefinition[]): Clause[] {
    return effects.flatMap((effect) => {
      const read = this.read(effect);
      const own = read.target && this.expressions.target(read.target, { isOptional: this.frame.goesOn });
      if (read.word.on === 'block') {
        return this.sharing(own, { target: read.target, effects: [{ ...effect, target: undefined }] }, () => [
          this.block(read),
        ]);
      }
      const picksAfresh = own !== undefined && own.name === undefined && this.referents.isNew(own);
      return {
        text: this.expressions.explained(() => this.effect(read, effect, own ?? this.referents.target)),
        standsAlone: isLasting(read.word) && read.word.apply === undefined,
        picksAfresh,
      };
    });
  }

  // Effects

  private effect(read: ReadEffect, definition: EffectDefinition, referent: Referent): string {
    const { referents, phrases } = this;
    const { name, word, args } = read;
    const isOnThings = reachOf(word).length > 0;
    // Whoever fights or deals the damage is named before the target.
    const doer =
      word.plugin === undefined
        ? ((args.dealer ?? (name === 'fight' ? (args.with ?? 'self') : undefined)) as Reference | undefined)
        : undefined;
    referents.each = referent;
    const by = doer && referents.mention(referents.find(doer));
    const target = isOnThings ? referents.address(referent) : undefined;
    const original =
      word.plugin === undefined && args.copyOf !== undefined
        ? this.expressions.target(args.copyOf as SelectorDefinition, { isMade: (args.count ?? 1) === 1 })
        : undefined;
    const copyOf = original && referents.aside(() => referents.mention(original));
    if (!isOnThings && original !== undefined) referents.each = original;

    let text: string;
    if (word.plugin !== undefined) text = this.pluginEffect(read, target);
    else if (name in phrases.effects) {
      const phrase = phrases.effects[name as keyof Phrases['effects']];
      text = this.plainly(read, (scaled) =>
        phrase({ ...this.arguments(scaled, target, referent), copyOf, by } as never),
      );
    } else text = this.lastingEffect(read, definition, target!, referent);

    if (word.makes) this.noteMade(read, original ?? (isOnThings ? referent : undefined));
    else if (isOnThings) referents.setPrevious(referent);
    return text;
  }

  private noteMade({ name, args, player }: ReadEffect, originals: Referent | undefined): void {
    const [qualifier, noun] = MADE[name] ?? ['added', 'card'];
    const made = {
      noun,
      qualifier,
      isPlural: (args.count ?? 1) !== 1 || player === 'both' || originals?.isPlural === true,
    };
    this.referents.setPrevious(made);
    if (!this.frame.isBasic) this.referents.focusOn(this.hasTarget ? null : made);
  }

  /** Writes an effect with plain numbers, if "for each" or "if" can say how they vary. */
  private plainly(read: ReadEffect, write: (read: ReadEffect) => string): string {
    const { phrases, expressions } = this;
    const variation = variationOf(read);
    if (variation === null) return write(read);
    const text = write({ ...read, args: { ...read.args, ...variation.numbers } });
    if ('per' in variation) return phrases.perEach(text, expressions.each(variation.per));
    const condition = this.referents.aside(() => expressions.provided(variation.condition, 'if', false));
    return variation.instead === undefined
      ? phrases.onlyIf(text, condition)
      : phrases.note(text, [phrases.instead(variation.instead, condition)]);
  }

  private arguments(read: ReadEffect, target: NounPhrase | undefined, holder: Referent): EffectArguments {
    const { referents, expressions, frame } = this;
    const { name, word, args } = read;
    const values = Object.entries(word.parameters ?? {}).map(([field, parameter]) => {
      const value = args[field] ?? (name === 'redirectDamage' && field === 'to' ? 'self' : undefined);
      if (value === undefined) return [field, value];
      if (parameter.type === 'integer')
        return [field, expressions.amount(value as AmountDefinition, parameter.min < 0)];
      if (parameter.type === 'ability')
        return [field, frame.quote([value as AbilityDefinition], holder.noun, referents.target)];
      if (parameter.type === 'abilities') return [field, frame.quote(value as AbilityDefinition[], 'unit')];
      return [field, expressions.argument(parameter, value, opponentsIn(read))];
    });
    const isLinked =
      name === 'grantAbility' && mentions(args.ability, 'linked') && !isPicked(referents.target);
    return {
      ...Object.fromEntries(values),
      target,
      player: this.player(read),
      answered: this.answered(),
      links: isLinked ? referents.mention(referents.target) : undefined,
    };
  }

  private player({ player, args, word }: ReadEffect): Player {
    const named =
      player ?? (word.plugin === undefined ? (args.player as 'enemy' | undefined) : undefined) ?? 'friendly';
    if (named === 'friendly' || named === 'enemy' || named === 'both') return { side: named };
    const referent = this.referents.find(named);
    return referent.player?.side === 'friendly' || referent.player?.side === 'enemy'
      ? referent.player
      : { side: 'owner', of: this.referents.mention(referent) };
  }

  private answered(): string {
    const { moment } = this.frame.context.trigger;
    const { attack, order, move, deployment } = this.phrases.answered;
    return moment === 'order' || moment === 'targeted'
      ? order
      : moment === 'move'
        ? move
        : moment === 'deploy' || moment === 'deploymentTargeted'
          ? deployment
          : attack;
  }

  /** A plug-in's text is given a letter in place of each amount that is worked out in play. */
  private pluginEffect(read: ReadEffect, target: NounPhrase | undefined): string {
    const { phrases, expressions } = this;
    const { word, args } = read;
    const values = Object.entries(args).map(([field, value]) => {
      if (word.parameters![field].type !== 'integer' || typeof value !== 'object') return [field, value];
      return [field, figure(expressions.amount(value as AmountDefinition))];
    });
    const player = this.player(read);
    const isEnemy = player.side === 'enemy';
    const object =
      target?.text ??
      (word.on === 'action' ? this.answered() : phrases.playerName({ side: isEnemy ? 'enemy' : 'friendly' }));
    const text = translate(word.plugin!.text, this.setting.language)(
      Object.fromEntries(values) as Arguments,
      expressions.wording(object, isEnemy),
    );
    return isEnemy || player.side === 'friendly' ? text : phrases.asPlayer(player, text);
  }

  /** "it cannot attack this turn", or where that would be unclear, "give a unit “Cannot attack” this turn". */
  private lastingEffect(
    read: ReadEffect,
    definition: EffectDefinition,
    target: NounPhrase,
    holder: Referent,
  ): string {
    const { phrases } = this;
    const duration = read.args.duration as Duration;
    const give = (ability: string): string =>
      phrases.effects.grantAbility({ target, duration, ability } as EffectArguments);
    if (dependsOnHolder(read)) {
      const effects = [{ ...definition, target: undefined, duration: undefined }];
      return give(this.frame.quote([{ trigger: 'static', target: 'self', effects }], holder.noun));
    }
    if (target.form !== 'description') return phrases.aura(target, this.predicates(read, target), duration);
    const rule = phrases.aura(UNSPOKEN, this.predicates(read, UNSPOKEN));
    return give(phrases.quote(phrases.sentence('', rule).slice(0, -1)));
  }

  private predicates(read: ReadEffect, target: NounPhrase): Predicate[] {
    const { referents, expressions } = this;
    const { subject, other } = referents;
    const { measure } = expressions;
    if (read.word.changeDamage !== undefined) {
      referents.subject = read.name === 'changeDamageDealt' ? 'receiver' : 'damageSource';
      referents.other = 'damageSource';
      expressions.measure = 'damage';
    }
    const args = this.arguments(read, target, referents.each);
    Object.assign(referents, { subject, other });
    expressions.measure = measure;
    return this.phrases.lasting[read.name as LastingName](args as never);
  }

  // Blocks

  private block({ name, args }: ReadEffect): Clause {
    const { referents, expressions } = this;
    const { blocks } = this.phrases;
    const body = (): string =>
      referents.branches([() => this.nested(args.effects as EffectDefinition[])])[0].text;
    const open = (write: () => string): Clause => ({
      text: expressions.explained(write),
      isOpen: true,
      isLater: name === 'later',
    });
    switch (name as BlockName) {
      case 'if':
        return open(() => this.branching(args));
      case 'forEach':
        return open(() => this.looping(args.effects as EffectDefinition[]));
      case 'chooseOne':
        return open(() => {
          const options = referents.branches(
            (args.options as BlockDefinition[]).map((option) => () => this.option(option)),
          );
          return blocks.chooseOne({ options, isRandom: args.pick === 'random' });
        });
      case 'repeat':
        return open(() => this.repeating(args));
      case 'later':
        return open(() =>
          blocks.later({
            at: args.at as LaterTime,
            skip: expressions.amount(args.skip as AmountDefinition),
            body: body(),
          }),
        );
    }
  }

  private repeating(args: ReadEffect['args']): string {
    const repetitions = this.repetitions(args.times as AmountDefinition);
    const write = (): string => {
      const body = this.nested(args.effects as EffectDefinition[]);
      const goesOn =
        args.while === undefined
          ? undefined
          : this.expressions.provided(args.while as ConditionDefinition, 'if', false);
      return this.phrases.blocks.repeat({
        ...repetitions,
        body: goesOn === undefined ? body.text : this.closed(body),
        goesOn,
      });
    };
    return this.referents.branches([write])[0];
  }

  private repetitions(times: AmountDefinition): { times: Amount; each?: string } {
    if (typeof times === 'number') return { times };
    const [factor, rest] = factorsOf(times);
    if (factor < 0 || rest.count === undefined) return { times: this.expressions.amount(times) };
    return {
      times: factor,
      each: this.expressions.each(rest.count as SelectorDefinition),
    };
  }

  private branching(args: ReadEffect['args']): string {
    const condition = this.expressions.provided(
      args.condition as ConditionDefinition,
      'if',
      args.else === undefined,
    );
    const parts = [args.then, args.else].filter((part) => part !== undefined) as EffectDefinition[][];
    const [then, otherwise] = this.referents.branches(parts.map((part) => () => this.nested(part)));
    return this.phrases.blocks.if({
      condition,
      body: otherwise === undefined ? then.text : this.closed(then),
      otherwise: otherwise?.text,
    });
  }

  private looping(effects: readonly EffectDefinition[]): string {
    const { referents, phrases } = this;
    const all = referents.target;
    const each =
      (referents.isNew(all) && all.describeEach?.()) || phrases.eachOf(referents.mention(all).text);
    referents.focusOn(all);
    referents.target = { noun: all.noun, isPlural: false };
    const [body] = referents.branches([() => (referents.focusOn(referents.target), this.nested(effects))]);
    referents.target = all;
    return phrases.blocks.forEach({ each, body: body.text });
  }

  private option(option: BlockDefinition): string {
    const referent = option.target && this.expressions.target(option.target);
    return this.closed(
      this.joined(
        this.sharing(referent, option, () => this.clauses(option.effects)),
        true,
      ),
    );
  }
}
