import { setImmediate } from 'node:timers/promises';
import type { Player } from '../../../env/core/header.js';
import { type CapturedEvents, eventsSeenBy } from '../../../env/core/recording/replay.js';
import { wrap } from '../../../env/core/text/columns.js';
import { paintLines, type Tone } from '../../../env/core/text/paint.js';
import { ACTION_PARTS } from '../../../env/kards/rules/actions.js';
import { CardNames } from '../../../env/kards/language/checks/names.js';
import { Renderer } from '../../../env/kards/display/renderer.js';
import type { KardsEvent } from '../../../env/kards/state/events.js';
import type { KardsGame } from '../../../env/kards/game.js';
import { findRefusal, type Refusal } from '../../../env/kards/rules/refusals.js';
import type { HandCard, KardsView, Unit } from '../../../env/kards/encoding/view.js';
import type { GameSession } from '../../session/game-session.js';
import { logEntry, tell } from '../../text/kards/log.js';
import { costNow, placesOf, typedTarget } from '../../text/kards/moves.js';
import { type Command, parseCommand } from '../../text/kards/parse.js';
import { findInHand, findPlace, type Move, planMove } from '../../text/kards/plan.js';
import { KARDS_WORDS, type KardsWords } from '../../text/kards/words.js';
import { commandLanguages } from '../screen/completion.js';
import type { SaveGame, Screen } from '../screen/io.js';
import { explainCard, explainPiece, help, listMoves, completions, usage } from './reference.js';

export const playKards = (session: GameSession, screen: Screen, saveGame: SaveGame): Promise<void> =>
  new KardsLoop(session, screen, saveGame).run();

class KardsLoop {
  private readonly game: KardsGame;
  private readonly seat: Player;
  private readonly words: KardsWords;
  private readonly renderer: Renderer;
  private readonly names: CardNames = new CardNames();
  /** How many of the events came before the board was last drawn. */
  private drawnAt: number = 0;

  constructor(
    private readonly session: GameSession,
    private readonly screen: Screen,
    private readonly saveGame: SaveGame,
  ) {
    this.game = session.game as KardsGame;
    this.seat = session.settings.seat;
    this.words = KARDS_WORDS[session.language];
    this.renderer = new Renderer(this.game.ruleset.table, session.language, screen.paint);
    for (const card of this.game.ruleset.table.definitions) this.names.add(card);
  }

  async run(): Promise<void> {
    const { game, seat, words, screen } = this;
    const { language } = this.session;
    screen.setCompletions(() =>
      commandLanguages(language).map((spoken) =>
        completions(this.view, game.legalActions(), new Renderer(game.ruleset.table, spoken)),
      ),
    );
    this.say(words.opening);
    // A resumed game shows its log again from the enemy's last turn.
    const lastTurn = this.events.findLastIndex(
      (event) => event.type === 'phaseStarted' && event.player !== seat,
    );
    this.drawnAt = Math.max(0, lastTurn);
    this.show(this.logOf(this.events.slice(this.drawnAt)));

    await this.awaitPlayer();
    while (!game.over) {
      const line = await screen.read();
      if (line === null) return;
      if (line.trim() === '') continue;
      const command = parseCommand(line, (name) => this.names.find(name) !== undefined);
      if ('verb' in command && command.verb === 'quit') return this.say(words.farewell);
      if ('verb' in command) await this.execute(command);
      else if (command.mistake === 'unknown') this.say(words.unknownCommand, 'notice');
      else this.show(usage(command.mistake, this.renderer));
    }
    this.say(
      words.endings[game.winner === null ? 'drawn' : game.winner === seat ? 'won' : 'lost'],
      'heading',
    );
  }

  private get view(): KardsView {
    return this.game.view(this.seat);
  }

  /** All that the player has seen since the deal. */
  private get events(): KardsEvent[] {
    return this.session.history.slice(1).flatMap((step) => eventsSeenBy(step, this.seat)) as KardsEvent[];
  }

  private showStep(step: CapturedEvents): void {
    this.show(this.logOf(eventsSeenBy(step, this.seat) as KardsEvent[]));
  }

  private logOf(events: readonly KardsEvent[]): string[] {
    return events.flatMap((event) => tell(event, this.seat, this.renderer));
  }

  private async execute(command: Command): Promise<void> {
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
        return this.say((await this.session.hint(renderer.language, true)).text);
      case 'save':
        return this.screen.say(this.saveGame(command.path));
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
    for (const action of actions) this.showStep(this.session.play(action));
    await this.awaitPlayer();
  }

  private shortfall(action: number): string {
    const { view } = this;
    const { kind, from } = ACTION_PARTS[action];
    const isCard = kind === 'deploy' || kind === 'play';
    const cost = isCard ? costNow(view.own.hand[from]) : (placesOf(view)[from] as Unit).activationCost;
    return this.words.shortfall(cost, view.own.kredits);
  }

  private refuse(reason: Refusal, detail: string = ''): void {
    this.say(this.words.refusal(reason) + detail, 'notice');
  }

  private explain(command: Extract<Command, { verb: 'card' }>): void {
    const { view, renderer } = this;
    if ('unit' in command) {
      const thing = placesOf(view)[findPlace(view, command.unit)];
      return thing === undefined ? this.refuse('noSuchUnit') : this.show(explainPiece(thing, view, renderer));
    }
    const held: HandCard | undefined = view.own.hand[findInHand(view, command.card, this.names)];
    const card = typeof command.card === 'string' ? this.names.find(command.card) : held?.card;
    if (card === undefined) return this.say(this.words.unknownCard, 'notice');
    this.show(explainCard(card, held?.changed?.keywords ?? card.keywords ?? [], renderer));
  }

  private showLog(): void {
    const lines = this.logOf(this.events);
    this.show(lines.length > 0 ? lines : [this.words.emptyLog]);
  }

  /** Lets the opponent finish its turn, and then draws the board. */
  private async awaitPlayer(): Promise<void> {
    while (this.session.isOpponentsTurn) {
      this.showStep(this.session.playOpponent());
      // This lets Ctrl-C through between its moves.
      await setImmediate();
    }
    this.drawBoard(this.screen.height());
  }

  private drawBoard(height: number): void {
    const { view, renderer, events } = this;
    const news = events.slice(this.drawnAt);
    this.drawnAt = events.length;
    const advice = view.over ? [] : this.lines(this.advice(view), 'notice');
    const whole = ['', ...renderer.board(view).split('\n'), ...advice];
    if (this.logOf(news).length + whole.length <= height) return this.show(whole);
    const notes = [...this.lines(this.recap(news), 'enemy'), ...advice];
    this.show(['', renderer.board(view, height - notes.length), ...notes]);
  }

  /** What the enemy did, for a screen so short that the board has pushed the log off it. */
  private recap(events: readonly KardsEvent[]): string {
    const entries = events.map((event) => logEntry(event, this.seat, this.renderer));
    const plays = entries.filter((entry) => entry?.tone === 'enemy' || entry?.tone === 'notice');
    return this.words.sentences(plays.map((entry) => entry!.text));
  }

  private advice(view: KardsView): string {
    const { words } = this;
    if (view.stage === 'mulligan') return words.mulliganAdvice;
    if (view.pendingChoice === null) return this.game.legal.size === 1 ? words.onlyEndLeft : '';
    const { targets, cards, options } = view.pendingChoice;
    return words.choiceAdvice(
      (cards ?? options)?.map(({ answer }) => `${answer + 1}`) ??
        targets.map((target) => typedTarget(target, view, this.renderer)),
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
