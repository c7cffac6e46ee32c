import { setImmediate } from 'node:timers/promises';
import { applyOpponentAction } from '../../../env/core/opponent.js';
import { wrap } from '../../../env/core/text/columns.js';
import { paintLines, type Tone } from '../../../env/core/text/paint.js';
import { ACTION_PARTS } from '../../../env/kards/rules/actions.js';
import { isUnitDefinition } from '../../../env/kards/cards/definition.js';
import { CardNames } from '../../../env/kards/language/checks/names.js';
import { Renderer } from '../../../env/kards/display/renderer.js';
import type { KardsEvent } from '../../../env/kards/state/events.js';
import type { KardsGame } from '../../../env/kards/game.js';
import { findRefusal, type Refusal } from '../../../env/kards/rules/refusals.js';
import type { KardsView, Unit } from '../../../env/kards/encoding/view.js';
import { logEntry, tell } from '../../text/kards/log.js';
import { typedTarget } from '../../text/kards/moves.js';
import { type Command, parseCommand } from '../../text/kards/parse.js';
import { placesOf, unitsIn } from '../../text/kards/places.js';
import { findInHand, type Move, planMove } from '../../text/kards/plan.js';
import { KARDS_WORDS, type KardsWords } from '../../text/kards/words.js';
import { commandLanguages } from '../screen/completion.js';
import type { Screen } from '../screen/io.js';
import type { SaveGame, Seating, Table } from '../table.js';
import { explainCard, help, listMoves, completions, usage } from './reference.js';

/** A person against an agent. */
export class KardsTable implements Table {
  readonly game: KardsGame;
  readonly counter: Table['counter'] = { hintsUsed: 0 };
  private readonly words: KardsWords;
  private readonly names: CardNames = new CardNames();
  private readonly events: KardsEvent[] = [];
  /** How many of the events came before the board was last drawn. */
  private drawnAt = 0;
  private screen!: Screen;
  private renderer!: Renderer;

  constructor(private readonly seating: Seating) {
    this.game = seating.game as KardsGame;
    this.words = KARDS_WORDS[seating.language];
    for (const card of this.game.ruleset.table.definitions) this.names.add(card);
  }

  async play(screen: Screen, saveGame: SaveGame, past: readonly unknown[]): Promise<void> {
    const { game, words } = this;
    const { seat, language } = this.seating;
    this.screen = screen;
    this.renderer = new Renderer(game.ruleset.table, language, screen.paint);
    screen.setCompletions(() =>
      commandLanguages(language).map((spoken) =>
        completions(this.view, game.legalActions(), new Renderer(game.ruleset.table, spoken)),
      ),
    );
    this.say(words.opening);
    this.recall(past as KardsEvent[]);
    game.listen(seat, (event) => this.hear(event));

    await this.awaitPlayer();
    while (!game.over) {
      const line = await screen.read();
      if (line === null) return;
      if (line.trim() === '') continue;
      const command = parseCommand(line, (name) => this.names.find(name) !== undefined);
      if ('verb' in command && command.verb === 'quit') return this.say(words.farewell);
      if ('verb' in command) await this.execute(command, saveGame);
      else if (command.mistake === 'unknown') this.say(words.unknownCommand, 'notice');
      else this.show(usage(command.mistake, this.renderer));
    }
    this.say(
      words.endings[game.winner === null ? 'drawn' : game.winner === seat ? 'won' : 'lost'],
      'heading',
    );
  }

  private get view(): KardsView {
    return this.game.view(this.seating.seat);
  }

  private hear(event: KardsEvent): void {
    this.events.push(event);
    this.show(this.logOf([event]));
  }

  /** A resumed game tells again what happened from the enemy's last turn on. */
  private recall(past: readonly KardsEvent[]): void {
    const { seat } = this.seating;
    const start = past.findLastIndex((event) => event.type === 'phaseStarted' && event.player !== seat);
    past.forEach((event, index) => (index < start ? this.events.push(event) : this.hear(event)));
    this.drawnAt = Math.max(0, start);
  }

  private logOf(events: readonly KardsEvent[]): string[] {
    return events.flatMap((event) => tell(event, this.seating.seat, this.renderer));
  }

  private async execute(command: Command, saveGame: SaveGame): Promise<void> {
    const { renderer } = this;
    switch (command.verb) {
      case 'card':
        return this.explain(command);
      case 'help':
        return this.show(help(renderer));
      case 'board':
        return this.drawBoard(Infinity);
      case 'moves':
        return this.show(listMoves(this.view, this.game.legalActions(), renderer));
      case 'log':
        return this.showLog();
      case 'hint':
        return this.hint();
      case 'save':
        return this.screen.say(saveGame(command.path));
      default:
        return this.makeMove(command);
    }
  }

