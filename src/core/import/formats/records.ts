import { isEscaped } from '../../util/utf8.ts';
import { columnKey } from '../column-name.ts';
import { limits } from '../limits.ts';
import { names } from '../plan/names.ts';
import type { Top } from './format.ts';

// Nested records, from JSON or Parquet, as rows: a column per path of keys, named like `properties.time`.

const DEEPEST = 6;
const SEARCHED_HITS = 5000;
const HITS = /(?:events|hits|actions|activities|interactions|views|clicks|steps|touchpoints)$/;
const GA4_ORDER_FIELDS = [
  ['ecommerce', 'purchase_revenue_in_usd'],
  ['ecommerce', 'transaction_id'],
  ['event_params', 'transaction_id'],
];

export type Fields = Record<string, unknown>;

export function isRecord(value: unknown): value is Fields {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    !(value instanceof Date) &&
    !ArrayBuffer.isView(value)
  );
}

/** BigQuery's way to hold parameters, as in GA4: `[{ key, value: { string_value, int_value, … } }]`. */
function isParameters(value: unknown): value is Fields[] {
  return (
    Array.isArray(value) &&
    value.length > 0 &&
    value.every((item) => isRecord(item) && typeof item.key === 'string')
  );
}

function parameterValue({ value }: Fields): unknown {
  return isRecord(value)
    ? Object.values(value).find((typed) => typed !== null && typed !== undefined)
    : value;
}

function child(value: unknown, key: string): unknown {
  if (isRecord(value)) return Object.hasOwn(value, key) ? value[key] : undefined;
  const parameter = isParameters(value) ? value.find((item) => item.key === key) : undefined;
  return parameter && parameterValue(parameter);
}

export function cellText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean')
    return String(value);
  if (value instanceof Date) return value.toJSON() ?? '';
  if (value instanceof Uint8Array)
    return Array.from(value, (byte) => byte.toString(16).padStart(2, '0')).join('');
  // A list of pages, as a path. Records within it have no text of their own.
  return Array.isArray(value)
    ? JSON.stringify(value.map((item) => (typeof item === 'object' ? '' : cellText(item))))
    : '';
}

function collectFields(value: unknown, path: string[], found: Map<string, string[]>): void {
  if (found.size > limits.columns) return;
  const entries = isRecord(value)
    ? Object.entries(value)
    : isParameters(value)
      ? value.map((item): [string, unknown] => [String(item.key), parameterValue(item)])
      : null;
  if (entries && path.length < DEEPEST)
    for (const [key, inner] of entries) collectFields(inner, [...path, key], found);
  else found.set(path.join('\0'), path);
}

export function hasFields(value: unknown): boolean {
  return isRecord(value) || isParameters(value);
}

export function startsWith(path: string[], start: string[]): boolean {
  return start.every((key, at) => key === path[at]);
}

/** The fields that any of the records has, each as the keys that lead to it. */
export function fieldsOf(records: unknown[]): string[][] {
  const found = new Map<string, string[]>();
  for (const record of records) collectFields(record, [], found);
  return [...found.values()];
}

export function fieldText(record: unknown, path: string[]): string {
  let value = record;
  for (const key of path) value = child(value, key);
  return cellText(value);
}

/** A record for each item of the list that the keys lead to, through any lists on the way. */
function unnest(record: Fields, [key, ...deeper]: string[] = []): Fields[] {
  const value = key === undefined ? undefined : record[key];
  if (!Array.isArray(value) && !isRecord(value)) return [record];
  const items: unknown[] = Array.isArray(value) ? value : [value];
  return (items.length > 0 ? items : [{}])
    .flatMap((item): unknown[] => (isRecord(item) ? unnest(item, deeper) : [item]))
    .map((item) => ({ ...record, [key]: item }));
}

export function recordToRows(
  record: Fields,
  { fields = [], list }: Pick<Top, 'fields' | 'list'>,
  places: number[],
): string[][] {
  return (list ? unnest(record, list) : [record]).map((one) => {
    const row = Array<string>(fields.length).fill('');
    for (const place of places) row[place] = fieldText(one, fields[place]);
    return row;
  });
}

function hasField(fields: string[][], known: string[]): boolean {
  const keys = new Set(known.map(columnKey));
  return fields.some((path) => keys.has(columnKey(path[path.length - 1])));
}

