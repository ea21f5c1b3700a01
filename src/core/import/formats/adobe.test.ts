import fc from 'fast-check';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import type { Content } from '../files/content.ts';
import { entriesOf, lines, pagesOf, read, refusal, skippedOf } from '../testing/read.ts';
import { adobe } from './adobe.ts';
import type { FileTable } from './format.ts';

const tabbed = (...rows) => Buffer.from(lines(...rows).replaceAll('|', '\t'), 'latin1');
const header = tabbed(
  'post_visid_high|post_visid_low|visit_num|visit_start_time_gmt|visit_page_num|post_pagename|post_page_event|post_event_list|exclude_hit|hit_source',
);
const hits = tabbed(
  '7|8|1|1773100786|1|"Café|0|100,11|0|1',
  '7|8|1|1773100786|2|a\\|b\\\nc\\\\|0||0|1',
  '7|8|1|1773100786|3|robot|0||4|1',
  '7|8|1|1773100786|4|upload|0||0|7',
  '7|8|1|1773100786|5|link|100|200,1=2|0|1',
  '7|8|2|1773200000|1|Home|0||0|1',
);
const lookup = strToU8('1\tLynx\n');

test.each([
  ['loose files', { 'browser.tsv': lookup, 'hit_data.tsv': hits, 'column_headers.tsv': header }],
  ['a zip', zipSync({ 'hit_data.tsv': hits, 'column_headers.tsv': header, 'browser.tsv': lookup })],
  ['numbered files', { '01-shop_2026-03-09.tsv.gz': gzipSync(hits), 'column_headers.tsv': header }],
])('a data feed in %s is read with its escapes and exclusions', async (_, files) => {
  for (const threads of [1, 9]) {
    const log = await read(files, {}, { threads });
    expect(pagesOf(log)).toEqual({ '7|8|1|1773100786': '"Café a\tb\nc\\', '7|8|2|1773200000': 'Home' });
    expect(entriesOf(log).map(({ event }) => event)).toEqual(['', '', 'purchase', '']);
    expect(skippedOf(log)).toEqual({ 'excluded by exclude_hit': [4], 'excluded by hit_source': [5] });
  }
});

test('half a feed names the other half', async () => {
  expect((await refusal({ 'hit_data.tsv': hits })).message).toMatch(/Add the column_headers.tsv/);
  expect((await refusal({ 'column_headers.tsv': header })).message).toMatch(/Add its hit_data.tsv/);
});

test('a carriage return within a cell ends no row', async () => {
  const own = tabbed('7|8|1|9|1|a\rb|0||0|1', '7|8|1|9|2|c\\\r\\\nd|0||0|1');
  const log = await read({ 'hit_data.tsv': own, 'column_headers.tsv': header }, {}, { chunk: 3 });
  expect([pagesOf(log), skippedOf(log)]).toEqual([{ '7|8|1|9': 'a\rb c\r\nd' }, {}]);
});

test('each day is read under its own header, and never under that of another', async () => {
  const ids = 'post_visid_high|post_visid_low|visit_num';
  const day = (date, names, row) => ({
    [`01-shop_${date}.tsv`]: tabbed(row),
    [`shop_${date}-lookup_data.zip`]: zipSync({ 'column_headers.tsv': tabbed(names) }),
  });
  const days = {
    ...day('2026-03-09', `${ids}|post_pagename|prop1`, '7|8|1|Home|x'),
    ...day('2026-03-10', `${ids}|evar1|post_pagename`, '7|8|2|y|Cart'),
  };
  expect(pagesOf(await read(days))).toEqual({ '7|8|1': 'Home', '7|8|2': 'Cart' });
  for (const [row, cause] of [
    ['7|8|3|Help|z', /Several different headers/],
    ['7|8|3|Help', /It has 4 columns, and the header has 5/],
  ])
    expect((await refusal({ ...days, '01-shop_2026-03-11.tsv': tabbed(row) })).message).toMatch(cause);
});

const cell = fc.string({ unit: fc.constantFrom('a', 'é', '\t', '\n', '\\', '"', '\r', '\0'), maxLength: 6 });
const anyHits = fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }), { minLength: 1, maxLength: 8 });

test('hits come back as they were written, wherever the chunks end', async () => {
  await fc.assert(
    fc.asyncProperty(anyHits, fc.integer({ min: 1, max: 40 }), fc.boolean(), async (rows, size, hasEnd) => {
      const written = rows.map((row) => row.map((text) => text.replace(/[\t\n\\]/g, '\\$&')).join('\t'));
      const text = written.join('\n') + (hasEnd || written.at(-1)!.endsWith('\n') ? '\n' : '');
      const bytes = new TextEncoder().encode(text);
      const content = {
        async *bytes() {
          for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
        },
      } as unknown as Content;
      const table = { encoding: 'utf-8', header: ['a', 'b', 'c'] } as FileTable;
      const found: string[][] = [];
      for await (const batch of adobe.read(content, table, []))
        for (let row = 0; row < batch.rows; row++) found.push(batch.texts(row));
      // An empty row stands for each line break within a hit, so that rows count as lines do.
      expect(found).toEqual(rows.flatMap((row) => [row, ...(row.join().match(/\n/g) ?? []).map(() => [])]));
    }),
    { seed: 1, numRuns: 300 },
  );
});
