import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Content } from '../files/content.ts';
import { adobe } from './adobe.ts';
import type { FileTable } from './format.ts';

const cell = fc.string({ unit: fc.constantFrom('a', 'é', '\t', '\n', '\\', '"', '\r', '\0'), maxLength: 6 });
const hits = fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }), { minLength: 1, maxLength: 8 });

test('hits come back as they were written, wherever the chunks end', async () => {
  await fc.assert(
    fc.asyncProperty(hits, fc.integer({ min: 1, max: 40 }), fc.boolean(), async (rows, size, hasEnd) => {
      const lines = rows.map((row) => row.map((text) => text.replace(/[\t\n\\]/g, '\\$&')).join('\t'));
      const text = lines.join('\n') + (hasEnd || lines.at(-1)!.endsWith('\n') ? '\n' : '');
      const bytes = new TextEncoder().encode(text);
      const content = {
        async *bytes() {
          for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
        },
      } as unknown as Content;
      const table = { encoding: 'utf-8', header: ['a', 'b', 'c'] } as FileTable;
      const read: string[][] = [];
      for await (const batch of adobe.read(content, table, []))
        for (let row = 0; row < batch.rows; row++) read.push(batch.texts(row));
      // An empty row stands for each line break within a hit, so that rows count as lines do.
      expect(read).toEqual(rows.flatMap((row) => [row, ...(row.join().match(/\n/g) ?? []).map(() => [])]));
    }),
    { seed: 1, numRuns: 300 },
  );
});
