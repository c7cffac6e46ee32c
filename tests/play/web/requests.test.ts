import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRequest } from '../../../play/web/protocol/requests.js';
import { dataEdits, FUZZ } from '../../fuzz.js';
import { openGame, openPage } from './controllers.js';

const small = fc.oneof({ weight: 8, arbitrary: fc.nat(12) }, fc.nat(300), fc.jsonValue({ maxDepth: 1 }));

const nearRequests = fc.oneof(
  { weight: 6, arbitrary: fc.record({ type: fc.constant('move'), action: small }) },
  fc.record({ type: fc.constant('move'), step: small, action: small }),
  fc.record({ type: fc.constantFrom('hint', 'new', 'review', 'resume', 'playOn', '__proto__') }),
  fc.record({
    type: fc.constant('review'),
    step: fc.constant(undefined),
    game: small,
    index: small,
    seat: small,
    showsAll: fc.boolean(),
  }),
  fc.record({
    type: fc.constant('new'),
    setup: fc.record({ game: fc.constantFrom('boss', 'chess'), floor: small }),
  }),
);

test('any bytes are a request or a refusal', () => {
  const texts = fc.oneof(
    fc.uint8Array({ maxLength: 1500, size: 'max' }),
    fc.json(),
    fc.constant('['.repeat(1000)),
  );
  fc.assert(
    fc.property(
      texts,
      (text) => void expect(parseRequest(Buffer.from(text))).toMatch(/^(malformed|oversized)$/),
    ),
    FUZZ,
  );
});

test('a sound request with any part changed is read as it stands, or refused', () => {
  const sound = fc.constantFrom(
    { type: 'move', step: 1, action: 2 },
    { type: 'new', step: 1, setup: { game: 'kards', level: 'easy', ownDeck: 'usa', floor: '7' } },
    { type: 'language', language: 'zh' },
    { type: 'review', game: 0, index: 3, seat: 0, showsAll: true },
  );
  const property = fc.property(sound, dataEdits('hint', 'boss', 'en', false), (request, edit) => {
    expect(parseRequest(Buffer.from(JSON.stringify(request)))).toEqual(request);
    const changed = structuredClone(request);
    edit(changed);
    const text = JSON.stringify(changed);
    expect([JSON.parse(text), 'malformed', 'oversized']).toContainEqual(parseRequest(Buffer.from(text)));
  });
  fc.assert(property, FUZZ);
});

test.each(['kards', 'boss'])(
  'every request to a game of %s is answered, and only a legal move changes it',
  async (name) => {
    const { controller, game } = await openGame(name, { versus: true, seed: 1 });
    const pages = [openPage(controller, 0), openPage(controller, 1)];
    fc.assert(
      fc.property(fc.nat(1), nearRequests, (seat, near) => {
        const page = pages[seat];
        const { step } = page.latest('status');
        const request = parseRequest(Buffer.from(JSON.stringify({ step, ...near })));
        if (typeof request === 'string' || (request.type === 'new' && game.over)) return;
        const expected = game.clone();
        const isLegal =
          request.type === 'move' &&
          request.step === step &&
          game.player === seat &&
          game.legal.has(request.action);
        if (isLegal) expected.apply(request.action);
        const count = page.sent.length;
        page.ask(request);
        expect([page.sent.length, page.last().type === 'moved', game.cells.join()]).toEqual([
          count + 1,
          isLegal,
          expected.cells.join(),
        ]);
        if (page.last().type !== 'moved') page.sent.pop();
      }),
      FUZZ,
    );
  },
);
