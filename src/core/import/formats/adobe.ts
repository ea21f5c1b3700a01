import { BACKSLASH, isEscaped, LINE_FEED, TAB } from '../../util/utf8.ts';
import { Batch } from '../batch.ts';
import { checkRowLength, readLines } from '../files/text.ts';
import { RowError } from '../row.ts';
import type { Content } from '../files/content.ts';
import type { Format } from './format.ts';
import { sampleOf, takeRows } from './sample.ts';
import { CUT_SHORT } from './split-delimited.ts';

// Adobe's hit data has no quotes. A backslash goes before a tab, a line break or a backslash within a cell.

/** Feeds come in this, but some in UTF-8. Text in this is as good as never valid UTF-8. */
const USUAL_ENCODING = 'iso-8859-1';

/**
 * Fills the batch with the whole rows in a text. A feed has a thousand columns,
 * of which few are read, so no cell becomes a string. Each row is followed by an empty one per line break within it.
 */
function splitHits(batch: Batch, text: string): void {
  batch.write(text);
  const { bytes, starts, ends, escapes, firsts, size } = batch;
  let [cell, rows, breaks, start, end] = [1, 0, 0, 0, 0];
  for (let at = 0; at < size; at++) {
    const byte = bytes[at];
    if (byte === TAB || byte === LINE_FEED) {
      starts[cell] = start;
      ends[cell] = end;
      escapes[cell++] = 0;
      start = end = at + 1;
      if (byte === TAB) continue;
      for (; breaks > 0; breaks--) firsts[++rows] = cell;
      firsts[++rows] = cell;
    } else if (byte !== BACKSLASH) bytes[end++] = byte;
    else if ((bytes[end++] = bytes[++at]) === LINE_FEED) breaks++;
  }
  batch.rows = rows;
  batch.cells = firsts[rows];
}

/** Where the last line break that is not escaped ends, or 0. */
function endOfRows(text: string): number {
  for (let end = text.lastIndexOf('\n'); end >= 0; end = text.lastIndexOf('\n', end - 1))
    if (!isEscaped(text, end)) return end + 1;
  return 0;
}

async function* readHits(content: Content, encoding: string, width: number): AsyncGenerator<Batch> {
  const batch = new Batch();
  let open = '';
  for await (const chunk of readLines(content.bytes(), encoding, {
    otherwise: USUAL_ENCODING,
    keepsReturns: true,
  })) {
    if (!chunk.endsWith('\n')) {
      splitHits(batch, `${open}${chunk}\n`);
      return yield batch.rows === 0 || batch.width(0) < width ? batch.fill([CUT_SHORT]) : batch;
    }
    const end = endOfRows(chunk);
    if (end > 0) {
      splitHits(batch, open + chunk.slice(0, end));
      yield batch;
    }
    open = end > 0 ? chunk.slice(end) : open + chunk;
    checkRowLength(open.length);
  }
  if (open !== '') throw new RowError('the file ends within a cell. Fetch it again.');
}

/** Its header is a file of its own, so `peek` leaves that blank. */
export const adobe: Format = {
  peek: async (content, { encoding, sampleRows }) => {
    const sample = sampleOf(
      await takeRows(content.name, readHits(content, encoding, 0), sampleRows),
      0,
      sampleRows,
    );
    return sample.length > 0 ? [{ format: 'Adobe data feed', header: [], sample, above: 0 }] : [];
  },
  read: (content, { encoding, header }) => readHits(content, encoding, header.length),
};
