import { CHALLENGE, FOLD } from '../../env/boss/actions.js';
import type { BossGame } from '../../env/boss/game.js';
import { PHRASES } from '../../env/boss/phrases.js';
import type { BossView } from '../../env/boss/view.js';
import { joinSentences, type Language, type Localized } from '../../env/core/text/language.js';
import { type FollowMove, typedMove } from '../text/boss/moves.js';
import { type MoveExplainer, percent, type Policy, type Move, determinize } from './explainer.js';

/** How many of the other side's possible hands are drawn to work out the odds of a bluff. */
const SAMPLES = 1000;

const RULES = `The game is a two-player Cheat with cards of three types: good, evil and neutral, \`copies\` of each.
A follow puts 1 to 3 cards face down and claims a type. The leader picks the type, and the round keeps it.
Cards of that type are played first, so a bluff is claiming more than one holds.
A challenge shows the last follow. Whoever was wrong takes the pile, and the other leads.
A fold sends the pile out of the game, and the other side leads.
A hand that is empty when a round ends wins. After the last round the smaller hand wins, and seat 1 wins a tie.
The position is JSON, from the side of seat \`player\`. \`other\` bounds the other hand as this round began.`;

const REASONS = {
  goesOut: () => ({
    en: 'Those are your last cards and the claim is true, so you win whatever the answer.',
    zh: '这是你最后的手牌，而且宣称属实，对方怎么应对都是你赢。',
  }),
  honest: (held: number, pile: number) => ({
    en: `You hold ${held} of that type, so a challenge would cost your opponent a pile of ${pile}.`,
    zh: `这种牌你有${held}张，对方若质疑，就得收下${pile}张牌。`,
  }),
  bluff: (held: number, pile: number, cards: string) => ({
    en: `It is a bluff, as you hold ${held} of that type. It sheds ${cards}, but if it is challenged you take a pile of ${pile}.`,
    zh: `这种牌你有${held}张，这是虚张声势：它能甩掉${cards}，但若被质疑，你要收下${pile}张牌。`,
  }),
  doubt: (share: number) => ({
    en: `Going by the cards that you have seen, ${share}% of the hands that your opponent may hold make the claim false.`,
    zh: `从你见过的牌来看，对方可能的手牌里有${share}%撑不起这个宣称。`,
  }),
  lastChance: () => ({ en: 'A fold would lose the fight.', zh: '不跟就输了。' }),
  wager: (pile: number) => ({
    en: `Whoever is wrong takes a pile of ${pile}.`,
    zh: `错的一方要收下${pile}张牌。`,
  }),
  ahead: () => ({
    en: 'This is the last round and you are ahead, so a fold wins.',
    zh: '这是最后一轮，你领先，不跟就赢了。',
  }),
  safe: (pile: number) => ({
    en: `A wrong challenge would add ${pile} to your hand, and a fold adds none.`,
    zh: `质疑错了要收下${pile}张牌，不跟则一张也不用收。`,
  }),
} satisfies Record<string, (...figures: never[]) => Localized>;

export class BossExplainer implements MoveExplainer {
  readonly rules = RULES;
  private readonly view: BossView;

  constructor(
    private readonly game: BossGame,
    private readonly language: Language,
  ) {
    this.view = game.view(game.player);
  }

  position(): string {
    return JSON.stringify(this.view);
  }

  moves(policy: Policy): Move[] {
    const { game, language } = this;
    const probabilities = policy(game);
    return game.legalActions().map((action) => {
      const command = typedMove(action, language);
      const reason = (): string =>
        joinSentences(
          this.reasons(action).map((sentence) => sentence[language]),
          language,
        );
      return { action, command, words: command, probability: probabilities[action], reason };
    });
  }

  private reasons(action: number): Localized[] {
    const { player, pileSize } = this.view;
    if (action !== CHALLENGE && action !== FOLD) return [this.followReason(action)];
    // A fold shows no card, so its result is the same in the true fight.
    const { winner } = this.after(FOLD);
    if (action === FOLD && winner === player) return [REASONS.ahead()];
    const doubt = REASONS.doubt(this.bluffPercent());
    if (action === FOLD) return [doubt, winner === null ? REASONS.safe(pileSize) : REASONS.lastChance()];
    return [doubt, winner === null || winner === player ? REASONS.wager(pileSize) : REASONS.lastChance()];
  }

  private followReason(action: number): Localized {
    const { moves, pileSize, handSizes, player } = this.after(action);
    const { claim, numCards, cards } = moves.at(-1) as FollowMove;
    const held = this.view.hand[claim];
    if (held < numCards) return REASONS.bluff(held, pileSize, PHRASES[this.language].cards(cards!));
    return handSizes[player] === 0 ? REASONS.goesOut() : REASONS.honest(held, pileSize);
  }

  private after(action: number): BossView {
    const next = this.game.clone();
    next.apply(action);
    return next.view(this.view.player);
  }

  private bluffPercent(): number {
    const bluffs = determinize(this.game, SAMPLES).filter((sample) => {
      sample.apply(CHALLENGE);
      // The winner of a challenge leads.
      return sample.player === this.view.player;
    });
    return percent(bluffs.length / SAMPLES);
  }
}