/** Each list of records within these, with its items' fields. Outer lists come first. */
function listsIn(records: Fields[], depth = 0): { path: string[]; fields: string[][] }[] {
  const lists = fieldsOf(records).flatMap((path) => {
    const values = records.map((record) => path.reduce(child, record));
    const items = values.filter(Array.isArray).flat().filter(isRecord).slice(0, SEARCHED_HITS);
    return items.length > 0 ? [{ path, items }] : [];
  });
  const inner = (depth < DEEPEST ? lists : []).flatMap(({ path, items }) =>
    listsIn(items, depth + 1).map((list) => ({ ...list, path: [...path, ...list.path] })),
  );
  return [...lists.map(({ path, items }) => ({ path, fields: fieldsOf(items) })), ...inner];
}

/** Where a record is a whole visit: its list of hits, which have pages or events as it has not. */
function findList(records: Fields[], fields: string[][]): string[] | undefined {
  if (hasField(fields, names.page)) return undefined;
  const lists = listsIn(records);
  // An event's own lists, such as the products that were bought, are no hits.
  const isEvent = hasField(fields, names.event);
  const withPages = lists.find(
    (list) => hasField(list.fields, names.page) && (!isEvent || list.path.length === 1),
  );
  const isPath = (path: string[]): boolean =>
    hasField([path], names.path) && records.some((record) => /^\["[^"]|>/.test(fieldText(record, path)));
  if (withPages || isEvent || fields.some(isPath)) return withPages?.path;
  const named = lists.find(({ path }) => HITS.test(columnKey(path[path.length - 1])));
  return (named ?? lists.findLast((list) => hasField(list.fields, [...names.time, ...names.event])))?.path;
}

/** GA4 has these on purchases alone, and the first records may hold none. */
function withOrderFields(fields: string[][], records: Fields[]): string[][] {
  const has = (...path: string[]): boolean => fields.some((own) => path.every((key, at) => own[at] === key));
  if (!has('event_params', 'ga_session_id') || !records.some((record) => 'ecommerce' in record))
    return fields;
  return [...fields, ...GA4_ORDER_FIELDS.filter((path) => !has(...path))];
}

/** The columns are those that any of the records has; the first of them are the sample. */
export function describeRecords(format: string, records: Fields[], sampleRows: number): Top[] {
  const outer = fieldsOf(records);
  if (outer.length === 0) return [];
  const list = findList(records, outer);
  const rows = records.flatMap((record) => unnest(record, list));
  const fields =
    list === undefined ? withOrderFields(outer, records) : fieldsOf(rows.slice(0, SEARCHED_HITS));
  const sample = rows.slice(0, sampleRows).map((record) => fields.map((path) => fieldText(record, path)));
  return [{ format, header: fields.map((path) => path.join('.')), sample, above: 0, fields, list }];
}

/** Gives the table a column for each field of a later record that it lacks. */
export function addFieldsOf(record: unknown, { header, fields = [], list }: Top): void {
  if (!isRecord(record)) return;
  for (const path of fieldsOf(unnest(record, list))) {
    if (header.includes(path.join('.'))) continue;
    header.push(path.join('.'));
    fields.push(path);
  }
}

/** Comments or a Markdown fence above JSON. */
export const NOTES = /^(?:(?:#|\/\/|```).*[\r\n]+)+/;
/** But for whole ones that a float holds, as times in microseconds are. */
const LONG_NUMBER = /([:,[]\s*)(?![1-8]\d{15}[^\d.])(-?\d[\d.]{15,})(?![\d.e])/gi;

/** Quotes are counted only as far as the last long number, to tell whether it lies within a string. */
function withLongNumbersQuoted(text: string): string {
  let quote = text.indexOf('"');
  let isInString = false;
  return text.replace(LONG_NUMBER, (whole, before: string, number: string, at: number) => {
    for (; quote >= 0 && quote < at; quote = text.indexOf('"', quote + 1))
      if (!isEscaped(text, quote)) isInString = !isInString;
    return isInString ? whole : `${before}"${number}"`;
  });
}

/** Undefined if the text is no JSON. Long numbers become strings, since a float would round ids and times. */
export function parseJson(text: string): unknown {
  if (text === '') return undefined;
  try {
    return JSON.parse(withLongNumbersQuoted(text));
  } catch {
    return undefined;
  }
}
