import { describe, expect, test } from 'vitest';
import { formatSequence } from '../../format.ts';
import { readLog } from '../../import/read-log.ts';
import { plantedEffects } from '../../sample/planted.ts';
import { SAMPLE_GOAL, SAMPLE_VISITS, sampleShop } from '../../sample/sample-shop.ts';
import { guidedSettings } from '../../settings/settings.ts';
import { prepareVisits } from '../../visits/prepare-visits.ts';
import { inlineWork } from '../../work.ts';
import type { Evidence } from './evidence.ts';
import { weighVisits } from './weigh-visits.ts';
import { alike, contains, evidenceOf, listFindings } from '../testing/make-visits.ts';
import { confirmedKeys } from '../testing/calibrations.ts';
import { PLANTED, worlds } from '../testing/worlds.ts';

const verdictOf = ({ tested }: Evidence, page: string) =>
  tested.find(({ pages }) => pages.join() === page)?.verdict;

describe('verdicts', () => {
  test('put a difference down to length where it vanishes among visits that had got as far', async () => {
    const visits = [...alike('x', 1000, 10), ...alike('x A x', 400, 80), ...alike('x y x', 600, 120)];
    const evidence = await evidenceOf(visits);
    expect(verdictOf(evidence, 'A')).toBe('length');
    // The example of docs/method.md.
    expect(evidence.tested).toContainEqual(
      expect.objectContaining({ pages: ['A'], expected: 80, adjustedRatio: 1, atStake: 0 }),
    );
    expect(confirmedKeys(evidence)).toEqual([]);
  });

  test('do not confirm a page whose raw and adjusted directions disagree', async () => {
    const visits = [...alike('x', 2000, 20), ...alike('x A x', 1000, 200), ...alike('x x x', 300, 120)];
    expect(verdictOf(await evidenceOf(visits), 'A')).toBe('length');
  });

  test('do not confirm a page that is only crowded out by one that matters', async () => {
    const rest = ['B C', 'B D', 'C D'].flatMap((path) => alike(path, 2000, 40));
    const evidence = await evidenceOf([
      ...rest,
      ...['A B', 'A C', 'A D'].flatMap((path) => alike(path, 1000, 200)),
    ]);
    expect(['A', 'B', 'C', 'D'].map((page) => verdictOf(evidence, page))).toEqual([
      'confirmed',
      ...Array(3).fill('unconfirmed'),
    ]);
  });

  test('count a visitor once, however often they return', async () => {
    const few = [...alike('A', 10, 3), ...alike('B', 90, 9)];
    const returning = few.flatMap((visit) => Array(50).fill(visit));
    const strangers = returning.map((visit, index) => ({ ...visit, visitor: String(index) }));
    expect(verdictOf(await evidenceOf(returning), 'A')).toBe('unconfirmed');
    expect(verdictOf(await evidenceOf(strangers), 'A')).toBe('confirmed');
    expect(verdictOf(await evidenceOf(few.map((visit) => ({ ...visit, weight: 50 }))), 'A')).toBe(
      'confirmed',
    );
  });
});

