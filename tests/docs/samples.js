import { markdown } from './pages.js';

const CHECK_CARDS = 'kards-gym cards --check --cards "$1"';

/** For each language, its files' ending and the shell command that tries the file `$1`. */
const LANGUAGES = {
  sh: { ending: 'sh', command: 'bash -euo pipefail "$1"' },
  js: { ending: 'mjs', command: 'node "$1"' },
  ts: {
    ending: 'ts',
    command: 'tsc --strict --skipLibCheck --module nodenext --types node "$1" && node "${1%.ts}.js"',
  },
  python: { ending: 'py', command: 'python "$1"' },
  yaml: { ending: 'yaml', command: CHECK_CARDS },
  json: { ending: 'json', command: CHECK_CARDS },
};

/** A position or a list of them, and its game. */
const POSITION = /^(?:- )?game: (\w+)$/m;
const checkPosition = (game) => `kards-gym arena ${game} random random --games 2 --position "$1"`;

const COMMAND = /^(\$ )?(kards-gym|npx|npm|node|python|pip) /m;
const FILE_NAME = /^(?:#|\/\/) ([\w-]+\.\w+)\n/;
const FIRST = /^<!-- first: (.+) -->$/m;
const NOT_RUN = /^<!-- not run(?: `(.+?)`)?: (\S.*) -->$/m;

/**
 * A page's code samples. Each has a `line`, and a `command` that tries its `file`, an `excuse`, or both if only one
 * of its lines is excused. Throws at a block that could be code and would have neither.
 */
export function samplesOf(text, page) {
  const tokens = markdown.parse(text, {});
  return tokens.flatMap(({ type, info, content, map }, at) => {
    if (type !== 'fence' && type !== 'code_block') return [];
    if (info === 'text' && !COMMAND.test(content)) return [];
    const line = map[0] + 1;
    const comment = tokens[at - 1]?.type === 'html_block' ? tokens[at - 1].content : '';
    const [, excusedLine, reason] = NOT_RUN.exec(comment) ?? [];
    if (reason && !excusedLine) return [{ line, excuse: reason }];
    if (!Object.hasOwn(LANGUAGES, info)) {
      throw new Error(`The block at ${page}:${line} would not be run. See docs/testing.md#code-samples.`);
    }
    const { ending, command } = LANGUAGES[info];
    const [, game] = (info === 'yaml' && POSITION.exec(content)) || [];
    const lines = content.split('\n').filter((one) => one !== excusedLine);
    return {
      line,
      command: game ? checkPosition(game) : command,
      file: FILE_NAME.exec(content)?.[1] ?? `sample-${line}.${ending}`,
      code: lines.join('\n'),
      first: FIRST.exec(comment)?.[1],
      excuse: reason && `${excusedLine}: ${reason}`,
    };
  });
}
