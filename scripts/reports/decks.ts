import type { Language } from '../../env/core/text/language.js';
import { plural } from '../../env/core/text/numbers.js';
import { oneLine } from '../../env/core/text/paint.js';
import type { DeckDefinition } from '../../env/kards/decks/deck-options.js';
import { type CardSet, checkCardSet } from '../../env/kards/language/checks/card-set.js';
import { cardName, NATION_NAMES } from '../../env/kards/language/text/terms.js';
import type { KardsOptions } from '../../env/kards/options.js';
import type { Change } from '../../evaluation/arena/design/variant.js';
import type { BuildResult } from '../../evaluation/decks/build.js';
import type { ImproveResult } from '../../evaluation/decks/improve.js';
import type { MetaResult } from '../../evaluation/decks/meta.js';
import {
  type CardRating,
  OUTLIER_WORTH,
  type RateResult,
  type Worth,
} from '../../evaluation/decks/rate-cards.js';
import type { DeckRating } from '../../evaluation/decks/rating.js';
import type { DeckJobResult } from '../../evaluation/decks/runner.js';
import type { SearchPoint } from '../../evaluation/decks/search.js';
import type { Presentation } from '../cli/deck-job.js';
import { formatTable } from '../cli/table.js';
import { CardListing } from './cards.js';
import { percent, percentRange, points, signedPoints, whole } from './numbers.js';
import type { BarFigure, Figure, LineFigure, TableFigure } from './page/data.js';
import { describeSetup } from './setup.js';

/** With more decks than this, a field's table and chart are left out. */
const MAX_DECKS_SHOWN = 40;

const signedRange = (interval: readonly number[]): string => interval.map(signedPoints).join(' to ');

const table = (title: string, head: string[], rows: string[][], textColumns: number = 1): TableFigure => ({
  type: 'table',
  title,
  note: '',
  head,
  rows,
  textColumns,
});

const asText = ({ head, rows, textColumns }: TableFigure): string => formatTable(head, rows, textColumns);

const describeRating = ({ games, winRate, interval }: DeckRating): string =>
  games === 0
    ? 'No game was finished to rate it. Give it more time.'
    : `It wins ${percent(winRate)} of ${whole(games)} games on new deals (95% interval ${percentRange(interval)}).`;

const fieldOf = ({ against }: DeckRating): DeckRating['against'] =>
  against.length > MAX_DECKS_SHOWN ? [] : against;

const fieldChart = (rating: DeckRating): BarFigure => ({
  type: 'bars',
  title: 'Against the field',
  note: 'Games won on new deals, with 95% intervals',
  format: 'percent',
  bars: fieldOf(rating).flatMap(({ deck, winRate, interval }) =>
    winRate === null ? [] : { label: deck, value: winRate, interval },
  ),
});

const searchChart = (curve: readonly SearchPoint[]): LineFigure => ({
  type: 'lines',
  title: 'The search',
  note: 'Games won by the decks that it tried, by games played',
  x: 'game',
  format: 'percent',
  series: [{ name: 'Decks tried', points: curve.map(({ games, winRate }) => [games, winRate]) }],
});

/** The results of `deck` and of `cards --rate`, as text and as pages. */
export class DeckReports {
  private readonly set: CardSet;

  constructor(
    private readonly options: KardsOptions,
    private readonly language: Language,
  ) {
    this.set = checkCardSet(options);
  }

  /** It is also a deck file. */
  listing(deck: DeckDefinition): string {
    return new CardListing({ ...this.options, decks: [deck] }, [], this.language).format();
  }

  build(result: BuildResult): Presentation {
    const { deck, rating, curve } = result;
    const rows = fieldOf(rating).map((met) => [
      met.deck,
      whole(met.games),
      percent(met.winRate),
      percentRange(met.interval),
    ]);
    const field =
      rows.length < 2 ? [] : [formatTable(['Against', 'Games', 'Win rate', '95% interval'], rows)];
    return this.present(
      result,
      'deck report',
      deck.name,
      [this.listing(deck), ...field],
      describeRating(rating),
      [
        [searchChart(curve), fieldChart(rating)],
        [this.deckTable(deck), this.costChart(deck)],
      ],
    );
  }

