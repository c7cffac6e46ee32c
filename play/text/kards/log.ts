import type { Player } from '../../../env/core/header.js';
import { hang } from '../../../env/core/text/columns.js';
import type { Localized } from '../../../env/core/text/language.js';
import { plural, signed } from '../../../env/core/text/numbers.js';
import { paintLines, type Tone } from '../../../env/core/text/paint.js';
import type { Renderer } from '../../../env/kards/display/renderer.js';
import type { KardsEvent } from '../../../env/kards/state/events.js';
import { abilityText, cardText } from '../../../env/kards/language/text/card-text.js';
import { keywordName } from '../../../env/kards/language/text/terms.js';

/** The names in an event. Those that it does not have are empty. */
interface EventNames {
  who: string;
  unit: string;
  target: string;
  card: string;
  /** The card that a unit was, or that its ability came from, if that is another. */
  origin: string;
  /** The rules text of the card or the ability. */
  text: string;
  keywords: string;
}

type EventOf<Type> = KardsEvent & { type: Type };

/** Other events need no log line, because the board shows them. */
type LoggedType = Exclude<KardsEvent['type'], 'marked' | 'mulliganEnded' | 'phaseEnded' | 'gameOver'>;

type Sentences = { readonly [Type in LoggedType]: (names: EventNames, event: EventOf<Type>) => string };

const PLAYERS: Localized<readonly [string, string]> = { en: ['you', 'the enemy'], zh: ['你', '敌方'] };

/** These start a line. What follows from them is indented. */
const PLAYS = [
  'phaseStarted',
  'deployed',
  'moved',
  'attacked',
  'orderPlayed',
  'armed',
  'chose',
  'choseCard',
  'choseOption',
];
const HARMS = ['damaged', 'destroyed', 'fatigued'];

function changes({ attack, defense, activationCost }: EventOf<'modified'>, costName: string): string {
  const stats = attack === 0 && defense === 0 ? [] : [`${signed(attack)}/${signed(defense)}`];
  return [...stats, ...(activationCost === 0 ? [] : [signed(activationCost) + costName])].join(' ');
}

const whose = (who: string): string => (who === PLAYERS.en[0] ? 'your' : `${who}'s`);

