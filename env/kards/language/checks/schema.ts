import * as z from 'zod/mini';
import { suggest } from '../../../core/checks.js';
import { ALL_NATIONS, RARITIES, REFERENCES, UNIT_TYPES } from '../../cards/definition.js';
import { MAX_ABILITIES, MAX_EFFECTS, MAX_NAME_LENGTH, MAX_STAT, MAX_TAGS } from '../../cards/limits.js';
import { MAX_AMOUNT } from '../../state/limits.js';
import { BOUND_PARAMETERS } from '../vocabulary/amounts.js';
import { PLAYERS_NAMED } from '../vocabulary/effects.js';
import type { Parameter } from '../vocabulary/plugin.js';
import { PICK_PARAMETERS, SIDES_NAMED, SOURCE_FIELDS } from '../vocabulary/selectors.js';
import { takesTarget, type Vocabulary } from '../vocabulary/vocabulary.js';
import {
  type ExpressionWord,
  isRequired,
  type WordParameter,
  type WordParameters,
} from '../vocabulary/word.js';
import {
  type Advice,
  dispatching,
  type Either,
  expecting,
  type Fields,
  isObject,
  label,
  list,
  object,
  oneOf,
  type Shape,
  text,
  whole,
  word,
  yesOrNo,
} from './shapes.js';

/** The form of a card, in the words of one vocabulary. `ability.ts` has what a form cannot say. */

export interface CardSchemas {
  readonly card: Shape;
  readonly abilities: Shape;
}

const TACTIC_TYPES = ['order', 'countermeasure'];
const MAX_LISTED = 32;
/** The fields whose mistakes name their kind of word, as in "Unknown unit type". */
const WORD_KINDS: Record<string, string> = { types: 'unit type', nations: 'nation', rarities: 'rarity' };

/** A card's text shows these as it shows keywords. */
const FIELDS_AS_KEYWORDS: Advice = new Map([
  ...['intel', 'intel1', 'intel2', 'intel3'].map(
    (name) => [name, 'Intel is a field of the card, as in intel: 2.'] as const,
  ),
  ['pincer', 'Pincer is a field of the card, which holds a list of abilities.'],
  ['exile', 'Exile is a field of the card, as in exile: poland.'],
]);
const LONE_EFFECT: Advice = new Map([
  ['effect', 'An effect goes in the list effects, as in effects: [{ effect: draw }].'],
]);
const NEEDLESS_PICK: Advice = new Map([['pick', 'Only a target or a copyOf can pick. Remove it.']]);