  improve(result: ImproveResult): Presentation {
    const { deck, swaps, rating, gain, curve } = result;
    const named = swaps.map((swap) => ({
      ...swap,
      out: `${swap.copies}x ${this.name(swap.remove)}`,
      in: `${swap.copies}x ${this.name(swap.add)}`,
    }));
    const cells = ({ after, difference, interval }: Change): string[] => [
      percent(after),
      signedPoints(difference),
      signedRange(interval),
    ];
    const rows = named.map((swap) => [swap.out, swap.in, ...cells(swap.gain)]);
    const text = formatTable(
      ['Take out', 'Put in', 'Win rate', 'Points', '95% interval'],
      [['As it is', '', percent(gain.before), '', ''], ...rows],
      2,
    );
    const gains: BarFigure = {
      type: 'bars',
      title: 'Swaps',
      note: 'Points of win rate that each adds to those before it, with 95% intervals',
      format: 'points',
      bars: named.map((swap) => ({
        label: `${swap.out} → ${swap.in}`,
        value: swap.gain.difference ?? 0,
        interval: swap.gain.interval,
      })),
    };
    const change =
      swaps.length === 0
        ? 'No swap was found that clearly helps this deck.'
        : `With ${plural(swaps.length, 'swap')}, the deck changes by ${signedPoints(gain.difference)} points (95% interval ${signedRange(gain.interval)}).`;
    return this.present(
      result,
      'deck report',
      deck.name,
      swaps.length === 0 ? [] : [text],
      `${change} ${describeRating(rating)}`,
      [
        swaps.length === 0 ? [] : [gains],
        [searchChart(curve), fieldChart(rating)],
        [this.deckTable(deck), this.costChart(deck)],
      ],
    );
  }

  meta(result: MetaResult): Presentation {
    const { mix, rounds, converged } = result;
    const shares = table(
      'Win rates within the mix',
      ['Deck', 'Share', ...mix.map(({ deck }) => `Against ${deck.name}`)],
      mix.map(({ deck, share, against }) => [deck.name, percent(share), ...against.map(percent)]),
    );
    const history = formatTable(
      ['New deck', 'Against the mix', '95% interval', 'Joined'],
      rounds.map(({ deck, rating, joined }) => [
        deck,
        percent(rating.winRate),
        percentRange(rating.interval),
        joined ? 'yes' : 'no',
      ]),
    );
    const verdict = converged
      ? `After ${plural(rounds.length, 'round')}, no nation's search found a deck that clearly beats this mix.`
      : `This is the mix after ${plural(rounds.length, 'round')}. More rounds may find a deck that beats it.`;
    const sections = [...mix.map(({ deck }) => this.listing(deck)), history, asText(shares)];
    return this.present(result, 'deck report', 'The mix of decks', sections, verdict, [
      [
        {
          type: 'bars',
          title: 'The mix',
          note: 'How often each deck is played',
          format: 'percent',
          bars: mix.map(({ deck, share }) => ({ label: deck.name, value: share })),
        },
        {
          type: 'lines',
          title: 'New decks',
          note: "Games won against the mix by each round's deck",
          x: 'round',
          format: 'percent',
          series: [
            {
              name: 'New deck',
              points: rounds.map(({ deck, rating }, at) => [at + 1, rating.winRate ?? 0, deck]),
            },
          ],
        },
      ],
      [shares],
      mix.map(({ deck }) => this.deckTable(deck)),
    ]);
  }