describe('who came', () => {
  const on = (who: string, path: string, count: number, converted: number) =>
    alike(path, count, converted).map((visit) => ({ ...visit, who, visitor: `${who} ${visit.visitor}` }));

  test('explains a page that only a reluctant audience sees, and is named', async () => {
    const evidence = await evidenceOf(
      [
        ...on('mobile', 'x app', 2000, 20),
        ...on('mobile', 'x y', 3000, 30),
        ...on('desktop', 'x y', 5000, 500),
      ].map((visit) => ({ ...visit, pages: [...visit.pages, 'x'] })),
    );
    expect(confirmedKeys(evidence)).toEqual([]);
    const { finding, explainedBy } = evidence.explained.find((one) => one.finding.pages[0] === 'app')!;
    expect(finding).toMatchObject({ verdict: 'audience', expected: expect.closeTo(20, -1) });
    expect(explainedBy).toMatchObject({ share: 1, isInseparable: false });
    expect(explainedBy!.value === 'mobile').toBe(!explainedBy!.isOutside);
    expect(evidence.audience.gaps).toMatchObject([{ column: 'device', inside: { visits: 5000 } }]);
  });

  test('can reverse a gap: a page that helps on each device is not called harmful', async () => {
    const { explained, keyFindings } = await evidenceOf([
      ...on('mobile', 'help', 9000, 270),
      ...on('mobile', 'x', 3000, 30),
      ...on('desktop', 'help', 1000, 300),
      ...on('desktop', 'x', 7000, 1050),
    ]);
    expect(keyFindings.map(({ finding }) => finding.pages)).not.toContainEqual(['help']);
    const { finding } = explained.find((one) => one.finding.pages[0] === 'help')!;
    expect(finding).toMatchObject({ direction: 'lower', verdict: 'audience' });
    expect(finding.adjustedLow).toBeGreaterThan(1);
  });

  test('cannot be told from a page that one audience always sees, and no other', async () => {
    const { tested, keyFindings } = await evidenceOf([
      ...on('ad', 'offer', 2000, 400),
      ...on('rest', 'x', 8000, 160),
    ]);
    expect(keyFindings).toEqual([]);
    expect(tested).toContainEqual(
      expect.objectContaining({ pages: ['offer'], verdict: 'unconfirmed', expected: null }),
    );
  });

  test('is not invented by a column with a value for each visitor', async () => {
    const visits = worlds.onePage(5000, 1);
    const [plain, named] = [visits, visits.map((visit) => ({ ...visit, who: visit.visitor }))];
    expect((await evidenceOf(named)).keyFindings).toEqual((await evidenceOf(plain)).keyFindings);
  });
});

describe('key findings', () => {
  // /journal leads away from the planted pairs, so it can be a finding too.
  test.each([
    [5, true],
    [2, false],
  ])(
    'of sample shop %i are its planted effects, stopping at the checkout: %s',
    async (seed, stopAtForced) => {
      const body = new Blob([...sampleShop(SAMPLE_VISITS, seed)]);
      const settings = { ...guidedSettings, goal: [SAMPLE_GOAL], stopAtForced };
      const log = await readLog([{ name: 'shop.csv', size: body.size, body }], settings, inlineWork());
      const { keyFindings } = await weighVisits(prepareVisits(log, settings), Infinity, inlineWork());
      expect(keyFindings.filter(({ finding }) => finding.pages[0] !== '/journal')).toHaveLength(
        plantedEffects.length,
      );
      const someCounts = expect.objectContaining({ left: expect.any(Number) });
      for (const { kind, pages } of plantedEffects) {
        expect(keyFindings).toContainEqual({
          finding: expect.objectContaining({ pages, direction: kind === 'lowers' ? 'lower' : 'higher' }),
          isLead: false,
          orderMatters: kind === 'order' ? true : null,
          leaving: kind === 'lowers' ? someCounts : null,
          dataNeeded: null,
        });
      }
    },
  );

  test('are never forced steps, and are found beside them', async () => {
    const visits = worlds.pair(10_000, 1).map((visit, index) => ({
      ...visit,
      pages: [...visit.pages, visit.converted || index % 50 === 0 ? 'pay' : 'leave'],
    }));
    const evidence = await evidenceOf(visits);
    expect(evidence.forced.map(({ page }) => page)).toEqual(['pay', 'leave']);
    expect(confirmedKeys(evidence)).toEqual([formatSequence(PLANTED)]);
    const rows = await listFindings(visits, {}, evidence);
    expect(rows.map(({ forcedStep }) => forcedStep)).toEqual(
      rows.map(({ pages }) => /pay|leave/.test(pages.join())),
    );
  });

  test('show two pages once where their order makes no difference', async () => {
    const { keyFindings } = await evidenceOf(worlds.bothPages(10_000, 1));
    expect(
      keyFindings
        .filter(({ isLead }) => !isLead)
        .map(({ finding, orderMatters }) => [finding.pages.toSorted(), orderMatters]),
    ).toEqual([[PLANTED, false]]);
  });

  test('name a page that matters by itself, though two views of it matter more clearly', async () => {
    const evidence = await evidenceOf([
      ...alike('splash x y', 6000, 240),
      ...alike('splash splash x', 3000, 3),
      ...['x y x', 'y x y', 'z x y', 'x z z'].flatMap((path) => alike(path, 4000, 280)),
    ]);
    expect(confirmedKeys(evidence)).toEqual(['splash']);
  });

  test('take a section in any letter case, and not the pages that sort between its spellings', async () => {
    const { keyFindings } = await evidenceOf([
      ...alike('/ /Shoes/red', 500, 100),
      ...['/Shoes/blue', '/Shoes/tan', '/shoes/green'].flatMap((page) => alike(`/ ${page}`, 400, 80)),
      ...['/about', '/hats', '/news'].flatMap((page) => alike(`/ ${page}`, 3000, 150)),
    ]);
    expect(keyFindings.map(({ finding }) => [finding.pages.join(), finding.visits])).toEqual([
      ['/Shoes/*', 1700],
    ]);
  });

  test('leave out the end of a fixed flow, which is the outcome by another name', async () => {
    const evidence = await evidenceOf([
      ...alike('w a w', 2000, 1900),
      ...['w a x', 'w a y', 'w a z', 'w a'].flatMap((path) => alike(path, 400, 20)),
      ...alike('w b w', 300, 150),
      ...['w b x', 'w b y', 'w b z', 'w b'].flatMap((path) => alike(path, 100, 1)),
    ]);
    expect(evidence.folds[0].leader.pages).toEqual(['a', 'w']);
    expect(confirmedKeys(evidence).sort()).toEqual(['b', 'x', 'y', 'z']);
  });

  test('keep a failure that only shuts visits out of the end of a fixed flow', async () => {
    const evidence = await evidenceOf([
      ...['w a b end', 'w b a end'].flatMap((path) => alike(path, 1000, 950)),
      ...['w a b c', 'w b a c'].flatMap((path) => alike(path, 300, 15)),
      ...['w a fail end', 'w b fail end'].flatMap((path) => alike(path, 40, 38)),
      ...['w a fail c', 'w b fail c'].flatMap((path) => alike(path, 200, 10)),
    ]);
    expect(confirmedKeys(evidence)).toContain('fail');
    expect(confirmedKeys(evidence)).not.toContain('end');
  });

  test('are leads where the visits are too few, with the data that would settle them', async () => {
    const visits = [...alike('A', 30, 6), ...['B', 'C', 'D', 'E'].flatMap((page) => alike(page, 150, 6))];
    const { keyFindings } = await evidenceOf(visits);
    expect(keyFindings).toMatchObject([
      { finding: { pages: ['A'], visits: 30, converted: 6 }, isLead: true },
    ]);
    const more = visits.map((visit) => ({ ...visit, weight: keyFindings[0].dataNeeded! }));
    expect(confirmedKeys(await evidenceOf(more))).toEqual(['A']);
  });
});

