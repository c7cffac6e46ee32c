import { isSameJson } from '../../../env/core/json-data.js';
import { joinSentences, type Localized } from '../../../env/core/text/language.js';
import type { UnitDefinition } from '../../../env/kards/cards/definition.js';
import type { Renderer } from '../../../env/kards/display/renderer.js';
import type { GivenAbility, HandCard, Hq, KardsView, Unit } from '../../../env/kards/encoding/view.js';
import { abilityText } from '../../../env/kards/language/text/card-text.js';
import { placesOf } from './moves.js';

/** Something that holds for a unit, an HQ or a card in hand, beyond its print and its keywords. */
export interface Note {
  readonly id:
    'faceDown' | 'given' | 'pincer' | 'delayed' | 'forbidden' | 'allowed' | 'counters' | 'salvaged' | 'known';
  readonly name: string;
  readonly reminder: string;
  readonly count?: number;
}

type Meaning = readonly [name: string, reminder: string];

const en = {
  ownFaceDown: [
    'Face down',
    'The enemy cannot see this card, and its abilities wait until it is revealed.',
  ] as Meaning,
  enemyFaceDown: [
    'Face down',
    'It is revealed when it attacks or is attacked, or when an effect acts on it.',
  ] as Meaning,
  salvaged: ['Salvaged', 'A 1/1 copy that costs at most 3.'] as Meaning,
  known: ['Known', 'The enemy knows that you hold this card.'] as Meaning,
  unplayable: ['Forbidden', 'An ability forbids playing this card.'] as Meaning,
  counters: 'Counters',
  forbidden: 'Forbidden',
  allowed: 'Allowed',
  offLimits: (targets: string) => `It cannot attack ${targets}.`,
  from: (card: string) => `From ${card}`,
  pincer: (partner: string) => `Pincer with ${partner}`,
};

const zh: typeof en = {
  ownFaceDown: ['背面朝上', '敌方看不到这张牌，它的能力在揭示后才生效。'],
  enemyFaceDown: ['背面朝上', '它攻击、被攻击或受到效果影响时会被揭示。'],
  salvaged: ['收缴所得', '一张1/1的复制，花费至多为3。'],
  known: ['已公开', '敌方知道你有这张牌。'],
  unplayable: ['受限', '有效果禁止打出这张牌。'],
  counters: '指示物',
  forbidden: '受限',
  allowed: '特许',
  offLimits: (targets) => `它不能攻击${targets}。`,
  from: (card) => `来自${card}`,
  pincer: (partner) => `与${partner}组成钳击`,
};

const NOTE_WORDS: Localized<typeof en> = { en, zh };

const fixed = (id: Note['id'], [name, reminder]: Meaning): Note => ({ id, name, reminder });

function givenNote(given: GivenAbility, holder: Unit | Hq, view: KardsView, renderer: Renderer): Note {
  const words = NOTE_WORDS[renderer.language];
  const reminder = renderer.givenText(given, holder);
  const { pincer = [] } = (renderer.table.find(given.origin)?.definition ?? {}) as Partial<UnitDefinition>;
  const partner = placesOf(view).find((thing) => thing !== undefined && thing.id === given.anchors?.[0]);
  if (partner !== undefined && pincer.some((ability) => isSameJson(ability, given.ability)))
    return { id: 'pincer', name: words.pincer(renderer.actor(partner, view)), reminder };
  return { id: given.delayed ? 'delayed' : 'given', name: words.from(renderer.name(given.origin)), reminder };
}

/** What auras forbid or allow it, in the words of a card that did so to itself. */
function ruleNotes(thing: Unit | Hq, view: KardsView, renderer: Renderer): Note[] {
  const { language, table, words: board } = renderer;
  const words = NOTE_WORDS[language];
  const textOf = (effect: string, action: string): string =>
    abilityText(
      { trigger: 'static', target: 'self', effects: [{ effect, action }] },
      thing.id === 'hq' ? 'hq' : thing.type,
      language,
      table,
    );
  const offLimits = placesOf(view).flatMap((other) =>
    other !== undefined &&
    thing.id !== 'hq' &&
    other.owner !== thing.owner &&
    thing.offLimits?.includes(other.id)
      ? renderer.actor(other, view)
      : [],
  );
  const sentences = {
    forbidden: [
      ...(thing.forbidden ?? []).map((action) => textOf('forbid', action)),
      ...(offLimits.length > 0 ? [words.offLimits(offLimits.join(board.comma))] : []),
    ],
    allowed: (thing.allowed ?? []).map((action) => textOf('allow', action)),
  };
  return (['forbidden', 'allowed'] as const)
    .filter((id) => sentences[id].length > 0)
    .map((id) => fixed(id, [words[id], joinSentences(sentences[id], language)]));
}

export function notesOn(thing: Unit | Hq, view: KardsView, renderer: Renderer): Note[] {
  const words = NOTE_WORDS[renderer.language];
  const { given = [], counters } = thing;
  const { faceDown, salvaged } = thing as Partial<Unit>;
  const notes: (Note | false | undefined)[] = [
    faceDown && fixed('faceDown', thing.owner === view.player ? words.ownFaceDown : words.enemyFaceDown),
    salvaged && fixed('salvaged', words.salvaged),
    ...given.map((ability) => givenNote(ability, thing, view, renderer)),
    ...ruleNotes(thing, view, renderer),
    counters !== undefined && { ...fixed('counters', [words.counters, `${counters}`]), count: counters },
  ];
  return notes.filter((note) => !!note);
}

export function notesOnHeld(
  { known, salvaged, unplayable }: Partial<HandCard>,
  { language }: Renderer,
): Note[] {
  const words = NOTE_WORDS[language];
  return [
    known && fixed('known', words.known),
    salvaged && fixed('salvaged', words.salvaged),
    unplayable && fixed('forbidden', words.unplayable),
  ].filter((note) => !!note);
}