  rate(result: RateResult): Presentation {
    const { cards } = result;
    const cells = ({ deals, worth, interval }: Worth): string[] => [
      whole(deals),
      signedPoints(worth),
      signedRange(interval),
    ];
    const head = ['Deals', 'Points', '95% interval'];
    const rows = cards.map((card) => [
      this.name(card),
      NATION_NAMES[card.nation][this.language],
      `${card.cost}`,
      ...cells(card),
      signedPoints(card.inOwnNation.worth),
      card.outlier ? `too ${card.outlier}` : '',
    ]);
    const priced = cards.flatMap((card) => (card.costs === undefined ? [] : { card, costs: card.costs }));
    const sections = priced.map(({ card, costs }) => {
      const byCost = formatTable(
        ['Cost', ...head],
        costs.map((version) => [`${version.cost}`, ...cells(version)]),
        0,
      );
      return `${oneLine(this.describeFairCost(card))}\n${byCost}`;
    });
    const chart = (
      title: string,
      note: string,
      worths: (Worth & { label: string; marked: boolean })[],
    ): BarFigure => ({
      type: 'bars',
      title,
      note,
      format: 'points',
      bars: worths.flatMap(({ label, worth, interval, marked }) =>
        worth === null ? [] : { label, value: worth, interval, marked },
      ),
    });
    const verdict =
      'Points are the change in win rate for each copy that replaces an ordinary card. ' +
      `An outlier's whole interval is more than ${points(OUTLIER_WORTH)} points from 0.`;
    const text = formatTable(['Card', 'Nation', 'Cost', ...head, 'In own nation', 'Outlier'], rows, 2);
    return this.present(
      result,
      'card report',
      cards.length === 1 ? this.name(cards[0]) : `${cards.length} cards`,
      [text, ...sections],
      verdict,
      [
        [
          chart(
            'Cards',
            'Points for each copy, with 95% intervals. Outliers are orange',
            cards.map((card) => ({ ...card, label: this.name(card), marked: card.outlier !== null })),
          ),
        ],
        priced.map(({ card, costs }) =>
          chart(
            `${this.name(card)} at each cost`,
            this.describeFairCost(card),
            costs.map((version) => ({
              ...version,
              label: `Cost ${version.cost}`,
              marked: version.cost === card.fairCost,
            })),
          ),
        ),
      ],
    );
  }

  private describeFairCost(card: CardRating): string {
    const { cost, fairCost, costs = [] } = card;
    const name = this.name(card);
    if (costs.some(({ worth }) => worth === null))
      return `Too few games were finished to find the fair cost of ${name}.`;
    if (fairCost === null)
      return `${name} is too ${costs[0].worth! > 0 ? 'strong' : 'weak'} at every cost that was tried.`;
    const near = costs.filter(
      (other) => other.cost !== fairCost && other.interval[0] <= 0 && other.interval[1] >= 0,
    );
    const doubt =
      near.length === 0 ? '' : ` These games do not rule out ${near.map((other) => other.cost).join(', ')}.`;
    return `${name} costs ${cost}, and its fair cost is ${fairCost}.${doubt}`;
  }

  private present(
    result: DeckJobResult,
    kind: string,
    title: string,
    sections: string[],
    verdict: string,
    rows: Figure[][],
  ): Presentation {
    const { agent, played, interrupted } = result;
    const how = oneLine(
      `${whole(played)} games, with ${agent} on both sides${interrupted ? ', until it was stopped' : ''}.`,
    );
    const setup = describeSetup(result);
    return {
      text: [`${setup}\n${how}`, ...sections, verdict].join('\n\n'),
      page: {
        kind,
        title,
        summary: [verdict, `${how} ${setup}`],
        rows: rows.filter(({ length }) => length > 0),
      },
    };
  }

  private name({ id }: { id: string }): string {
    return cardName(this.set.table.card(id).definition, this.language);
  }

  private copies({ cards }: DeckDefinition): { id: string; cost: number; held: number }[] {
    const copies = Object.entries(cards).map(([id, held]) => ({
      id,
      cost: this.set.table.card(id).cost,
      held,
    }));
    return copies.sort((one, other) => one.cost - other.cost);
  }

  private deckTable(deck: DeckDefinition): TableFigure {
    const rows = this.copies(deck).map((card) => [this.name(card), `${card.cost}`, `${card.held}`]);
    return table(deck.name, ['Card', 'Cost', 'Copies'], rows);
  }

  private costChart(deck: DeckDefinition): BarFigure {
    const counts = new Map<number, number>();
    for (const { cost, held } of this.copies(deck)) counts.set(cost, (counts.get(cost) ?? 0) + held);
    const bars = Array.from(counts, ([cost, value]) => ({ label: `Cost ${cost}`, value }));
    return { type: 'bars', title: 'Costs', note: 'Cards at each cost', format: 'number', bars };
  }
}
