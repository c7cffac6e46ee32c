import { HELD_OUT_CARDS } from './held-out-cards.js';

// node dist/unseen-cards.js > unseen.json
// With `--cards unseen.json --decks random`, every card in every deck is one that no pretrained agent has seen.

console.log(JSON.stringify({ cards: HELD_OUT_CARDS }, null, 2));
