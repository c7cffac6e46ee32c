import type { VNode } from 'preact';
import type { Review } from '../../protocol/messages.js';
import type { Decision, Report } from '../../protocol/review.js';
import { classes } from '../board.js';
import type { Store } from '../store.js';
import { useWords } from '../words.js';
import { chanceAt } from './chart.js';
import { percent, points, shownOption, VERDICT_SIGNS } from './figures.js';

/** How many of the costliest mistakes the summary lists. */
const WORST_LISTED = 3;

interface PanelProps {
  store: Store;
  review: Review;
}

function Options({ store, review, decision }: PanelProps & { decision: Decision }): VNode {
  const words = useWords().review;
  const { player, verdict, cost, options, agentChance } = decision;
  const shown = player === review.seat ? shownOption(decision, store.state.pickedMove) : undefined;
  const mover = player === review.ownSeat ? words.ownMove : words.moveOf(review.names[player]);
  const { winChance, probability } = options.at(0) ?? { winChance: null, probability: null };
  return (
    <>
      <header>
        <h3>
          {mover}
          {verdict && (
            <b class={`grade ${verdict}`}>
              {words.verdicts[verdict]}
              {verdict in VERDICT_SIGNS && ` ${points(-cost)}`}
            </b>
          )}
        </h3>
        {probability !== null && <span>{words.probability}</span>}
        {winChance !== null && <span>{words.toWin}</span>}
      </header>
      <ol>
        {options.map((option, rank) => (
          <li key={option.action} class={classes(option.isPlayed && 'played')}>
            <button
              class={classes(option === shown && 'shown')}
              aria-pressed={option === shown}
              style={{ '--share': option.winChance ?? option.probability ?? 0 }}
              onClick={() => store.pickMove(option.action, player)}
            >
              <span>
                {option.isPlayed ? (
                  <i>{words.played}</i>
                ) : (
                  rank === 0 && verdict && <i class="best">{words.best}</i>
                )}
                {option.text}
              </span>
              {option.probability !== null && <small>{percent(option.probability)}</small>}
              {option.winChance !== null && <b>{percent(option.winChance)}</b>}
            </button>
          </li>
        ))}
      </ol>
      {agentChance !== null && <p class="quiet agent-chance">{words.agentChance(percent(agentChance))}</p>}
    </>
  );
}

function Summary({ store, review, report }: PanelProps & { report: Report }): VNode {
  const words = useWords().review;
  const { mistakes, ownCost, enemyCost, luck } = report;
  const worst = mistakes.toSorted((one, other) => other.cost - one.cost).slice(0, WORST_LISTED);
  return (
    <>
      <p class="quiet">{words.account(points(-ownCost), points(enemyCost), points(luck))}</p>
      {worst.length === 0 && <p>{words.flawless}</p>}
      <ol class="worst" aria-label={words.worst}>
        {worst.map(({ index, turn, text, verdict, cost }) => (
          <li key={index}>
            <button onClick={() => store.seek({ ...store.state.position!, index })}>
              <span class={`sign-of ${verdict}`}>{VERDICT_SIGNS[verdict]}</span>
              <span>{words.atTurn[review.scene.game](turn, text)}</span>
              <b>{points(-cost)}</b>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}

/** The chance to win, and the move that was made from here. At the end, it says where the game was decided. */
export function ReviewPanel({ store, review }: PanelProps): VNode {
  const words = useWords().review;
  const { index, length, seat, ownSeat, names, chances, decision, report, failure } = review;
  const chance = chanceAt(chances, index);
  const isEnd = index === length;
  return (
    <section class="analysis">
      {chance !== undefined && (
        <h2 class="chance">
          {seat === ownSeat ? words.ownChance : words.chanceOf(names[seat])} <b>{percent(chance)}</b>
        </h2>
      )}
      {report === null && failure === null && (
        <label class="quiet">
          {words.analyzing} <progress value={store.state.progress} />
        </label>
      )}
      {decision && <Options store={store} review={review} decision={decision} />}
      {!decision && !isEnd && <p class="quiet">{words.hidden}</p>}
      {isEnd && report && <Summary store={store} review={review} report={report} />}
      {failure !== null && <p class="quiet failure">{words.failure(failure)}</p>}
    </section>
  );
}
