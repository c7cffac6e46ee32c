import anzac from './anzac.json' with { type: 'json' };
import britain from './britain.json' with { type: 'json' };
import decks from './decks.json' with { type: 'json' };
import finland from './finland.json' with { type: 'json' };
import france from './france.json' with { type: 'json' };
import germany from './germany.json' with { type: 'json' };
import italy from './italy.json' with { type: 'json' };
import japan from './japan.json' with { type: 'json' };
import poland from './poland.json' with { type: 'json' };
import soviet from './soviet.json' with { type: 'json' };
import usa from './usa.json' with { type: 'json' };
import { ALLIES, type CardDefinition } from '../definition.js';

/** Among cards, this word stands for the expansion's cards. Among decks, it stands for its five decks. */
export const EXPANSION = 'expansion';

const FILES = [france, italy, poland, finland, anzac, germany, usa, britain, japan, soviet];

/** The tests check these, as they do the starter cards. */
export const EXPANSION_CARDS: readonly CardDefinition[] = FILES.flatMap(
  (file) => file.cards as CardDefinition[],
);

/** Each deck is named after its ally, and gives its copies by card id. */
export const EXPANSION_DECKS: Readonly<Record<(typeof ALLIES)[number], Readonly<Record<string, number>>>> =
  decks;

/** Whether a `decks` option names any of the expansion's decks. */
export const namesExpansionDeck = (decks: unknown): boolean =>
  [decks]
    .flat()
    .some((deck) => typeof deck === 'string' && [EXPANSION, ...ALLIES].includes(deck.toLowerCase()));
