import type { Agent } from '../../../env/core/agent.js';
import type { Player } from '../../../env/core/header.js';
import type { Language } from '../../../env/core/language.js';
import { isUnitDefinition } from '../../../env/kards/cards/definition.js';
import { CardNames } from '../../../env/kards/cards/names.js';
import { PAGE_WIDTH, wrap } from '../../../env/kards/columns.js';
import type { KardsGame } from '../../../env/kards/game.js';
import { Renderer } from '../../../env/kards/render.js';
import { findRefusal } from '../../../env/kards/rules/refusals.js';
import type { KardsView, Unit } from '../../../env/kards/view.js';
import type { Io } from '../io.js';
import { tell } from './log.js';
import { type Command, parseCommand } from './parse.js';
import { findInHand, type Move, placesOf, planMove } from './plan.js';
import { explainCard, help, listMoves, typedTarget, usage } from './reference.js';
import { TEXTS, type Texts } from './texts.js';

/** A person against an agent, in a game that has been dealt. */
export class TypedBattle {
  private readonly renderer: Renderer;
  private readonly texts: Texts;
  private readonly names: CardNames = new CardNames();

  constructor(
    private readonly game: KardsGame,
    private readonly player: Player,
    private readonly opponent: Agent<KardsView>,
    private readonly io: Io,
    language: Language,
  ) {
    this.renderer = new Renderer(game.ruleset.table, language);
    this.texts = TEXTS[language];
    for (const card of game.ruleset.table.definitions) this.names.add(card);
  }

  /** Plays until the game is over, the player quits or the input ends. */
  async run(): Promise<void> {
    const { game, player, renderer } = this;
    game.listen(player, (event) => this.show(tell(event, player, renderer)));
    this.say(this.texts.opening);
    this.awaitPlayer();
    while (!game.over) {
      const line = await this.io.read();
      if (line === null) return;
      if (line.trim() === '') continue;
      const command = parseCommand(line, (name) => this.names.find(name) !== undefined);
      if ('verb' in command && command.verb === 'quit') return this.say(this.texts.farewell);
      if ('verb' in command) this.obey(command);
      else if (command.mistake === 'unknown') this.say(this.texts.unknownCommand);
      else this.show(usage(command.mistake, renderer));
    }
    this.say(this.texts.endings[game.winner === null ? 'drawn' : game.winner === player ? 'won' : 'lost']);
  }

  private get view(): KardsView {
    return this.game.view(this.player);
  }

  private obey(command: Command): void {
    const { renderer } = this;
    if (command.verb === 'card') this.explain(command);
    else if (command.verb === 'help') this.show(help(renderer));
    else if (command.verb === 'board') this.drawBoard();
    else if (command.verb === 'moves') this.show(listMoves(this.view, this.game.legalActions(), renderer));
    else this.makeMove(command);
  }

  private makeMove(move: Move): void {
    const { game } = this;
    const actions = planMove(this.view, move, this.names);
    if (typeof actions === 'string') return this.say(this.texts.refusal(actions));
    const refusal = findRefusal(game.state, actions[0]);
    if (refusal !== null) return this.say(this.texts.refusal(refusal));
    for (const action of actions) game.apply(action);
    this.awaitPlayer();
  }

  private explain(command: Extract<Command, { verb: 'card' }>): void {
    const { view, renderer } = this;
    if ('unit' in command) {
      const unit = placesOf(view).find((thing): thing is Unit => thing?.id === command.unit);
      if (unit === undefined) return this.say(this.texts.refusal('noSuchUnit'));
      return this.show(explainCard(renderer.table.card(unit.card).definition, unit.keywords, renderer));
    }
    const card =
      typeof command.card === 'string'
        ? this.names.find(command.card)
        : view.own.hand[findInHand(view, command.card, this.names)]?.card;
    if (card === undefined) return this.say(this.texts.unknownCard);
    this.show(explainCard(card, isUnitDefinition(card) ? (card.keywords ?? []) : [], renderer));
  }

  /** Lets the opponent move for as long as it is to, and shows where that leaves things. */
  private awaitPlayer(): void {
    const { game } = this;
    while (!game.over && game.player !== this.player) game.apply(this.opponent.act(game.seat()));
    this.drawBoard();
  }

  private drawBoard(): void {
    const { view, texts } = this;
    this.io.write(`\n${this.renderer.board(view)}`);
    if (view.over) return;
    if (view.stage === 'mulligan') this.say(texts.mulliganAdvice);
    else if (view.pendingChoice !== null)
      this.say(
        texts.choiceAdvice(
          view.pendingChoice.targets.map((target) => typedTarget(target, view, this.renderer)),
        ),
      );
    else if (this.game.legal.size === 1) this.say(texts.onlyEndLeft);
  }

  private say(text: string): void {
    this.show(wrap(text, PAGE_WIDTH));
  }

  private show(lines: readonly string[]): void {
    if (lines.length > 0) this.io.write(lines.join('\n'));
  }
}
