// Games that start from a prepared position, served from the test's own process.
import { onTestFinished } from 'vitest';
import { WebServer } from '../../play/web/server.js';
import { openGame } from '../play/web/controllers.js';
import { scratch } from '../scratch.js';

/** It ends its turn, or folds. */
const IDLE = 'export default { act: (seat) => (seat.actionCount > 11 ? 0 : seat.legalActions().at(-1)) };';

/** Serves the game that these flags of `play` would open. */
export async function serveGame(name, flags = {}) {
  const opened = await openGame(name, flags);
  const server = await WebServer.start(opened.controller, { language: 'en' });
  onTestFinished(() => server.close());
  return { ...opened, links: server.links, link: server.links[0] };
}

/** `agent` is a module's text. Without one, or another opponent in `flags`, the opponent does as little as it can. */
export function servePosition(position, flags = {}, agent = IDLE) {
  const path = scratch({ 'position.json': JSON.stringify(position), 'agent.mjs': agent });
  const opponent = flags.versus || flags.level ? {} : { agent: path('agent.mjs') };
  return serveGame(position.game, { position: [path('position.json')], ...opponent, ...flags });
}

/** Turn 5, with the player to move. */
export const battle = (own, enemy = {}) => ({
  game: 'kards',
  turn: 5,
  seats: [
    { deck: 'germany', ...own },
    { deck: 'usa', ...enemy },
  ],
});

export const fight = (player, boss, moves = [], options = {}) => ({
  game: 'boss',
  hands: { player, boss },
  moves,
  options,
});
