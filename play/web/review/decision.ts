import { type Replay, viewsAt } from '../../../env/core/recording/replay.js';
import type { Language } from '../../../env/core/text/language.js';
import { movesToList, winChance } from '../../text/chances.js';
import type { Presenter } from '../presenters/presenter.js';
import type { Decision, MoveOption } from '../protocol/review.js';
import { SERVER_WORDS } from '../words.js';
import type { FollowUp, Ratings } from './analysis-worker.js';

/** How many of the best or likeliest moves are listed, besides the one that was made. */
const MOVES_LISTED = 3;

/** The choice that the mover made next, if this step asked for one. */
function playedFollowUp(replay: Replay, index: number): FollowUp | undefined {
  const { player } = replay.steps[index];
  const next = replay.steps.at(index + 1);
  if (next?.player !== player || next.action === null) return undefined;
  return { view: viewsAt(replay, index + 1)[player], action: next.action };
}

export function decisionAt(
  replay: Replay,
  index: number,
  ratings: Ratings | undefined,
  presenter: Presenter,
  language: Language,
): Decision {
  const { player, action: played, thought } = replay.steps[index];
  const view = viewsAt(replay, index)[player];
  const rated = ratings?.moves.find(({ step }) => step === index);

  function option(action: number): MoveOption {
    const isPlayed = action === played;
    const advised = action === rated?.best.action ? ratings!.followUps.get(index) : undefined;
    const followUp = isPlayed ? playedFollowUp(replay, index) : advised;
    const target = followUp && presenter.targetOf?.(followUp.view, followUp.action);
    const text = presenter.nameMove(view, action);
    return {
      action,
      target,
      text: target
        ? SERVER_WORDS[language].thenChoose(text, presenter.nameMove(followUp!.view, followUp!.action))
        : text,
      isPlayed,
      winChance: rated?.moves.find((move) => move.action === action)?.winChance ?? null,
      probability: thought ? (thought.policy.find((move) => move.action === action)?.probability ?? 0) : null,
    };
  }

  // Each listed move is a different idea, and not the same one with another position or another copy of its card.
  const ideaOf = (action: number): string => presenter.ideaOf?.(view, action) ?? `${action}`;
  const ranked = rated ? [rated.best, ...rated.moves] : thought ? movesToList(thought, played, Infinity) : [];
  const actions = [...new Set([...ranked.map(({ action }) => action), ...(played === null ? [] : [played])])];
  const ideas = actions.map(ideaOf);
  const listed = actions.filter((_, rank) => ideas.indexOf(ideas[rank]) === rank).slice(0, MOVES_LISTED);
  return {
    player,
    verdict: rated?.verdict ?? null,
    cost: rated?.cost ?? 0,
    options: actions.filter((action) => action === played || listed.includes(action)).map(option),
    agentChance: thought?.value === undefined ? null : winChance(thought.value),
  };
}
