import {
  type AbilityDefinition,
  boundsOf,
  type ConditionDefinition,
  type FilterDefinition,
  pincerAbility,
} from '../../cards/definition.js';
import { isCardsMoment, isPlayersMoment, type TriggerName } from '../vocabulary/triggers.js';
import { isBasicAbility } from '../compiler/basic.js';
import { type AbilityContext, type BearerType, contextOf } from '../compiler/context.js';
import { EffectWriter } from './effect-writer.js';
import { asksAnything, ExpressionWriter, type Setting } from './expression-writer.js';
import type { Name, Noun, Phrases } from './phrases.js';
import { isPicked, OTHER_PARTIES, type Referent, Referents } from './referents.js';
import { keywordName, translate } from './terms.js';

/** Writes one ability: its trigger and condition, and then its effects. */

/** Whatever has an ability. An `hq` can only be given one. */
export type Holder = BearerType | 'hq';

const WHO = '{who}';
const LINKED: Referent = { noun: 'unit', isPlural: false, qualifier: 'linked' };
const DAMAGE_MOMENTS = ['hit', 'combatHit', 'hurt', 'damage'];
/** Without `of`, these moments of HQs are heard too. */
const HQ_MOMENTS = ['attacked', 'hurt', 'targeted', 'deploymentTargeted'];

/** Quotation marks within a quotation become single ones. */
const asQuoted = (sentence: string): string =>
  sentence
    .replace(/[.。]$/, '')
    .replaceAll('“', '‘')
    .replaceAll('”', '’');

class AbilityWriter {
  private readonly phrases: Phrases;
  private readonly context: AbilityContext;
  private readonly isBasic: boolean;
  private readonly referents: Referents;
  private readonly expressions: ExpressionWriter;
  private readonly effects: EffectWriter;

  constructor(
    private readonly ability: AbilityDefinition,
    holder: Holder,
    private readonly setting: Setting,
    linked: Referent,
  ) {
    const { phrases, table } = setting;
    const type = holder === 'hq' ? 'holder' : holder;
    const context = contextOf(ability, type, table.vocabulary);
    const self: Name = holder === 'hq' ? 'thisHq' : context.bearer === 'unit' ? 'self' : 'thisCard';
    const referents = new Referents(phrases, context, ability.of, self, linked);
    this.phrases = phrases;
    this.context = context;
    this.isBasic = isBasicAbility(ability, type, table.vocabulary);
    this.expressions = new ExpressionWriter(setting, context, referents);
    if (DAMAGE_MOMENTS.includes(context.trigger.moment)) this.expressions.measure = 'damage';
    this.referents = referents;
    const frame = {
      context,
      isBasic: this.isBasic,
      goesOn: context.bearer === 'order' || ability.effects.length > 1,
      quote: (abilities: readonly AbilityDefinition[], noun: Noun, links?: Referent) =>
        quoteAbilities(abilities, noun, setting, links),
    };
    this.effects = new EffectWriter(setting, frame, referents, this.expressions);
  }

  write(): string {
    const { phrases, ability, referents } = this;
    const isAura = this.context.trigger.moment === 'always';
    const condition = this.narrowsActor() ? undefined : ability.condition;
    const trigger = this.trigger(condition === undefined ? ability.condition : undefined);
    if (this.leavesNoDoubt()) referents.focusOn(referents.find('self'));
    const provided = condition && this.expressions.provided(condition, isAura ? 'while' : 'if', true);
    const body = isAura ? this.effects.aura(ability) : this.effects.body(ability, provided !== undefined);
    return phrases.sentence(
      trigger,
      provided === undefined ? body : phrases.blocks.if({ condition: provided, body }),
    );
  }

  /** Whether the trigger names this unit and nothing else: "when this unit is repaired, promote it". */
  private leavesNoDoubt(): boolean {
    const { actor, trigger } = this.context;
    const isNamed =
      actor === 'self' &&
      trigger.plugin === undefined &&
      trigger.moment !== 'deploy' &&
      trigger.moment !== 'always';
    return isNamed && !this.isBasic && this.ability.when === undefined && !(trigger.moment in OTHER_PARTIES);
  }

  /** Such a condition reads best inside the trigger: "when an enemy tank attacks". */
  private narrowsActor(): boolean {
    const { condition } = this.ability;
    const { subject, trigger } = this.context;
    if (!this.isBasic || !condition?.subject || boundsOf(condition).atLeast === 0) return false;
    if (subject?.role !== 'actor' && subject?.role !== 'actorOrHq') return false;
    const namesActor =
      trigger.plugin === undefined || translate(trigger.plugin.text, this.setting.language).includes(WHO);
    return namesActor && asksAnything({ ...this.expressions.things(condition), side: 'any' });
  }

