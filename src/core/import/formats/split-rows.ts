import { BACKSLASH, LINE_FEED, QUOTE, SPACE, TAB } from '../../util/utf8.ts';
import type { Batch } from '../batch.ts';

const RETURN = 13;
const EACH_BYTE = 0x01010101;
const LINE_FEEDS = 0x0a0a0a0a;
const QUOTES = 0x22222222;

/** What may come of a cell that starts with a quote, besides the place of the separator after it. */
const OPEN = -1;
const BROKEN = -2;
const PLAIN = -3;

/** The next line feed, or byte that `marks` holds four times. `(x - 1) & ~x` has its top bit only for a zero. */
function findMark(view: DataView, from: number, marks: number): number {
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true);
    const own = word ^ marks;
    const feeds = word ^ LINE_FEEDS;
    const found = ((((own - EACH_BYTE) | 0) & ~own) | (((feeds - EACH_BYTE) | 0) & ~feeds)) & 0x80808080;
    if (found !== 0) return at + ((31 - Math.clz32(found & (~found + 1))) >> 3);
  }
}

/** Splits delimited text into rows of cells, as RFC 4180 says and as tools that ignore it write. */
export class RowSplitter {
  /** After a split: the first byte that belongs to no row, and whether that is for a quote that is broken. */
  end = 0;
  isBroken = false;
  /** After a split: the rows that hold a line break. Each is followed by an empty row per break. */
  readonly multiline: number[] = [];

  private readonly batch: Batch;
  private readonly delimiter: number;
  private readonly tabs: number;
  private breaks = 0;

  /** `columns` is how many cells a full row has, if that is known. */
  constructor(batch: Batch, delimiter: string, columns = 0) {
    this.tabs = delimiter === '\t' ? columns - 1 : 0;
    this.batch = batch;
    this.delimiter = delimiter.charCodeAt(0);
  }

  /** Fills the batch with the whole rows in a text. */
  split(text: string): void {
    const { batch } = this;
    batch.write(text);
    this.multiline.length = 0;
    this.isBroken = false;
    this.splitUpTo(batch.bytes.subarray(0, batch.size).lastIndexOf(LINE_FEED) + 1);
  }

  private splitUpTo(size: number): void {
    const { batch } = this;
    const { bytes, view, starts, ends, escapes, firsts } = batch;
    const delimiters = Math.imul(this.delimiter, EACH_BYTE);
    let cell = 1;
    let rows = 0;
    let rowStart = 0;
    this.breaks = 0;
    for (let at = 0; at < size; at++) {
      const first = bytes[at];
      let mark = first === QUOTE || first === SPACE ? this.readMarked(rowStart, at, size, cell) : PLAIN;
      if (mark === PLAIN) {
        starts[cell] = at;
        ends[cell] = mark = findMark(view, at, delimiters);
        escapes[cell] = 0;
      } else if (mark < 0) {
        this.isBroken = mark === BROKEN;
        break;
      }
      cell++;
      at = mark;
      if (bytes[at] !== LINE_FEED) continue;
      if (this.breaks > 0) this.multiline.push(rows);
      for (; this.breaks > 0; this.breaks--) firsts[++rows] = cell;
      firsts[++rows] = cell;
      rowStart = at + 1;
    }
    batch.rows = rows;
    batch.cells = firsts[rows];
    this.end = rowStart;
  }

  private skipSpaces(from: number): number {
    const { bytes } = this.batch;
    let at = from;
    while (bytes[at] !== this.delimiter && (bytes[at] === SPACE || bytes[at] === RETURN || bytes[at] === TAB))
      at++;
    return at;
  }

  /** Keeps the cell between two quotes if a separator follows, and returns where that is. */
  private close(cell: number, opening: number, closing: number, escape: number): number {
    const { bytes, starts, ends, escapes } = this.batch;
    const mark = this.skipSpaces(closing + 1);
    if (bytes[mark] !== this.delimiter && bytes[mark] !== LINE_FEED) return BROKEN;
    starts[cell] = opening + 1;
    ends[cell] = closing;
    escapes[cell] = escape;
    return mark;
  }

  /**
   * Snowplow and many databases write tabs and quote nothing, so a title may start with a quote.
   * In a line with just as many tabs as a row needs, each of them ends a cell.
   */
  private readMarked(rowStart: number, start: number, size: number, cell: number): number {
    const { breaks, batch } = this;
    const mark = this.readQuoted(start, size, cell);
    if (this.tabs <= 0 || mark === PLAIN) return mark;
    const end = findMark(batch.view, start, Math.imul(TAB, EACH_BYTE));
    if (mark === end || batch.bytes[end] === LINE_FEED) return mark;
    const line = batch.bytes.subarray(rowStart, batch.bytes.indexOf(LINE_FEED, end));
    if (line.filter((byte) => byte === TAB).length !== this.tabs) return mark;
    this.breaks = breaks;
    return PLAIN;
  }

  private readQuoted(start: number, size: number, cell: number): number {
    const { bytes, view } = this.batch;
    const opening = bytes[start] === QUOTE ? start : this.skipSpaces(start);
    if (bytes[opening] !== QUOTE) return PLAIN;
    let escape = 0;
    let breaks = 0;
    let at = findMark(view, opening + 1, QUOTES);
    for (; bytes[at] === LINE_FEED || bytes[at + 1] === QUOTE; at = findMark(view, at + 1, QUOTES)) {
      if (bytes[at] === QUOTE) escape = bytes[++at];
      // After a space, a quote is taken for one only if it closes on its line.
      else if (opening > start) return PLAIN;
      else if (at + 1 === size) return OPEN;
      else breaks++;
    }
    const mark = this.close(cell, opening, at, escape);
    if (mark === BROKEN) return opening > start ? PLAIN : this.readLoosely(opening, at, cell);
    this.breaks += breaks;
    return mark;
  }

  /** Spark and MySQL put a backslash before a quote. Other tools quote nothing, and a title may start with one. */
  private readLoosely(opening: number, stray: number, cell: number): number {
    const { bytes, view } = this.batch;
    let at = opening + 1;
    while (bytes[at] !== QUOTE && bytes[at] !== LINE_FEED)
      at += bytes[at] === BACKSLASH && bytes[at + 1] !== LINE_FEED ? 2 : 1;
    const mark = bytes[at] === QUOTE ? this.close(cell, opening, at, BACKSLASH) : BROKEN;
    if (mark !== BROKEN) return mark;
    const end = findMark(view, opening, Math.imul(this.delimiter, EACH_BYTE));
    const quotes = bytes.subarray(opening, end).filter((byte) => byte === QUOTE).length;
    return stray < end && quotes % 2 === 0 ? PLAIN : BROKEN;
  }
}
