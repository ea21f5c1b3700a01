import { sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { treeOf, type Step } from '../../mining/match.ts';
import { testVisits } from '../population.ts';
import { contains, makeVisits, type Visit } from '../testing/make-visits.ts';
import { addTables, forEachTable } from './like-visits.ts';
import type { Likeness } from './spells.ts';
import { barsFor, joinTests, splitTrial, testAt } from './verdicts.ts';

const NAMES = ['0', '1', '2', '3', '4'];
const SECTION = [0, 1];
const BANDS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 19, 24];
// Far enough apart to be bands of their own.
const audience = { weights: [new Map(['a', 'b'].map((who, at) => [who, Array(5).fill(at)]))] };

const page = fc.integer({ min: 0, max: 4 });
const step = fc.oneof({ arbitrary: page, weight: 4 }, { arbitrary: fc.constant(SECTION), weight: 1 });
const sequence = fc.array<Step>(step, { minLength: 1, maxLength: 3 });
const visits = fc.array(
  fc.record({
    pages: fc.array(page.map(String), { maxLength: 22, size: 'max' }),
    converted: fc.boolean(),
    visitor: fc.integer({ min: 0, max: 20 }).map(String),
    weight: fc.constantFrom(1, 1, 3),
    who: fc.constantFrom('a', 'b'),
    value: fc.constantFrom(0, 19.99, 50, 4000),
  }),
  { maxLength: 40, size: 'max' },
);
const likeness: fc.Arbitrary<Likeness> = fc.record(
  {
    audience: fc.constant(audience),
    forced: fc.subarray<[number, number]>([
      [2, 0],
      [3, 1],
      [4, 2],
    ]),
    maxGap: fc.constantFrom(0, 2, Infinity, Infinity),
    given: fc.array(sequence, { maxLength: 2 }),
    holding: fc.array(sequence, { maxLength: 1 }),
    among: fc.record({ after: fc.array(step, { maxLength: 1 }), on: step }, { requiredKeys: ['after'] }),
  },
  { requiredKeys: ['audience', 'forced', 'maxGap'] },
);

/** Straight from the definition: a record for each step of each visit that has not completed the sequence before. */
function bruteForce(
  all: Visit[],
  steps: Step[],
  { forced, maxGap, given = [], holding = [], among }: Likeness,
) {
  const stageOf = new Map(forced);
  const isOn = (one: number, wanted: Step) => [wanted].flat().includes(one);
  const records = all.flatMap(({ pages: names, converted, weight = 1, who }) => {
    const pages = names.map(Number);
    const holds = (wanted: Step[], length: number) => contains(pages.slice(0, length), wanted, maxGap);
    return pages.flatMap((own, at) => {
      if (stageOf.has(own) || holds(steps, at)) return [];
      if (among && (!holds(among.after, at) || (among.on !== undefined && !isOn(own, among.on)))) return [];
      const before = pages.slice(0, at);
      const number = before.filter((one) => !stageOf.has(one)).length;
      const stratum = JSON.stringify([
        who,
        BANDS.findLast((start) => start <= number),
        Math.max(0, ...before.map((one) => stageOf.get(one) ?? 0)),
        given.map((one) => holds(one, at + 1)),
        holding.map((one) => holds(one, Infinity)),
        given.findIndex((one) => isOn(own, one.at(-1)!)),
      ]);
      return [{ stratum, completes: holds(steps, at + 1), weight, conversions: weight * Number(converted) }];
    });
  });
  const compared = records.flatMap((record) => {
    const like = records.filter(({ stratum, completes }) => stratum === record.stratum && !completes);
    const rate = sum(like, (one) => one.conversions) / sum(like, (one) => one.weight);
    return record.completes && like.length > 0 ? [{ ...record, rate }] : [];
  });
  const holders = all.filter(({ pages }) => contains(pages.map(Number), steps, maxGap));
  const counts = {
    visits: sum(holders, ({ weight }) => weight),
    converted: sum(holders, ({ weight, converted }) => weight! * Number(converted)),
  };
  const size = sum(compared, ({ weight }) => weight);
  if (size === 0 || 2 * size < counts.visits) return { ...counts, expected: NaN };
  return {
    ...counts,
    observed: sum(compared, ({ conversions }) => conversions),
    expected: expect.closeTo(
      sum(compared, ({ weight, rate }) => weight * rate),
      9,
    ),
  };
}

function trialOf(sequences: Step[][], own: Likeness) {
  const { tree, nodes } = treeOf(sequences);
  const orders = { count: 1, total: 1, capped: 0, cap: 100_000, typical: 40_000 };
  return { nodes, trial: { tree, orders, likeness: own, bars: barsFor(tree, () => 0.2) } };
}

const sequences = fc.array(sequence, { minLength: 1, maxLength: 6 });

test('expected conversions are those of the definition', () => {
  let compared = 0;
  const property = fc.property(visits, sequences, likeness, (all, list, own) => {
    const { trial, nodes } = trialOf(list, own);
    const tests = testVisits(makeVisits(all, NAMES), trial);
    for (const [at, steps] of list.entries()) {
      expect(testAt(tests, nodes[at])).toMatchObject(bruteForce(all, steps, own));
      compared += Number(tests.expected[nodes[at]] > 0);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(compared).toBeGreaterThan(50);
});

test('tables add up over sets of visitors', () => {
  const property = fc.property(visits, sequences, likeness, (all, list, own) => {
    const [whole, even, odd] = [[0, 1], [0], [1]].map((sides) => {
      const tables: Float64Array[] = [];
      const some = all.filter(({ visitor }) => sides.includes(Number(visitor) % 2));
      forEachTable(makeVisits(some, NAMES, true), trialOf(list, own).trial, (table) =>
        tables.push(table.slice()),
      );
      return tables;
    });
    expect(even.map((table, at) => addTables(table, odd[at]))).toEqual(whole);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a trial gives the same tests in any number of parts', () => {
  const property = fc.property(
    visits,
    sequences,
    likeness,
    fc.integer({ min: 1, max: 5 }),
    (all, list, own, count) => {
      const { trial } = trialOf(list, own);
      const table = makeVisits(all, NAMES);
      const parts = splitTrial(trial, count);
      const tests = parts.map((part) => testVisits(table, part));
      expect(joinTests(parts, tests)).toEqual(testVisits(table, trial));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('the error rates of all sequences add up to 5% at most, and nearly to it', () => {
  const shares = [0.5, 0.3, 0.2];
  const upTo = (length: number): number[][] =>
    length === 0 ? [[]] : [[], ...[0, 1, 2].flatMap((one) => upTo(length - 1).map((rest) => [one, ...rest]))];
  const { tree } = treeOf(upTo(8));
  const spent = sum(
    barsFor(tree, (page) => shares[page as number]),
    (bar) => Math.exp(-bar),
  );
  expect(spent).toBeLessThanOrEqual(0.05);
  expect(spent).toBeGreaterThan(0.0495);
});
