import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import GithubSlugger from 'github-slugger';
import { expect, test } from 'vitest';
import { make } from '../../env/index.js';
import { markdown, PAGES, readPage, ROOT } from './pages.js';
import { samplesOf } from './samples.js';

const READMES = ['README.md', 'README.zh.md'];

const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);

/** The links and images that stay in the project, as paths from the root with any anchor. */
const linksOf = (page) =>
  matches(markdown.render(readPage(page)), /<\w+ (?:href|src)="([^"]*)"/g)
    .filter((link) => !link.startsWith('https://'))
    .map((link) => decodeURI(link.startsWith('#') ? page + link : join(dirname(page), link)));

function anchorsOf(page) {
  const slugger = new GithubSlugger();
  const tokens = markdown.parse(readPage(page), {});
  return tokens
    .filter((_, at) => tokens[at - 1]?.type === 'heading_open')
    .map(({ children }) => slugger.slug(children.map(({ content }) => content).join('')));
}

function leadsSomewhere(link) {
  const [path, anchor] = link.split('#');
  return existsSync(join(ROOT, path)) && (anchor === undefined || anchorsOf(path).includes(anchor));
}

test.each(PAGES)('the links and anchors of %s lead somewhere', (page) => {
  expect(linksOf(page).filter((link) => !leadsSomewhere(link))).toEqual([]);
});

test.each(READMES)('%s links to every other page', (readme) => {
  const links = linksOf(readme);
  expect(PAGES.filter((page) => page !== readme && !links.includes(page))).toEqual([]);
});

test('the two READMEs have the same code, comments aside, and the same figures', () => {
  const [english, chinese] = READMES.map((page) => ({
    code: samplesOf(readPage(page), page).map(({ code }) => code.replace(/ +(#|\/\/) .*/g, '')),
    figures: matches(readPage(page), /^(\|.*\d.*)$/gm).map((row) => row.match(/\d+(\.\d+)?[MK%]?/g).sort()),
  }));
  expect(chinese).toEqual(english);
});

test.each([
  ['Kards-v0', 'docs/kards-env.md'],
  ['BossFight-v0', 'docs/boss-env.md'],
])("the page of %s has its spaces' sizes", (id, page) => {
  const { actionCount, observationSize } = make(id).game;
  expect(readPage(page)).toContain(`\`Discrete(${actionCount})\``);
  expect(readPage(page)).toContain(`of ${observationSize.toLocaleString('en')} bytes`);
});

test.each([
  ['Checkpoint', 'agents/checkpoints/checkpoint.ts'],
  ['Replay', 'env/core/recording/format.ts'],
  ['Shard', 'evaluation/arena/shards/format.ts'],
  ['Solution', 'agents/solvers/solution-file.ts'],
  ['Dataset', 'evaluation/collect/dataset.ts'],
  ['Saved fight', 'env/boss/fight.ts'],
])('the page of formats has the version that is written: %s', (name, source) => {
  const [, version] = /const (?:\w*VERSION|SAVE_FORMAT) = (\d+);/.exec(readPage(source));
  expect(readPage('docs/formats.md')).toMatch(new RegExp(`^\\| \\[${name}\\]\\S+ +\\| ${version} `, 'm'));
});
