// The rule that makes samples quick: no budget is over its cap. `learn` is Stable-Baselines3's count of steps.
const CAPS = { minutes: 0.02, seconds: 0.02, steps: 2048, learn: 2048, games: 8, iterations: 10, ms: 10 };

/** The budget of each command whose default is long. */
const BUDGETS = {
  quickstart: 'minutes',
  train: 'minutes',
  exploit: 'minutes',
  arena: 'games',
  evaluate: 'games',
  deck: 'minutes',
  bench: 'seconds',
};

const ONE_BENCH_CASE = 'boss/rules';

const WRITTEN = new RegExp(`\\b(${Object.keys(CAPS).join('|')})( |=|: |\\()(\\d[\\d_.e]*)`, 'g');

/** Caps the budgets that a sample states, as in `--games 100`, `games: 100`, `games=100` or `learn(100)`. */
export const capWritten = (code) =>
  code.replace(
    WRITTEN,
    (_, name, joint, amount) => name + joint + Math.min(CAPS[name], amount.replaceAll('_', '')),
  );

function capSearch(word) {
  if (word === 'ismcts') return `ismcts:iterations=${CAPS.iterations}`;
  return /^ismcts:(?!.*\b(iterations|ms)=)/.test(word) ? `${word},iterations=${CAPS.iterations}` : word;
}

/** Caps the budgets that a command leaves to their defaults. */
export function capDefaults([command, ...rest]) {
  const words = rest.map(capSearch);
  if (command === 'bench' && (words[0] ?? '--').startsWith('--')) words.unshift(ONE_BENCH_CASE);
  const budget = BUDGETS[words.includes('--rate') ? 'deck' : command];
  const isStated = words.includes(`--${budget}`) || words.includes('--steps');
  if (budget && !isStated) words.push(`--${budget}`, `${CAPS[budget]}`);
  if (command === 'exploit' && !words.includes('--games')) words.push('--games', `${CAPS.games}`);
  if (command === 'deck' && words[0] === 'meta') words.push('--rounds', '2');
  if (command === 'evaluate') words.push('--steps', `${CAPS.steps}`);
  return [command, ...words];
}