  private async makeMove(move: Move): Promise<void> {
    const { game } = this;
    const actions = planMove(this.view, move, this.names);
    if (typeof actions === 'string') return this.refuse(actions);
    const refusal = findRefusal(game.state, actions[0]);
    if (refusal === 'notEnoughKredits') return this.refuse(refusal, this.shortfall(actions[0]));
    if (refusal !== null) return this.refuse(refusal);
    for (const action of actions) game.apply(action);
    await this.awaitPlayer();
  }

  private shortfall(action: number): string {
    const { view } = this;
    const { kind, from } = ACTION_PARTS[action];
    const isCard = kind === 'deploy' || kind === 'play';
    const cost = isCard ? view.own.hand[from].card.cost : (placesOf(view)[from] as Unit).activationCost;
    return this.words.shortfall(cost, view.own.kredits);
  }

  private refuse(reason: Refusal, detail: string = ''): void {
    this.say(this.words.refusal(reason) + detail, 'notice');
  }

  private explain(command: Extract<Command, { verb: 'card' }>): void {
    const { view, renderer } = this;
    if ('unit' in command) {
      const unit = unitsIn(view).find(({ id }) => id === command.unit);
      if (unit === undefined) return this.refuse('noSuchUnit');
      return this.show(explainCard(renderer.table.card(unit.card).definition, unit.keywords, renderer));
    }
    const card =
      typeof command.card === 'string'
        ? this.names.find(command.card)
        : view.own.hand[findInHand(view, command.card, this.names)]?.card;
    if (card === undefined) return this.say(this.words.unknownCard, 'notice');
    this.show(explainCard(card, isUnitDefinition(card) ? (card.keywords ?? []) : [], renderer));
  }

  private showLog(): void {
    const lines = this.logOf(this.events);
    this.show(lines.length > 0 ? lines : [this.words.emptyLog]);
  }

  private async hint(): Promise<void> {
    const { game, counter } = this;
    const { language, hintModel: model } = this.seating;
    const { giveHint } = await import('../../hints/hint.js');
    this.say((await giveHint({ seat: game.seat(), language, counter, model, typed: true })).text);
  }

  /** Lets the opponent move for as long as it is to, and shows where that leaves things. */
  private async awaitPlayer(): Promise<void> {
    const { game } = this;
    const { seat, opponent } = this.seating;
    while (!game.over && game.player !== seat) {
      applyOpponentAction(game, opponent.act(game.seat()));
      // Ctrl-C is heard between its moves.
      await setImmediate();
    }
    this.drawBoard(this.screen.height());
  }

  private drawBoard(height: number): void {
    const { view, renderer } = this;
    const news = this.events.slice(this.drawnAt);
    this.drawnAt = this.events.length;
    const advice = view.over ? [] : this.lines(this.advice(view), 'notice');
    const whole = ['', ...renderer.board(view).split('\n'), ...advice];
    if (this.logOf(news).length + whole.length <= height) return this.show(whole);
    const notes = [...this.lines(this.recap(news), 'enemy'), ...advice];
    this.show(['', renderer.board(view, height - notes.length), ...notes]);
  }

  /** What the enemy did, for a screen so short that the board has pushed the log off it. */
  private recap(events: readonly KardsEvent[]): string {
    const entries = events.map((event) => logEntry(event, this.seating.seat, this.renderer));
    const plays = entries.filter((entry) => entry?.tone === 'enemy' || entry?.tone === 'notice');
    return this.words.sentences(plays.map((entry) => entry!.text));
  }

  private advice(view: KardsView): string {
    const { words } = this;
    if (view.stage === 'mulligan') return words.mulliganAdvice;
    if (view.pendingChoice === null) return this.game.legal.size === 1 ? words.onlyEndLeft : '';
    return words.choiceAdvice(
      view.pendingChoice.targets.map((target) => typedTarget(target, view, this.renderer)),
    );
  }

  private lines(text: string, tone?: Tone): string[] {
    return paintLines(this.screen.paint, tone, wrap(text));
  }

  private say(text: string, tone?: Tone): void {
    this.show(this.lines(text, tone));
  }

  private show(lines: readonly string[]): void {
    if (lines.length > 0) this.screen.write(lines.join('\n'));
  }
}
