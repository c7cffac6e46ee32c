import type { Floor } from '../../env/boss/options.js';
import { quote, UsageError } from '../../env/core/checks.js';
import type { Game } from '../../env/core/game.js';
import type { Language, Localized } from '../../env/core/language.js';
import type { Replay } from '../../env/core/replay.js';
import type { Seat } from '../../env/core/seat.js';
import type { CardTable } from '../../env/kards/cards/table.js';
import { GlossaryTable } from '../../env/kards/glossary.js';
import { BossPresenter } from './boss/presenter.js';
import { KardsPresenter } from './kards/presenter.js';
import type { Cue, LogLine, Scene } from './protocol.js';

/** What a scene is drawn from. */
export interface Sight<View> {
  readonly view: View;
  /** In a live game, the viewer's seat. */
  readonly seat?: Seat<View>;
  /** In a replay with all cards shown, the other side's view. */
  readonly other?: View;
}

/** Puts one game into a page's terms, in one language. It is never handed the game, so it can leak nothing. */
export interface Presenter<View = unknown, Event = unknown> {
  scene(sight: Sight<View>): Scene;
  /** For the events that led to `view`. */
  log(events: readonly Event[], view: View): LogLine[];
  cues(events: readonly Event[], view: View): Cue[];
  /** A legal action in words, from the mover's view. */
  nameMove(view: View, action: number): string;
  /** Why the mover may not take this action. */
  refusal(seat: Seat<View>, action: number): string;
}

function presenters(env: string, options: object, cards: () => CardTable): Localized<Presenter> {
  const each = (make: (language: Language) => Presenter): Localized<Presenter> => ({
    en: make('en'),
    zh: make('zh'),
  });
  if (env === 'Kards-v0') return each((language) => new KardsPresenter(cards(), language));
  if (env === 'BossFight-v0')
    return each((language) => new BossPresenter((options as { floor: Floor }).floor, language));
  throw new UsageError(`The browser has no board for ${quote(env)}. Drop --web.`);
}

export const gamePresenters = ({ ruleset }: Game): Localized<Presenter> =>
  presenters(ruleset.id, ruleset.options, () => (ruleset as typeof ruleset & { table: CardTable }).table);

export const replayPresenters = ({ env, options, glossary }: Replay): Localized<Presenter> =>
  presenters(env, options, () => new GlossaryTable(glossary));
