// The game asks for a card's target once the card is paid for. The page asks first, so it needs the targets early.
import { isSameJson } from '../../../env/core/json-data.js';
import type { Renderer } from '../../../env/kards/display/renderer.js';
import type { Hq, KardsView, Unit } from '../../../env/kards/encoding/view.js';
import type { KardsGame } from '../../../env/kards/game.js';
import { ACTION_PARTS, chooseAction } from '../../../env/kards/rules/actions.js';
import { determinizeUnarmed } from '../../hints/kards-effects.js';
import { placesOf } from '../../text/kards/moves.js';
import type { Aim } from '../protocol/scenes.js';
import { type CardPresenter, keyOf } from './kards-cards.js';

/** Targets are offered early only if this many resampled games agree on them. */
const TRIALS = 8;

const keysIn = (view: KardsView): string[] => placesOf(view).map((thing) => (thing ? keyOf(thing) : ''));

/** The targets that the viewer is being asked to choose from. */
export function targetsIn(view: KardsView): Aim['targets'] {
  const { pendingChoice: choice, over, player } = view;
  const targets: readonly (Unit | Hq)[] = !over && choice?.player === player ? choice.targets : [];
  const keys = keysIn(view);
  return targets.map(keyOf).map((key) => ({ key, action: chooseAction(keys.indexOf(key)) }));
}

function viewAfter(trial: KardsGame, action: number): KardsView {
  const next = trial.clone();
  next.apply(action);
  return next.view(trial.player);
}

/** `game` must be a resampled one, so that nothing here can depend on a hidden card. */
export function aimsIn(game: KardsGame, renderer: Renderer, cards: CardPresenter): Aim[] {
  const plays = game
    .legalActions()
    .filter((action) => ['deploy', 'play'].includes(ACTION_PARTS[action].kind));
  if (plays.length === 0) return [];
  const [first, ...others] = determinizeUnarmed(game, TRIALS);
  const before = keysIn(game.view(game.player));
  return plays.flatMap((action): Aim | [] => {
    const view = viewAfter(first, action);
    const targets = targetsIn(view);
    const { kind, to } = ACTION_PARTS[action];
    const placed = kind === 'deploy' ? view.own.support.at(to) : undefined;
    const unit = placed && !before.includes(keyOf(placed)) ? cards.piece(placed, to, view) : null;
    const isOffered =
      targets.length > 0 &&
      targets.every(({ key }) => before.includes(key) || key === unit?.key) &&
      others.every((trial) => isSameJson(targetsIn(viewAfter(trial, action)), targets));
    if (!isOffered) return [];
    const choice = view.pendingChoice!;
    return { action, origin: choice.origin, question: renderer.question(choice), targets, unit };
  });
}
