import {
  cell,
  exploreShop,
  exported,
  goal,
  grid,
  mined,
  pagesIn,
  recordsOf,
  region,
  row,
  slider,
  type,
} from './explore-support.ts';
import { dropFiles, expect, expectAccessible, settled, test, writeFile } from './support.ts';

test('each slider changes the table, the curve and the tree during the drag, and the export is the command line’s', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const path = await exploreShop(page);
  expect(await exported(page)).toBe(mined(path, '--keep', 'distinct'));
  const views = [
    grid(page),
    region(page, 'Entropy curve').getByRole('listbox'),
    region(page, 'Prefix tree').getByRole('tree'),
  ];
  for (const name of ['Sequences', 'Entropy curve', 'Prefix tree'])
    await expect(region(page, name)).toBeInViewport({ ratio: 1 });

  for (const [name, pixels] of [
    ['Minimum presence', 40],
    ['Minimum conversion rate', 62],
    ['Maximum conversion rate', -108],
  ] as const) {
    const before = await Promise.all(views.map((view) => view.innerHTML()));
    const { x, y, width, height } = (await slider(page, name).boundingBox())!;
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + pixels, y + height / 2, { steps: 6 });
    for (const [at, view] of views.entries())
      await expect.poll(() => view.innerHTML(), name).not.toBe(before[at]);
    await page.mouse.up();
    await settled(page);
  }

  const typed = (label: string) => page.getByLabel(label, { exact: true }).inputValue();
  const flags = [
    '--keep',
    'distinct',
    '--min-support',
    await typed('Presence at least'),
    '--min-rate',
    await typed('Rate from'),
  ];
  const expected = mined(path, ...flags, '--max-rate', await typed('Rate up to'));
  expect(await exported(page)).toBe(expected);
  const records = recordsOf(expected);
  await expect(page.getByText(new RegExp(`^${records.length} of [\\d,]+ shown$`))).toBeVisible();
  expect((await pagesIn(row(page, 0))).join(' > ')).toBe(records[0].sequence);

  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByLabel('Rate up to')).toHaveValue('100%');
});

test('an export asked for during a deeper search waits for it', async ({ page }) => {
  const path = await exploreShop(page, { keep: 'all' });
  await page.getByLabel('Presence at least').fill('10');
  await page.keyboard.press('Enter');
  expect(await exported(page)).toBe(mined(path, '--min-support', '10'));
});

test('every filter and search mode gives the command line’s rows', async ({ page }) => {
  const path = await exploreShop(page);
  await page.getByRole('checkbox', { name: 'Find the strongest, however rare' }).check();
  expect(await exported(page)).toBe(mined(path, '--top', '100', '--min-support', '1'));
  await expect(page.getByRole('treeitem', { name: 'The search was cut' }).first()).toBeAttached();
  await page.getByRole('button', { name: 'Reset filters' }).click();

  await page.getByText('More filters').click();
  await page.getByRole('checkbox', { name: 'Closed sequences only' }).check();
  await page.getByLabel('Presence counted in').selectOption('all');
  await page.getByLabel('Direction').selectOption('higher');
  await page.getByRole('checkbox', { name: 'Unconfirmed' }).check();
  await type(page, 'Maximum gap', '3');
  await type(page, 'Minimum length', '2');
  await type(page, 'Information at least', '0.00001');
  await page.getByRole('combobox', { name: 'Contains a page' }).fill('REVI');
  await page.getByRole('option', { name: '/reviews', exact: true }).click();
  await page.getByRole('combobox', { name: 'Ends with' }).fill('boots');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Remove *boots*' })).toBeVisible();
  const flags =
    '--keep closed --support-in all --direction higher --verdict unconfirmed --max-gap 3 --min-length 2 --min-information 0.00001';
  const expected = mined(path, ...flags.split(' '), '--contains', '/reviews', '--ends-with', '*boots*');
  expect(recordsOf(expected).length).toBeGreaterThan(0);
  expect(await exported(page)).toBe(expected);
});