describe('the evidence', () => {
  const visits = worlds
    .strongPair(4000, 2)
    .map((visit, index) => ({ ...visit, visitor: String(index % 2500) }));

  test('is the same whatever the order of the visits', async () => {
    const mixed = visits.map((visit) => ({ ...visit, who: `kind ${Number(visit.visitor) % 7}` }));
    expect(await evidenceOf(mixed.toReversed())).toEqual(await evidenceOf(mixed));
  });

  test('has the true overlaps of the top findings and of their echoes', async () => {
    const { overlaps, folds } = await evidenceOf(visits, 2);
    const holding = (...sequences: string[][]) =>
      visits.filter(({ pages }) => sequences.every((one) => contains(pages, one, 2))).length;
    const { sequences, together } = overlaps;
    expect(together[0]).toEqual(sequences.map((other) => holding(sequences[0], other)));
    const { leader, echoes } = folds.find((fold) => fold.echoes.length > 1)!;
    expect(echoes.map(({ overlap }) => overlap)).toEqual(
      echoes.map(({ pages }) => holding(pages, leader.pages) / holding(pages)),
    );
  });

  test.each([
    ['one visit', alike('A', 1, 1)],
    ['no conversion', alike('A B', 50, 0)],
    ['one visitor', alike('A B', 50, 20).map((visit) => ({ ...visit, visitor: 'only' }))],
    ['empty visits', alike('A', 50, 20).map((visit) => ({ ...visit, pages: [] }))],
  ])('of %s has no findings and survives JSON', async (_, few) => {
    const evidence = { ...(await evidenceOf(few)), design: null };
    expect(evidence.keyFindings).toEqual([]);
    expect(JSON.parse(JSON.stringify(evidence))).toEqual(evidence);
  });
});