const SENTENCES: Localized<Sentences> = {
  en: {
    phaseStarted: ({ who }, { turn }) => `== Turn ${turn}: ${who} ==`,
    drew: ({ who, card }) => `${who} drew ${card || 'a card'}.`,
    fatigued: ({ who }, { amount, cause }) =>
      `${who} had no ${cause === 'bond' ? 'unit of that nation for Bond' : 'card to draw'}, and lost ${amount} HQ defense.`,
    cardAdded: ({ who, card }) => `${who} took ${card} in hand.`,
    cardRemoved: ({ who, card }) => `${who} lost ${card}, which left the game.`,
    cardLost: ({ who, card }) => `${who} lost ${card} to a full hand.`,
    discarded: ({ who, card }) => `${who} discarded ${card}.`,
    orderPlayed: ({ who, card, text }) => `${who} played ${card}: "${text}"`,
    armed: ({ who, card }) => `${who} armed ${card}.`,
    countermeasureFired: ({ who, card, text }) => `${who} sprang ${card}: "${text}"`,
    gained: ({ who }, { what, amount }) =>
      `${who} gained ${what === 'hqDefense' ? `${amount} HQ defense` : plural(amount, what === 'slots' ? 'kredit slot' : 'kredit')}.`,
    deployed: ({ who, unit }) => `${who} deployed ${unit}.`,
    unitAdded: ({ who, unit }) => `${who} gained ${unit}.`,
    moved: ({ who, unit }) => `${who} moved ${unit} to the front.`,
    attacked: ({ who, unit, target }) => `${who} attacked ${target} with ${unit}.`,
    chose: ({ who, target }) => `${who} chose ${target}.`,
    triggered: ({ unit, origin }) => `${unit} used ${origin ? `an ability from ${origin}` : 'its ability'}.`,
    cancelled: () => 'It was cancelled.',
    damaged: ({ unit }, { amount }) => `${unit} took ${amount} damage.`,
    repaired: ({ unit }, { amount }) => `${unit} was repaired by ${amount}.`,
    modified: ({ unit }, event) => `${unit} got ${changes(event, 'K to act')}.`,
    keywordsGained: ({ unit, keywords }) => `${unit} gained ${keywords}.`,
    keywordsLost: ({ unit, keywords }) => `${unit} lost ${keywords}.`,
    destroyed: ({ unit }) => `${unit} was destroyed.`,
    pinned: ({ unit }) => `${unit} was pinned.`,
    suppressed: ({ unit }) => `${unit} was suppressed.`,
    retreated: ({ unit }, { to }) =>
      `${unit} retreated to its ${to === 'hand' ? "owner's hand" : 'support line'}.`,
    revealed: ({ unit }) => `${unit} was revealed.`,
    unpinned: ({ unit }) => `${unit} was unpinned.`,
    readied: ({ unit }) => `${unit} can act again.`,
    captured: ({ unit }) => `${unit} changed sides.`,
    redirected: ({ unit }) => `The attack was redirected to ${unit}.`,
    promoted: ({ unit, origin }) => `${origin} was promoted to ${unit}.`,
    converted: ({ unit, origin }) => `${origin} was converted into ${unit}.`,
    left: ({ unit }, { to }) =>
      `${unit} ${to === 'removed' ? 'was removed from the game' : `returned to its owner's ${to}`}.`,
    fought: ({ unit, target }) => `${unit} fought ${target}.`,
    pincerFormed: ({ unit, target }) => `${unit} formed a pincer with ${target}.`,
    abilityGained: ({ unit, text }) => `${unit} gained an ability: "${text}"`,
    countersAdded: ({ unit }, { amount }) =>
      `${unit} ${amount < 0 ? 'lost' : 'got'} ${plural(Math.abs(amount), 'counter')}.`,
    lost: ({ who }, { what, amount }) =>
      `${who} lost ${plural(amount, what === 'slots' ? 'kredit slot' : 'kredit')}.`,
    cardRevealed: ({ who, card }) => `${who} revealed ${card}.`,
    cardChanged: ({ card }) => `${card} was changed.`,
    cardMade: ({ who, card }) => `${who} took ${card || 'a new card'} in hand.`,
    choseCard: ({ who, card }) => `${who} chose ${card || 'a card'}.`,
    choseOption: ({ who }, { option }) => `${who} chose option ${option + 1}.`,
    putInDeck: ({ who, card }, { position }) =>
      `${card || 'A card'} ${{ shuffled: 'was shuffled into', top: 'went on top of', bottom: 'went to the bottom of' }[position]} ${whose(who)} deck.`,
    shuffled: ({ who }) => `${whose(who)} deck was shuffled.`,
  },
  zh: {
    phaseStarted: ({ who }, { turn }) => `== 第${turn}回合：${who} ==`,
    drew: ({ who, card }) => `${who}抽到${card || '一张牌'}。`,
    fatigued: ({ who }, { amount, cause }) =>
      `${who}${cause === 'bond' ? '未满足协力条件' : '无牌可抽'}，总部受到${amount}点伤害。`,
    cardAdded: ({ who, card }) => `${who}将${card}加入手牌。`,
    cardRemoved: ({ who, card }) => `${who}的${card}被移出游戏。`,
    cardLost: ({ who, card }) => `${who}手牌已满，失去了${card}。`,
    discarded: ({ who, card }) => `${who}弃掉了${card}。`,
    orderPlayed: ({ who, card, text }) => `${who}使用了${card}：“${text}”`,
    armed: ({ who, card }) => `${who}激活了${card}。`,
    countermeasureFired: ({ who, card, text }) => `${who}的反制${card}触发了：“${text}”`,
    gained: ({ who }, { what, amount }) =>
      `${who}获得${amount}${{ kredits: '个指挥点', slots: '个指挥点槽', hqDefense: '点总部防御力' }[what]}。`,
    deployed: ({ who, unit }) => `${who}部署了${unit}。`,
    unitAdded: ({ who, unit }) => `${who}获得了${unit}。`,
    moved: ({ who, unit }) => `${who}将${unit}移到前线。`,
    attacked: ({ who, unit, target }) => `${who}用${unit}攻击${target}。`,
    chose: ({ who, target }) => `${who}选择了${target}。`,
    triggered: ({ unit, origin }) => `${unit}发动了${origin && `来自${origin}的`}能力。`,
    cancelled: () => '该行动被取消。',
    damaged: ({ unit }, { amount }) => `${unit}受到${amount}点伤害。`,
    repaired: ({ unit }, { amount }) => `${unit}修复了${amount}点防御力。`,
    modified: ({ unit }, event) => `${unit}获得${changes(event, '行动花费')}。`,
    keywordsGained: ({ unit, keywords }) => `${unit}获得${keywords}。`,
    keywordsLost: ({ unit, keywords }) => `${unit}失去${keywords}。`,
    destroyed: ({ unit }) => `${unit}被消灭。`,
    pinned: ({ unit }) => `${unit}被压制。`,
    suppressed: ({ unit }) => `${unit}被抑制。`,
    retreated: ({ unit }, { to }) => `${unit}撤退到${to === 'hand' ? '手牌' : '支援线'}。`,
    revealed: ({ unit }) => `${unit}被揭示。`,
    unpinned: ({ unit }) => `${unit}解除了压制。`,
    readied: ({ unit }) => `${unit}可以再次行动。`,
    captured: ({ unit }) => `${unit}的控制权被夺走。`,
    redirected: ({ unit }) => `攻击转向了${unit}。`,
    promoted: ({ unit, origin }) => `${origin}晋升为${unit}。`,
    converted: ({ unit, origin }) => `${origin}转换为${unit}。`,
    left: ({ unit }, { to }) =>
      `${unit}${{ hand: '返回了手牌', deck: '返回了牌库', removed: '被移出游戏' }[to]}。`,
    fought: ({ unit, target }) => `${unit}与${target}战斗。`,
    pincerFormed: ({ unit, target }) => `${unit}与${target}组成钳击。`,
    abilityGained: ({ unit, text }) => `${unit}获得能力：“${text}”`,
    countersAdded: ({ unit }, { amount }) =>
      `${unit}${amount < 0 ? '失去' : '获得'}${Math.abs(amount)}个指示物。`,
    lost: ({ who }, { what, amount }) => `${who}失去${amount}个${what === 'slots' ? '指挥点槽' : '指挥点'}。`,
    cardRevealed: ({ who, card }) => `${who}公开了${card}。`,
    cardChanged: ({ card }) => `${card}发生了变化。`,
    cardMade: ({ who, card }) => `${who}将${card || '一张新牌'}加入手牌。`,
    choseCard: ({ who, card }) => `${who}选择了${card || '一张牌'}。`,
    choseOption: ({ who }, { option }) => `${who}选择了第${option + 1}项。`,
    putInDeck: ({ who, card }, { position }) =>
      `${card || '一张牌'}被${position === 'shuffled' ? '洗入' : '置于'}${who}的牌库${{ shuffled: '', top: '顶', bottom: '底' }[position]}。`,
    shuffled: ({ who }) => `${who}的牌库被洗切。`,
  },
};