const ID = new RegExp(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,${MAX_NAME_LENGTH - 1}}$`);

/** Editors show the description, and the id names the definition in the JSON Schema. */
const about = (shape: Shape, description: string, id?: string): Shape =>
  shape.check(z.meta(id === undefined ? { description } : { description, id }));

const cardId = (): Shape =>
  text().check(
    z.regex(ID, expecting(`an id of 1 to ${MAX_NAME_LENGTH} letters, digits and dashes, such as "my-tank"`)),
    // Views count cards by id in plain objects, and call an HQ "hq".
    z.refine((id) => id.toLowerCase() !== 'hq' && !(id in {}), 'This id is reserved. Choose another.'),
  );

const stat = (least: number = 0): Shape => whole(least, MAX_STAT);

function range(ends: Fields): Shape {
  return object({}, ends).check(
    z.refine((given) => Object.values(given).some((end) => end !== undefined), 'Give min, max or both.'),
    z.refine(({ min, max }) => !(Number(min) > Number(max)), 'min is above max. Swap them.'),
  );
}

const tag = (): Shape =>
  text().check(
    z.regex(
      /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,31}$/u,
      expecting('one word of up to 32 letters, such as "naval"'),
    ),
  );

export function argumentShape(parameter: Parameter, keyword: Shape, what: string = 'value'): Shape {
  switch (parameter.type) {
    case 'integer':
      return whole(parameter.min, parameter.max);
    case 'option':
      return word(what, parameter.options);
    case 'boolean':
      return yesOrNo();
    case 'range':
      return range({ min: stat(), max: stat() });
    case 'keyword':
      return keyword;
    case 'card':
    case 'unitCard':
      return about(text(), "A card's id.");
  }
}

/** The shapes that hold each other. Each is built when first needed. */
class Shapes {
  readonly keyword: Shape;
  readonly reference: Shape = about(
    word('reference', REFERENCES),
    'Names a unit, an HQ or a card.',
    'reference',
  );
  readonly expression: Shape = this.named('amount', 'A number that is worked out in the game.', () =>
    this.expressionShape(),
  );
  readonly selector: Shape = this.named('selector', 'Whatever meets every field.', () =>
    this.selectorShape({}),
  );
  readonly target: Shape = this.named('target', 'What the effects act on.', () =>
    this.selectorShape(this.fields(PICK_PARAMETERS, true)),
  );
  readonly filter: Shape = this.named('filter', 'Tests one thing.', () =>
    this.orReference(object({}, this.selectorFields(SOURCE_FIELDS))),
  );
  readonly condition: Shape = this.named('condition', 'It holds if enough things match.', () =>
    this.conditionShape(),
  );
  readonly effects: Shape = this.named('effects', 'What happens, in order.', () =>
    list(this.effectShape(), 1, MAX_EFFECTS),
  );
  readonly ability: Shape = this.named('ability', 'A trigger, a target and effects.', () =>
    this.abilityShape(),
  );

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly either: Either,
  ) {
    this.keyword = about(
      word('keyword', vocabulary.keywordNames, FIELDS_AS_KEYWORDS),
      'A keyword.',
      'keyword',
    );
  }

  private named(id: string, description: string, build: () => Shape): Shape {
    let shape: Shape | undefined;
    return about(
      z.lazy(() => (shape ??= build())),
      description,
      id,
    );
  }

  private amount(least: number, most: number): Shape {
    return this.either([whole(least, most), this.expression], (value) => +isObject(value));
  }

  private orReference(shape: Shape): Shape {
    return this.either([shape, this.reference], (value) => +(typeof value === 'string'));
  }

  /** `takesAmounts` lets a whole number be an amount. */
  private parameter(name: string, parameter: WordParameter, takesAmounts: boolean): Shape {
    const what = WORD_KINDS[name] ?? name;
    const amount = (): Shape => this.amount(-MAX_AMOUNT, MAX_AMOUNT);
    switch (parameter.type) {
      case 'integer':
        return takesAmounts && name !== 'among'
          ? this.amount(parameter.min, parameter.max)
          : whole(parameter.min, parameter.max);
      case 'options': {
        const many = list(word(what, parameter.options), 1, parameter.options.length);
        return name === 'zone'
          ? this.either([many, word(what, parameter.options)], (value) => +!Array.isArray(value))
          : many;
      }
      case 'tags':
        return list(tag(), 1, MAX_TAGS);
      case 'cardIds':
        return list(about(text(), "A card's id."), 1, MAX_LISTED);
      case 'amount':
        return amount();
      case 'pair':
        return list(amount(), 2, 2);
      case 'bounds':
        return range(
          Object.fromEntries(Object.keys(BOUND_PARAMETERS).map((end) => [end, this.amount(0, MAX_STAT)])),
        );
      case 'filters':
        return list(this.filter, 2, MAX_EFFECTS);
      case 'conditions':
        return list(this.condition, 2, MAX_EFFECTS);
      case 'abilities':
        return list(this.ability, 1, MAX_ABILITIES);
      case 'branches':
        return list(object({ effects: this.effects }, { target: this.target }, LONE_EFFECT), 2, MAX_EFFECTS);
      case 'reference':
      case 'selector':
      case 'target':
      case 'filter':
      case 'condition':
      case 'ability':
      case 'effects':
        return this[parameter.type];
      default:
        return argumentShape(
          parameter,
          this.keyword,
          what === 'trigger' || what === 'keyword' ? 'value' : what,
        );
    }
  }

  private fields(parameters: WordParameters, takesAmounts: boolean): Fields {
    return Object.fromEntries(
      Object.entries(parameters).map(([name, parameter]) => {
        const shape = this.parameter(name, parameter, takesAmounts);
        return [
          name,
          parameter.about === undefined
            ? shape
            : about(
                z.lazy(() => shape),
                parameter.about,
              ),
        ];
      }),
    );
  }

  private object(parameters: WordParameters = {}, first: Fields = {}, last: Fields = {}): z.ZodMiniObject {
    const fields = Object.entries(this.fields(parameters, true));
    const those = (areRequired: boolean): Fields =>
      Object.fromEntries(fields.filter(([name]) => isRequired(parameters[name]) === areRequired));
    return object({ ...first, ...those(true) }, { ...those(false), ...last });
  }

  /** One of several objects, each named by a field that only it has. `other` is for the rest. */
  private keyed(words: ReadonlyMap<string, ExpressionWord<unknown>>, other: Shape): Shape {
    const names = [...words.keys()];
    const shapes = [...words.values()].map(({ parameters }) => this.object(parameters));
    return this.either(
      [other, ...shapes],
      (value) => 1 + names.findIndex((name) => isObject(value) && value[name] !== undefined),
    );
  }

  private expressionShape(): Shape {
    const names = [...this.vocabulary.amounts.keys()];
    const unknown = z.never({
      error: ({ input }) =>
        `An amount has one of the fields ${names.join(', ')}. ${suggest(Object.keys(Object(input))[0] ?? '', names)}`,
    });
    return this.keyed(this.vocabulary.amounts, unknown);
  }

  private selectorFields(leftOut: readonly string[] = []): Fields {
    const words = [...this.vocabulary.selectors].filter(
      ([name, { plugin }]) => plugin !== undefined || !leftOut.includes(name),
    );
    return this.fields(Object.fromEntries(words.map(([name, { parameter }]) => [name, parameter])), false);
  }

  private selectorShape(picking: Fields): Shape {
    const fields = this.selectorFields();
    return this.orReference(object({}, { ...fields, ...picking, ...fields }, NEEDLESS_PICK));
  }

  private conditionShape(): Shape {
    const bounds = { atLeast: stat(), atMost: stat() };
    return this.keyed(
      this.vocabulary.conditions,
      object({}, { ...this.selectorFields(), ...bounds }, NEEDLESS_PICK),
    );
  }

  private effectShape(): Shape {
    const { effects } = this.vocabulary;
    const player = about(word('player', PLAYERS_NAMED), 'Who gets it: friendly unless given.');
    const shapes = [...effects].map(([name, effect]) =>
      this.object(
        effect.parameters,
        { effect: z.literal(name) },
        effect.on === 'player' ? { player } : takesTarget(effect) ? { target: this.target } : {},
      ),
    );
    return oneOf('effect', [...effects.keys()], shapes);
  }

  private abilityShape(): Shape {
    return object(
      { effects: this.effects },
      {
        trigger: about(
          word('trigger', [...this.vocabulary.triggers.keys()]),
          "When it happens. An order's abilities have none.",
        ),
        by: about(word('side', SIDES_NAMED), 'Whose cards set off a trigger that watches other cards.'),
        of: this.filter,
        keyword: this.keyword,
        when: this.condition,
        once: about(word('period', ['turn', 'game']), 'It happens at most once in that time.'),
        zone: about(word('zone', ['hand']), 'It works while the card is in hand.'),
        condition: this.condition,
        target: this.target,
      },
      LONE_EFFECT,
    );
  }
}

/** Stored games hash their cards, whose fields come out in the order given here. So existing fields keep their order. */
export function buildSchemas(vocabulary: Vocabulary, either: Either): CardSchemas {
  const { keyword, ability } = new Shapes(vocabulary, either);
  const abilities = list(ability, 0, MAX_ABILITIES);
  const common = (types: readonly string[]): Fields => ({
    id: about(cardId(), "Unique. A starter card's id replaces that card."),
    name: label(),
    nation: word('nation', ALL_NATIONS),
    type: z.enum(types),
    cost: about(stat(), 'Kredits to play it.'),
  });
  const extras = {
    chineseName: label(),
    rarity: about(word('rarity', RARITIES), 'A deck may hold 4, 3, 2 or 1 of it: standard unless given.'),
    tags: about(list(tag(), 0, MAX_TAGS), 'Words of your own, which selectors can ask for.'),
    token: about(yesOrNo(), 'Only effects make it, so it is in no deck.'),
    importId: about(
      text().check(z.regex(/^[A-Za-z0-9]{2}$/, expecting('two letters or digits'))),
      'Its id in deck codes.',
    ),
    exile: about(word('nation', ALL_NATIONS), 'A deck may count it as a card of this nation.'),
    intel: about(whole(1, 3), "How many cards of the enemy's hand become known as it is played."),
    keywords: list(keyword, 0, vocabulary.keywordNames.length),
  };
  const stats = {
    activationCost: about(stat(), 'Kredits for each move and each attack.'),
    attack: stat(),
    defense: stat(1),
  };
  const unitExtras = {
    alsoType: about(word('unit type', UNIT_TYPES), 'A second type, which selectors see.'),
    promotesTo: about(text(), 'The id of the card that promote turns it into.'),
    pincer: about(
      list(ability, 1, MAX_ABILITIES),
      'What it and a partner both have, while both are on the battlefield.',
    ),
  };
  const keywordsAsFields: Advice = new Map([
    ...vocabulary.keywordNames.map(
      (name) => [name, `It is a keyword, so write keywords: [${name}].`] as const,
    ),
    ['veteran', 'Write keywords: [veteran] for a veteran, or promotesTo for a unit that becomes one.'],
  ]);
  const unit = object(
    { ...common(UNIT_TYPES), ...stats },
    { ...extras, ...unitExtras, abilities },
    keywordsAsFields,
  );
  const tactic = object(common(TACTIC_TYPES), { ...extras, abilities }, keywordsAsFields);
  const card = oneOf('type', [...UNIT_TYPES, ...TACTIC_TYPES], [unit, tactic]);
  return { card: about(card, 'A unit, an order or a countermeasure.', 'card'), abilities };
}

const built: WeakMap<Vocabulary, CardSchemas> = new WeakMap();

export function schemasOf(vocabulary: Vocabulary): CardSchemas {
  const schemas = built.get(vocabulary) ?? buildSchemas(vocabulary, dispatching);
  built.set(vocabulary, schemas);
  return schemas;
}