  private trigger(narrowing: FilterDefinition | undefined): string {
    const { phrases } = this;
    const { language, table } = this.setting;
    const { trigger: name = 'played', of, keyword, once, when, zone } = this.ability;
    const { trigger, actor } = this.context;
    const who = this.who(narrowing);
    const isAfterCombat = name === 'afterCombat' || name === 'afterAttack';
    const destroys = isAfterCombat && when?.destroyed === true;
    const whom = when && trigger.plugin === undefined ? this.whom(when, destroys) : undefined;
    const text =
      trigger.plugin === undefined
        ? phrases.triggers[name as TriggerName]({
            who,
            whom,
            destroys: destroys && whom !== undefined,
            side: actor === 'self' ? 'friendly' : actor,
            keyword: keyword === undefined ? '' : keywordName(keyword, language, table),
            isOwn: actor === 'self' && of === undefined,
          })
        : translate(trigger.plugin.text, language).replaceAll(WHO, () => who);
    // An aura in hand has no trigger, and "this card" says where it works.
    const remarks = [
      ...(zone === undefined || text === '' ? [] : [phrases.inHand]),
      ...(once === undefined ? [] : [phrases.once[once]]),
      ...(when === undefined || whom !== undefined ? [] : [this.expressions.provided(when, 'if', true)]),
    ];
    return remarks.length === 0 ? text : phrases.note(text, remarks);
  }

  private who(narrowing: FilterDefinition | undefined): string {
    const { expressions, phrases } = this;
    const { actor, trigger, bearer } = this.context;
    const { of } = this.ability;
    const any = (filter: FilterDefinition, given?: readonly Noun[]): string =>
      expressions.describe(expressions.things(filter, { given }), 'any').text;
    if (actor === 'self' || typeof of === 'string') return any({ is: typeof of === 'string' ? of : 'self' });
    if (isPlayersMoment(trigger)) return phrases[trigger.moment === 'order' ? 'orders' : 'turns'][actor];
    if (isCardsMoment(trigger)) {
      const usual = bearer === 'unit' && trigger.moment === 'play' ? { self: false } : {};
      return any({ ...(of ?? usual), side: undefined }, [
        trigger.moment === 'fire' ? 'countermeasure' : 'card',
      ]);
    }
    if (of !== undefined) return any({ ...of, side: (of.side ?? 'any') === 'any' ? actor : of.side });
    const filter = narrowing ?? { kind: HQ_MOMENTS.includes(trigger.moment) ? 'any' : 'unit' };
    return any({ ...filter, side: actor === 'any' ? filter.side : actor, self: false, subject: undefined });
  }

  /** The other party, if that is all that `when` asks about: "when this unit attacks an HQ". */
  private whom(when: ConditionDefinition, destroys: boolean): string | undefined {
    const { trigger, actor } = this.context;
    const { is, ...filter } = when;
    const given = destroys ? (['unit'] as const) : OTHER_PARTIES[trigger.moment]?.[1];
    const isOnOther = is === 'other' || (is === 'subject' && actor === 'self');
    const isPlain = ['zone', 'happened', 'atLeast', 'atMost'].every((field) => when[field] === undefined);
    if (given === undefined || !isOnOther || !isPlain || Object.keys(filter).length === 0) return undefined;
    // The trigger's verb says it.
    if (destroys) delete filter.destroyed;
    if (trigger.moment === 'discard') {
      // The other party is an HQ, which stands for the player whose effect it was.
      const isPlayer =
        (filter.side === 'friendly' || filter.side === 'enemy') && Object.keys(filter).length === 1;
      return is === 'other' && isPlayer
        ? this.phrases.playerName({ side: filter.side as 'friendly' | 'enemy' })
        : undefined;
    }
    if (trigger.moment === 'order' && actor !== 'self' && actor !== 'any') {
      if ((filter.side ?? actor) !== actor) return undefined;
      filter.side = actor;
    }
    return this.expressions.describe(this.expressions.things(filter, { given }), 'any').text;
  }
}

function quoteAbilities(
  abilities: readonly AbilityDefinition[],
  holder: Noun,
  setting: Setting,
  links?: Referent,
): string {
  const linked: Referent =
    links === undefined
      ? LINKED
      : { noun: links.noun, isPlural: links.isPlural, qualifier: isPicked(links) ? 'chosen' : 'linked' };
  const sentences = abilities.map((ability) =>
    new AbilityWriter(ability, holder === 'hq' ? 'hq' : 'holder', setting, linked).write(),
  );
  return setting.phrases.quote(asQuoted(setting.phrases.card([], sentences)));
}

/** The abilities that it shares with a partner, if it is the one that the field `pincer` stands for. */
function pincerIn(ability: AbilityDefinition): readonly AbilityDefinition[] | undefined {
  const shared = ability.effects[0]?.abilities as AbilityDefinition[] | undefined;
  return shared && JSON.stringify(ability) === JSON.stringify(pincerAbility(shared)) ? shared : undefined;
}

export function writeAbility(ability: AbilityDefinition, holder: Holder, setting: Setting): string {
  const shared = pincerIn(ability);
  if (shared !== undefined) return setting.phrases.pincer(quoteAbilities(shared, 'unit', setting));
  return new AbilityWriter(ability, holder, setting, LINKED).write();
}
