import { BOSS_ID, type Floor } from '../../../env/boss/options.js';
import { quote, UsageError } from '../../../env/core/checks.js';
import type { Game } from '../../../env/core/game.js';
import type { Replay } from '../../../env/core/recording/replay.js';
import { localize, type Localized } from '../../../env/core/text/language.js';
import type { CardTable } from '../../../env/kards/language/compiler/table.js';
import { KARDS_ID } from '../../../env/kards/options.js';
import { GlossaryTable } from '../../../env/kards/language/text/glossary.js';
import { BossPresenter } from './boss.js';
import { KardsPresenter } from './kards.js';
import type { Presenter } from './presenter.js';

function presenters(env: string, options: object, cards: () => CardTable): Localized<Presenter> {
  if (env === KARDS_ID) return localize((language) => new KardsPresenter(cards(), language));
  if (env === BOSS_ID)
    return localize((language) => new BossPresenter((options as { floor: Floor }).floor, language));
  throw new UsageError(`The browser has no board for ${quote(env)}. Drop --web.`);
}

export const gamePresenters = ({ ruleset }: Game): Localized<Presenter> =>
  presenters(ruleset.id, ruleset.options, () => (ruleset as typeof ruleset & { table: CardTable }).table);

export const replayPresenters = ({ env, options, glossary }: Replay): Localized<Presenter> =>
  presenters(env, options, () => new GlossaryTable(glossary));