const playerOf = (event: KardsEvent): Player | undefined =>
  'player' in event ? event.player : 'unit' in event ? event.unit.owner : undefined;

function originOf(event: KardsEvent, renderer: Renderer): string {
  if ('was' in event) return renderer.name(event.was);
  const isGiven = event.type === 'triggered' && event.unit !== undefined && event.unit.card !== event.origin;
  return isGiven && renderer.table.find(event.origin) ? renderer.name(event.origin) : '';
}

function textOf(event: KardsEvent, { language, table }: Renderer): string {
  if ('ability' in event)
    return abilityText(event.ability, event.unit.id === 'hq' ? 'hq' : 'holder', language, table);
  const isRead = event.type === 'orderPlayed' || event.type === 'countermeasureFired';
  return isRead ? cardText(table.card(event.card).definition, language, table) : '';
}

function namesIn(event: KardsEvent, player: Player, renderer: Renderer): EventNames {
  const { language, table } = renderer;
  const unit = 'unit' in event ? event.unit : undefined;
  const card = 'card' in event ? event.card : undefined;
  const keywords = 'keywords' in event ? event.keywords : [];
  return {
    who: PLAYERS[language][playerOf(event) === player ? 0 : 1],
    unit: unit ? renderer.actor(unit, { player }) : 'origin' in event ? renderer.name(event.origin) : '',
    target: 'target' in event ? renderer.actor(event.target, { player }) : '',
    card: card ? renderer.name(card) : '',
    origin: originOf(event, renderer),
    text: textOf(event, renderer),
    keywords: keywords.map((keyword) => keywordName(keyword, language, table)).join(renderer.words.comma),
  };
}

/** An order's or countermeasure's text has been told already, as it was played. */
function isAlreadyLogged(event: KardsEvent, { table }: Renderer): boolean {
  const type =
    event.type === 'triggered' && event.unit === undefined
      ? table.find(event.origin)?.definition.type
      : undefined;
  return type === 'order' || type === 'countermeasure';
}

/** An event in words. The text is not wrapped, painted or escaped. */
export interface LogEntry {
  text: string;
  /** Otherwise it follows from the play before it. */
  isPlay: boolean;
  tone?: Tone;
}

function toneOf(event: KardsEvent, player: Player): Tone | undefined {
  if (event.type === 'phaseStarted') return 'heading';
  if (event.type === 'countermeasureFired') return 'notice';
  if (HARMS.includes(event.type)) return 'harm';
  if (!PLAYS.includes(event.type)) return undefined;
  return playerOf(event) === player ? 'own' : 'enemy';
}

/** Words for an event that `player` may see, or null for one that the board tells well enough. */
export function logEntry(event: KardsEvent, player: Player, renderer: Renderer): LogEntry | null {
  const sentences = SENTENCES[renderer.language];
  if (!Object.hasOwn(sentences, event.type) || isAlreadyLogged(event, renderer)) return null;
  const write = sentences[event.type as LoggedType] as (names: EventNames, event: KardsEvent) => string;
  const sentence = write(namesIn(event, player, renderer), event);
  return {
    text: sentence.replace(/^(you|the)/, (word) => word[0].toUpperCase() + word.slice(1)),
    isPlay: PLAYS.includes(event.type),
    tone: toneOf(event, player),
  };
}

/** The log's lines for an event, wrapped and in the renderer's paint. */
export function tell(event: KardsEvent, player: Player, renderer: Renderer): string[] {
  const entry = logEntry(event, player, renderer);
  if (entry === null) return [];
  const { text, isPlay, tone } = entry;
  return paintLines(renderer.paint, tone, hang(isPlay ? '' : '  ', text));
}
