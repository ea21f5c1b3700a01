import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomLcg } from 'd3-random';
import { expect, test } from 'vitest';
import { blogShop, csvOf, type Taken } from '../core/story/testing/csv.ts';
import { pathlift, scratchFolder } from './testing/pathlift.ts';

function run(paths: Taken[], command: string, ...flags: string[]) {
  const path = join(scratchFolder(), 'shop.csv');
  writeFileSync(path, csvOf(paths));
  return pathlift(command, path, '--goal', '/thanks', ...flags);
}

const CHECKOUT: Taken[] = [
  [['/home', '/cart', '/pay/card'], 60, 50],
  [['/home', '/cart', '/pay/wallet'], 60, 50],
  [['/home', '/cart'], 40, 0],
  [['/home', '/logout'], 400, 0],
  [['/home', '/sale', '/home'], 1000, 0],
];

test.each([[[]], [['--stop-at-forced']]])(
  'mine %j tells the funnel in order and the closing pages, once',
  (flags) => {
    const lines = run(CHECKOUT, 'mine', ...flags)
      .stderr.trim()
      .split('\n');
    expect(lines).toEqual([
      expect.stringContaining('Funnel: /cart > /pay/card | /pay/wallet. Closing pages: /logout.'),
    ]);
    expect(lines[0]).toContain(flags.length > 0 ? 'Visits stop before these' : '--stop-at-forced ends');
  },
);

test('a named stage that matches no page is told, with its nearest', () => {
  const { stderr } = run(CHECKOUT, 'mine', '--step', '/kart', '--step', '/pay/* | /gone');
  expect(stderr).toContain('Funnel: No visit has "/kart" before its goal. Nearest: /cart');
  expect(stderr).toContain('No visit has "/gone"');
  expect(stderr).not.toContain('"/pay/*"');
});

test.each(['count', 'features'])('%s takes a section, and notes only one that matches nothing', (command) => {
  const { stdout, stderr } = run(
    blogShop(),
    command,
    '--sequence',
    '/blog/*',
    '--sequence',
    '/news/*',
    '--format',
    'csv',
  );
  expect(stderr).toContain('/news/*');
  expect(stderr).not.toContain('/blog/*');
  const isCounted = command === 'count' ? /^\/blog\/\*,800,16,/gm : /,1,0\r?$/gm;
  expect(stdout.match(isCounted)).toHaveLength(command === 'count' ? 1 : 800);
});

test('3,000 visits of about 40 events are mined at a support that fits', { timeout: 120_000 }, () => {
  const random = randomLcg(1);
  const pick = () => Math.floor(60 * random() ** 1.5);
  const visits = Array.from({ length: 3000 }, (_, at): Taken => [
    Array.from({ length: 15 + (at % 51) }, () => `e${pick()}`),
    1,
    Number(at % 7 === 0),
  ]);
  const { status, stdout, stderr } = run(visits, 'mine', '--format', 'csv', '--keep', 'distinct');
  expect(status).toBe(0);
  expect(stderr).toMatch(/default minimum support, so it was raised to/);
  expect(stdout.split('\n').length).toBeGreaterThan(60);
});

test('the length gives way on long visits, unless it was typed', { timeout: 120_000 }, () => {
  const random = randomLcg(2);
  const visits = Array.from({ length: 600 }, (_, at): Taken => [
    Array.from({ length: 100 }, () => `e${Math.floor(60 * random())}`),
    1,
    Number(at % 7 === 0),
  ]);
  const notes = (...flags: string[]) =>
    run(visits, 'mine', '--top', '3', '--keep', 'distinct', ...flags).stderr;
  expect(notes()).toContain('these have at most 2 pages');
  expect(notes('--max-length', '4')).toMatch(/^Too many sequences reach .* raised to/m);
});

/** Ten visits share 2^pages sequences, and the other 190 share three. */
function runCrowded(pages: number, command: string, ...flags: string[]) {
  const long: Taken = [Array.from({ length: pages }, (_, page) => `/step${page}`), 10, 0];
  return run([long, [['/home', '/sale'], 190, 40]], command, '--max-length', '0', '--keep-robots', ...flags);
}

test.each([
  ['mine', 21, []],
  ['report', 21, ['--no-stop-at-forced']],
  ['frequent', 24, []],
])('%s raises the default support, and says so', { timeout: 120_000 }, (command, pages, flags) => {
  const { status, stdout, stderr } = runCrowded(pages, command, ...flags);
  expect([status, stderr]).toEqual([0, expect.stringContaining('it was raised to 11 visits')]);
  expect(stdout).toContain('/sale');
  expect(stdout).not.toMatch(/step0 (>|→) /);
});

test('features says so too, where a filter by verdict keeps it from pruning', { timeout: 120_000 }, () => {
  const { status, stderr } = runCrowded(
    21,
    'features',
    '--no-stop-at-forced',
    '--keep',
    'all',
    '--verdict',
    'confirmed',
  );
  expect([status, stderr]).toEqual([0, expect.stringContaining('it was raised to 11 visits')]);
});

test('a support that was asked for is not raised', () => {
  const { status, stderr } = runCrowded(24, 'frequent', '--min-support', '5');
  expect([status, stderr]).toEqual([1, expect.stringContaining('that fits is a count of 11')]);
});
