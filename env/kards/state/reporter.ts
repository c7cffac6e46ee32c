import { includes } from '../../core/bits.js';
import type { Player } from '../../core/header.js';
import type { Ability, Card } from './card.js';
import { Global, isHq, NO_UNIT, Stat, type UnitRef } from './cells.js';
import { type Actor, DECK_POSITIONS, type KardsListener } from './events.js';
import { FACE_DOWN_PLACES } from './extension.js';
import type { KeywordSet } from './keywords.js';
import { positionOf } from './line.js';
import type { KardsState } from './state.js';
import { cardAt } from './things.js';

type CardEvent =
  | 'marked'
  | 'cardAdded'
  | 'cardLost'
  | 'discarded'
  | 'orderPlayed'
  | 'armed'
  | 'countermeasureFired'
  | 'cardRevealed'
  | 'cardRemoved'
  | 'cardChanged'
  | 'cardMade';

type UnitEvent =
  'destroyed' | 'pinned' | 'suppressed' | 'revealed' | 'unpinned' | 'readied' | 'captured' | 'redirected';

/** Turns the rules' numbers into events. Call it while the units concerned are still on the battlefield. */
export class Reporter {
  constructor(
    private readonly state: KardsState,
    readonly emit: KardsListener,
  ) {}

  card(type: CardEvent, player: Player, card: Card): void {
    this.emit({ type, player, card: card.definition.id });
  }

  drew(player: Player, card: Card, replacement: boolean): void {
    this.emit({ type: 'drew', player, card: card.definition.id, ...(replacement && { replacement }) });
  }

  fatigued(player: Player, amount: number, cause?: 'bond'): void {
    this.emit({ type: 'fatigued', player, amount, ...(cause && { cause }) });
  }

  ended(type: 'mulliganEnded' | 'phaseEnded'): void {
    this.emit({ type, player: this.state.active });
  }

  phaseStarted(): void {
    this.emit({ type: 'phaseStarted', player: this.state.active, turn: this.state.global(Global.Turn) });
  }

  gained(player: Player, what: 'kredits' | 'slots' | 'hqDefense', amount: number): void {
    this.emit({ type: 'gained', player, what, amount });
  }

  placed(type: 'deployed' | 'unitAdded' | 'moved', unit: UnitRef): void {
    const position = positionOf(this.state.line(this.state.lineOf(unit)), unit);
    this.emit({ type, unit: this.actor(unit), position });
  }

  attacked(unit: UnitRef, target: UnitRef): void {
    this.emit({ type: 'attacked', unit: this.actor(unit), target: this.actor(target) });
  }

  chose(target: UnitRef): void {
    this.emit({ type: 'chose', player: this.state.active, target: this.actor(target) });
  }

  triggered({ origin }: Ability, player: Player, source: UnitRef): void {
    this.emit({ type: 'triggered', player, origin, ...(source !== NO_UNIT && { unit: this.actor(source) }) });
  }

  cancelled(): void {
    this.emit({ type: 'cancelled' });
  }

  defense(type: 'damaged' | 'repaired' | 'countersAdded', unit: UnitRef, amount: number): void {
    this.emit({ type, unit: this.actor(unit), amount });
  }

  modified(unit: UnitRef, attack: number, defense: number, activationCost: number): void {
    this.emit({ type: 'modified', unit: this.actor(unit), attack, defense, activationCost });
  }

  keywords(
    type: 'keywordsGained' | 'keywordsLost',
    unit: UnitRef,
    keywords: KeywordSet,
    pluginKeywords: number,
  ): void {
    this.emit({
      type,
      unit: this.actor(unit),
      keywords: this.state.table.nameKeywords(keywords, pluginKeywords),
    });
  }

  unit(type: UnitEvent, unit: UnitRef): void {
    this.emit({ type, unit: this.actor(unit) });
  }

  retreated(unit: UnitRef, to: 'support' | 'hand'): void {
    this.emit({ type: 'retreated', unit: this.actor(unit), to });
  }

  transformed(type: 'promoted' | 'converted', unit: UnitRef, was: Card): void {
    this.emit({ type, unit: this.actor(unit), was: was.definition.id });
  }

  left(unit: UnitRef, to: 'hand' | 'deck' | 'removed'): void {
    this.emit({ type: 'left', unit: this.actor(unit), to });
  }

  pair(type: 'fought' | 'pincerFormed', unit: UnitRef, target: UnitRef): void {
    this.emit({ type, unit: this.actor(unit), target: this.actor(target) });
  }

  abilityGained(unit: UnitRef, { definition }: Ability): void {
    this.emit({ type: 'abilityGained', unit: this.actor(unit), ability: definition });
  }

  lost(player: Player, what: 'kredits' | 'slots', amount: number): void {
    this.emit({ type: 'lost', player, what, amount });
  }

  choseCard({ definition }: Card, shown: boolean): void {
    this.emit({ type: 'choseCard', player: this.state.active, card: definition.id, ...(shown && { shown }) });
  }

  putInDeck(player: Player, { definition }: Card, position: number, secret: boolean): void {
    this.emit({
      type: 'putInDeck',
      player,
      card: definition.id,
      position: DECK_POSITIONS[position],
      ...(secret && { secret }),
    });
  }

  shuffled(player: Player): void {
    this.emit({ type: 'shuffled', player });
  }

  choseOption(option: number): void {
    this.emit({ type: 'choseOption', player: this.state.active, option });
  }

  gameOver(winner: Player | null): void {
    this.emit({ type: 'gameOver', winner });
  }

  private actor(unit: UnitRef): Actor {
    const { state } = this;
    const owner = state.ownerOf(unit);
    if (isHq(unit)) return { id: 'hq', owner };
    const id = state.stat(unit, Stat.Id);
    if (!includes(state.faceDown, unit)) return { id, owner, card: state.cardOf(unit).definition.id };
    return { id, owner, card: cardAt(state, FACE_DOWN_PLACES + unit).definition.id, faceDown: true };
  }
}
