import * as z from 'zod/mini';
import { MAX_CARDS } from '../../cards/limits.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import { buildSchemas } from './schema.js';
import { list, object, text } from './shapes.js';

/** The JSON Schema of a card file, for editors to complete from. */
export function cardFileJsonSchema(vocabulary: Vocabulary): object {
  const cards = list(buildSchemas(vocabulary, (shapes) => z.union(shapes)).card, 0, MAX_CARDS);
  const file = z.union([object({ cards }, { $schema: text() }), cards]);
  return z.toJSONSchema(file.check(z.meta({ title: 'kards-gym cards' })), { target: 'draft-7' });
}
