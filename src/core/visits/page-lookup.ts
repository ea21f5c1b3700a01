import { distance } from 'fastest-levenshtein';
import type { Settings } from '../settings/settings.ts';
import { sortNames } from '../util/name-order.ts';
import { formatAddress, parseAddress, wildcardTest } from './address.ts';
import type { NamedPaths } from './visits.ts';

const NEAREST = 3;
/** Longer names are compared by their start, which bounds the cost. */
const COMPARED_LENGTH = 120;

/** What the typed text may stand for, the most literal first. */
function spellingsOf(typed: string): string[] {
  const address = parseAddress(typed);
  const cleaned = [address, { ...address, host: '' }].flatMap((one) => [one, { ...one, parameters: [] }]);
  return [...new Set([typed, typed.normalize().trim(), ...cleaned.map(formatAddress)])];
}

function withoutHost(name: string): string {
  return name.startsWith('/') ? name : name.slice(parseAddress(name).host.length);
}

/**
 * The pages that the most literal reading finds: as typed, then in any letter case, then on any host.
 * A `*` stands for many pages, whose folders may be spelled in several ways, so it always takes any letter case.
 */
function lookUp(
  pageNames: string[],
  typed: string,
  testFor: (spelling: string) => (name: string) => boolean,
): number[] {
  const views = [
    (text: string) => text,
    (text: string) => text.toLowerCase(),
    (text: string) => withoutHost(text).toLowerCase(),
  ];
  const spellings = spellingsOf(typed);
  for (const view of views.slice(Number(typed.includes('*')))) {
    const names = pageNames.map(view);
    for (const spelling of spellings) {
      const test = testFor(view === views[0] ? spelling : spelling.toLowerCase());
      const found = [...names.keys()].filter((page) => test(names[page]));
      if (found.length > 0) return found;
    }
  }
  return [];
}

/** 1 for each page that matches a pattern as a user types it. `*` is any text. */
export function pageMask(pageNames: string[], pattern: string): Uint8Array {
  const mask = new Uint8Array(pageNames.length);
  for (const page of lookUp(pageNames, pattern, wildcardTest)) mask[page] = 1;
  return mask;
}

/** The page of that very name, or else all that match it as a pattern. */
export function pagesMatching(pageNames: string[], pattern: string): number[] {
  const exact = pageNames.indexOf(pattern);
  return exact >= 0 ? [exact] : lookUp(pageNames, pattern, wildcardTest);
}

/** The number of a page as a user types it, or -1. */
export function findPage(pageNames: string[], typed: string): number {
  const exact = pageNames.indexOf(typed);
  return exact >= 0
    ? exact
    : (lookUp(pageNames, typed, (spelling) => (name) => name === spelling).at(0) ?? -1);
}

/** The few pages that the user may have meant, the likeliest first. */
export function nearestPages(pageNames: string[], typed: string): string[] {
  const fold = (text: string): string => text.slice(0, COMPARED_LENGTH).toLowerCase();
  const wanted = fold(formatAddress({ ...parseAddress(typed), host: '' })).replaceAll('*', '');
  const core = wanted.replace(/^\//, '');
  return pageNames
    .map((name) => {
      const folded = fold(name);
      const share = distance(wanted, folded) / Math.max(wanted.length, folded.length);
      // A name that holds the typed text is near, however much longer it is.
      return { name, share: core.length > 2 && folded.includes(core) ? share / 3 : share };
    })
    .filter(({ share }) => share <= 0.5)
    .sort((first, second) => first.share - second.share || (first.name < second.name ? -1 : 1))
    .slice(0, NEAREST)
    .map(({ name }) => name);
}

/** " Did you mean …?", to end a message with, or nothing. */
export function didYouMean(pageNames: string[], typed: string): string {
  const nearest = nearestPages(pageNames, typed).map((page) => `“${page}”`);
  return nearest.length > 0 ? ` Did you mean ${nearest.join(' or ')}?` : '';
}

/**
 * Calls URLs by the spelling that a saved analysis or model has for them. A URL takes the letter case that its file
 * has most, which may be another in next month's export.
 */
export function spellAsSaved<T extends NamedPaths>(visits: T, saved: string[], { keepCase }: Settings): T {
  if (keepCase) return visits;
  const spellings = new Map(
    saved.filter((name) => parseAddress(name).isUrl).map((name) => [name.toLowerCase(), name]),
  );
  const own = new Set(visits.pageNames);
  const names = visits.pageNames.map((name) => {
    const spelling = spellings.get(name.toLowerCase()) ?? name;
    if (own.has(spelling)) return name;
    own.add(spelling);
    return spelling;
  });
  if (own.size === names.length) return visits;
  const pageNames = sortNames(names);
  const numbers = new Map(pageNames.map((name, page) => [name, page]));
  const renumbered = Int32Array.from(names, (name) => numbers.get(name) ?? 0);
  return { ...visits, pageNames, pages: visits.pages.map((page) => renumbered[page]) };
}

export function matchesPage(pattern: string, page: string): boolean {
  return pageMask([page], pattern)[0] === 1;
}
