import { pagesOf, type Step } from '../../mining/match.ts';
import { pagesMatching } from '../../visits/page-lookup.ts';

/** The pages whose names start alike, such as `/blog/*`. */
export interface Section {
  name: string;
  pages: number[];
}

const FEWEST_PAGES = 3;
/** A section that is nearly one page, or nearly the whole site, says nothing of its own. */
const LARGEST_PART = 0.8;
const MOST_SECTIONS = 40;

/** `/a/b/c` lies in `/a/` and `/a/b/`, and a category such as `shoes.boots` in `shoes.`. */
function foldersOf(name: string): string[] {
  if (/[\s*]/.test(name.slice(0, name.lastIndexOf('/') + 1 || undefined))) return [];
  const marks = name.matchAll(name.includes('/') ? /(?<=[^/])\//g : /(?<=\p{L})\./gu);
  return Array.from(marks, ({ index }) => name.slice(0, index + 1));
}

interface Folder {
  pages: number[];
  visits: number;
  largest: number;
  /** As its most visited page spells it. */
  prefix: string;
}

/** The most visited sections that hold no forced step, the smallest first. Like a pattern, they ignore letter case. */
export function findSections(pageNames: string[], pageVisits: Float64Array, forced: Set<number>): Section[] {
  const folders = new Map<string, Folder>();
  for (const [page, name] of pageNames.entries()) {
    for (const prefix of foldersOf(name)) {
      const key = prefix.toLowerCase();
      const folder = folders.get(key) ?? { pages: [], visits: 0, largest: 0, prefix };
      folders.set(key, folder);
      folder.pages.push(page);
      folder.visits += pageVisits[page];
      if (pageVisits[page] > folder.largest) [folder.largest, folder.prefix] = [pageVisits[page], prefix];
    }
  }
  const site = pageVisits.reduce((sum, visits) => sum + visits, 0);
  const fitting = [...folders.values()].filter(
    ({ prefix, pages, visits, largest }) =>
      pages.length >= FEWEST_PAGES &&
      largest < LARGEST_PART * visits &&
      visits < LARGEST_PART * site &&
      !pages.some((page) => forced.has(page) || pageNames[page].slice(prefix.length) === '*'),
  );
  // Of a folder and its only subfolder, the subfolder comes later and stays.
  const distinct = new Map(fitting.map((folder) => [`${folder.pages[0]} ${folder.pages.length}`, folder]));
  return [...distinct.values()]
    .sort((one, other) => other.visits - one.visits)
    .slice(0, MOST_SECTIONS)
    .map(({ prefix, pages }) => ({ name: `${prefix}*`, pages }))
    .sort((one, other) => one.pages.length - other.pages.length);
}

/** Whether a step's pages are all among another's. Two folders share pages only where one lies in the other. */
export function liesIn(step: Step, outer: Step): boolean {
  const [own, all] = [pagesOf(step), pagesOf(outer)];
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (all[middle] < own[0]) low = middle + 1;
    else high = middle;
  }
  return own.length <= all.length && all[low] === own[0];
}

/** The smallest section that a step lies in. */
export function sectionAround(step: Step, sections: Section[]): Section | undefined {
  return sections.find(({ pages }) => pages !== step && liesIn(step, pages));
}

/** Reads names as steps. One with a `*` that is no page is a section, and one that matches nothing is in no visit. */
export function stepsOf(pageNames: string[], sequences: string[][]): Step[][] {
  const steps = new Map<string, Step>(sequences.flat().map((name) => [name, -1]));
  for (const [page, name] of pageNames.entries()) if (steps.has(name)) steps.set(name, page);
  for (const [name, step] of steps) {
    if (step !== -1 || !name.includes('*')) continue;
    const pages = pagesMatching(pageNames, name);
    if (pages.length > 0) steps.set(name, pages);
  }
  return sequences.map((names) => names.map((name) => steps.get(name) ?? -1));
}