test('one click gives the highest or the lowest rates', async ({ page }) => {
  const records = recordsOf(mined(await exploreShop(page, { keep: 'all' })));
  const byRate = (sign: number) =>
    records.toSorted((a, b) => sign * (Number(a.rate) - Number(b.rate)))[0].sequence;
  for (const [name, sign] of [
    ['Highest rates', -1],
    ['Lowest rates', 1],
  ] as const) {
    await page.getByRole('button', { name }).click();
    await expect.poll(async () => (await pagesIn(row(page, 0))).join(' > ')).toBe(byRate(sign));
  }
});

test('the scatter’s brush sets the filters', async ({ page }) => {
  await exploreShop(page);
  await page.getByRole('tab', { name: 'Scatter' }).click();
  await settled(page);
  const { x, y, width, height } = (await page.getByRole('tabpanel').boundingBox())!;
  await page.mouse.move(x + width * 0.5, y + height * 0.3);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.9, y + height * 0.6, { steps: 4 });
  await page.mouse.up();
  for (const label of ['Presence at least', 'Rate from', 'Rate up to']) {
    await expect(page.getByLabel(label)).toHaveValue(/^(?!0%|100%)[\d.]+%( & 5)?$/);
  }
});

test('an empty result names the filter to loosen, and a bad value says what is wrong', async ({ page }) => {
  await exploreShop(page);
  await type(page, 'Rate from', 'lots');
  await expect(page.getByRole('alert')).toContainText('must be a share from 0% to 100%');
  await type(page, 'Information at least', '0.9');
  await expect(page.getByText('No sequence passes these filters')).toBeVisible();
  await page.getByRole('button', { name: /Reset “Minimum information”/ }).click();
  await expect(row(page, 0)).toBeVisible();
});

test('forced steps are left out, and one click brings them back, marked', async ({ page }) => {
  await exploreShop(page);
  await expect(page.getByText(/Visits stop before \d forced steps/)).toBeVisible();
  await expect(grid(page).getByText('Forced step')).toHaveCount(0);
  await page.getByRole('button', { name: 'Include forced steps' }).click();
  await expect(cell(row(page, 0), 'verdict')).toHaveText('Forced step');
});

test('axe finds nothing, in either theme', async ({ page }) => {
  await exploreShop(page);
  await row(page, 0)
    .getByRole('button', { name: /similar/ })
    .click();
  await row(page, 0).getByRole('checkbox').check();
  await page.getByText('More filters').click();
  await settled(page);
  await expectAccessible(page);
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole('tab', { name: 'Overlap' }).click();
  await type(page, 'Information at least', '0.9');
  await expectAccessible(page);
});

test('axe finds nothing in the closer look', async ({ page }) => {
  // Few rows behind the dialog keep it quick.
  await exploreShop(page, { top: 1, keep: 'all' });
  await page.getByRole('button', { name: 'Show me those visits' }).click();
  for (const name of ['Visits', 'By segment', 'Over time', 'Side by side']) {
    await page.getByRole('tab', { name }).click();
    await settled(page);
    await expectAccessible(page);
  }
});

test('a selection whose pages were grouped gives way to the first row', async ({ page }) => {
  await exploreShop(page);
  await page.getByRole('combobox', { name: 'What about a sequence' }).fill('/search');
  await page.keyboard.press('Enter');
  const selected = region(page, 'Selected sequence');
  await expect(selected).toContainText('“/search”');
  const settings = { goal, stopAtForced: true, keep: 'distinct', group: ['/sear*'] };
  const analysis = { format: 'pathlift-analysis', version: 2, settings, chosen: [], names: [] };
  await dropFiles(page, writeFile('grouped.json', JSON.stringify(analysis)));
  await expect(row(page, 0)).toHaveAttribute('aria-selected', 'true');
  await settled(page);
  await expect(selected).toContainText(`visits with “${(await pagesIn(row(page, 0)))[0]}”`);
});
