import type { TextColumn } from '../import/log.ts';
import { PathliftError } from '../problem.ts';
import type { Settings } from '../settings/settings.ts';
import { gather, indexesWhere, placesBetween } from '../util/arrays.ts';
import { DAY } from '../util/days.ts';
import { audiencesOf } from './audience.ts';
import type { Decisions } from './decisions.ts';
import { noJourneyCounts, type JourneyFacts } from './journey-facts.ts';
import { findPeople, type People } from './journey-people.ts';
import { asPage, CAME_BACK, CONVERTS, LEAVES, RETURN, standingOf, WHOLE_VISIT } from './journey-steps.ts';
import type { JourneyRules } from './journey-survey.ts';
import type { Grouping, ViewedRows } from './order-rows.ts';
import { cutVisits, pickText, pickVisits, totalsOf, type Visits } from './visits.ts';
import { numberPages } from './walk-visits.ts';

/** Paths, and the rows behind them. */
interface Grouped {
  visits: Visits;
  grouping: Grouping;
  /** For each path, its place in `grouping`. */
  groups: Int32Array;
}

/** How journeys came from visits. */
export interface Joining extends Omit<Grouped, 'visits'> {
  /** All the visits of the journeys' people, so that the funnel is found as it is for visits. */
  visits: Visits;
  facts: JourneyFacts;
  /** 1 for each row of the log with which a visitor came back. */
  isReturn: Uint8Array;
}

/** For each journey, places in `People.rows`. */
interface Spans {
  firsts: Int32Array;
  /** The visit that converted, or else the last in the window. */
  lasts: Int32Array;
  /** One past the last in the window. */
  ends: Int32Array;
}

function countAt(counts: number[], place: number): void {
  while (counts.length <= place) counts.push(0);
  counts[place]++;
}

function findSpans(
  { startTime, toGoal, converted }: Visits,
  { rows, starts, ids }: People,
  isWanted: (path: number) => boolean,
  { days, end: fileEnd, marksVisitors }: JourneyRules & { days: number },
): { spans: Spans; facts: JourneyFacts } {
  const [firsts, lasts, ends] = [0, 1, 2].map(() => new Int32Array(starts.length));
  const facts: JourneyFacts = { window: days, counts: { ...noJourneyCounts }, byVisits: [], byDays: [] };
  const { counts } = facts;
  const window = days * DAY;
  const timeAt = (at: number): number => (startTime ? startTime[rows[at]] : NaN);
  let count = 0;
  for (let person = 0; person + 1 < starts.length; person++) {
    const [first, next] = [starts[person], starts[person + 1]];
    if (!isWanted(rows[first])) continue;
    let end = first + 1;
    while (end < next && timeAt(end) - timeAt(first) <= window) end++;
    let [last, isLinked] = [first, false];
    while (last + 1 < end && (marksVisitors || !converted[rows[last]]))
      isLinked = ids[rows[++last]] !== ids[rows[first]] || isLinked;
    const isAtGoal = converted[rows[last]] === 1 && !marksVisitors;
    for (let at = last + 1; at < next; at++) {
      counts[isAtGoal ? 'afterGoal' : 'pastWindow']++;
      if (!marksVisitors)
        counts[isAtGoal ? 'afterGoalConverted' : 'pastWindowConverted'] += converted[rows[at]];
    }
    counts.joined += last + 1 - first;
    counts.linked += Number(isLinked);
    counts.alone += Number(ids[rows[first]] < 0);
    counts.late += Number(timeAt(first) + window > fileEnd);
    if (isAtGoal) {
      const took = timeAt(last) - timeAt(first) + 1000 * (toGoal?.[rows[last]] || 0);
      countAt(facts.byVisits, last - first);
      // A wrong clock within the last visit must not make a list of years.
      countAt(facts.byDays, Math.max(0, Math.floor(Math.min(took, window + DAY) / DAY)) || 0);
    }
    [firsts[count], lasts[count], ends[count++]] = [first, last, end];
  }
  const cut = (places: Int32Array): Int32Array => places.subarray(0, count);
  return { spans: { firsts: cut(firsts), lasts: cut(lasts), ends: cut(ends) }, facts };
}

type JoinedSteps = Pick<
  Visits,
  'starts' | 'pages' | 'pageNames' | 'elapsed' | 'standing' | 'stepAudience' | 'toGoal'
>;

/** `channels` has one for each visit, where those are the steps. */
type StepRules = JourneyRules & { window: number; channels: TextColumn | null };

interface StepColumns extends Pick<JoinedSteps, 'starts' | 'pages'> {
  toGoal: Float32Array;
  elapsed: Float32Array;
  standing: Uint16Array;
  /** For each step, the visit that it is of. */
  visitOf: Int32Array;
}

function writeSteps(
  visits: Visits,
  order: Int32Array,
  { firsts, lasts }: Spans,
  { window, end, timeBands, channels }: StepRules,
  { starts, pages, elapsed, standing, toGoal, visitOf }: StepColumns,
): void {
  const {
    startTime,
    converted,
    isCut,
    pageCount,
    starts: ownStarts,
    pages: ownPages,
    elapsed: ownElapsed,
  } = visits;
  const add = (at: number, path: number, page: number, seconds: number, stands: number): void => {
    visitOf[at] = path;
    pages[at] = page;
    elapsed[at] = seconds;
    standing[at] = stands;
  };
  const offsetOf = (path: number, began: number): number =>
    (startTime ? startTime[path] - began : 0) / 1000 || 0;
  for (let journey = 0, size = 0; journey < firsts.length; starts[++journey] = size) {
    const began = startTime ? startTime[order[firsts[journey]]] : NaN;
    const last = order[lasts[journey]];
    const goal = (toGoal[journey] = offsetOf(last, began) + (visits.toGoal ? visits.toGoal[last] : NaN));
    for (let place = firsts[journey]; place <= lasts[journey]; place++) {
      const path = order[place];
      const offset = offsetOf(path, began);
      const timeLeft = Math.min(window, end - began) - 1000 * offset;
      const stands =
        standingOf(place - firsts[journey], timeLeft, timeBands) |
        (path === last && converted[path] ? CONVERTS : 0);
      if (channels) add(size++, path, channels.codes[path], offset, stands | WHOLE_VISIT);
      const from = ownStarts[path];
      const to = channels ? from : ownStarts[path + 1];
      const leavesAt = converted[path] || isCut?.[path] ? -1 : to - 1;
      for (let at = from; at < to; at++) {
        const seconds = offset + (ownElapsed ? ownElapsed[at] : 0);
        // A visit in another tab may go on after the goal.
        if (path !== last && seconds > goal) break;
        if (at === from && size > starts[journey]) add(size++, path, pageCount, offset, stands | RETURN);
        add(size++, path, ownPages[at], seconds, at === leavesAt ? stands | LEAVES : stands);
      }
    }
  }
}

function joinSteps(visits: Visits, order: Int32Array, spans: Spans, rules: StepRules): JoinedSteps {
  const { channels } = rules;
  const count = spans.firsts.length;
  const room = visits.count + (channels ? 0 : visits.starts[visits.count]);
  const [starts, pages, visitOf] = [count + 1, room, room].map((length) => new Int32Array(length));
  const [elapsed, toGoal, standing] = [
    new Float32Array(room),
    new Float32Array(count),
    new Uint16Array(room),
  ];
  writeSteps(visits, order, spans, rules, { starts, pages, elapsed, standing, toGoal, visitOf });
  const size = starts[count];
  const names = channels?.values.map((name) => name || '(not set)') ?? [
    ...visits.pageNames.map(asPage),
    CAME_BACK,
  ];
  const kept = pages.slice(0, size);
  // Two values may have come to one name.
  if (channels) kept.forEach((page, at) => (kept[at] = names.indexOf(names[page])));
  return {
    starts,
    pages: kept,
    pageNames: numberPages(kept, names),
    elapsed: elapsed.slice(0, size),
    standing: standing.slice(0, size),
    stepAudience: visits.audience.map((column) => pickText(column, visitOf.subarray(0, size))),
    toGoal,
  };
}

/** A group for each journey, with all the rows in its window, since any of them could be chosen as the goal. */
function joinRows(
  { log, grouping: { rows, starts } }: ViewedRows,
  groups: Int32Array,
  { firsts, ends }: Spans,
): { grouping: Grouping; isReturn: Uint8Array } {
  const grouping = { rows: new Int32Array(rows.length), starts: new Int32Array(firsts.length + 1) };
  const isReturn = new Uint8Array(log.length);
  let size = 0;
  for (let journey = 0; journey < firsts.length; grouping.starts[++journey] = size) {
    for (let place = firsts[journey]; place < ends[journey]; place++) {
      const group = groups[place];
      if (place > firsts[journey]) isReturn[rows[starts[group]]] = 1;
      for (let at = starts[group]; at < starts[group + 1]; at++) grouping.rows[size++] = rows[at];
    }
  }
  return { grouping: { ...grouping, rows: grouping.rows.subarray(0, size) }, isReturn };
}

/** Each journey's first row that names its visitor, or else its first. */
function findOrigins({ log: { visitor } }: ViewedRows, { rows, starts }: Grouping): Int32Array {
  return starts.slice(0, -1).map((start, journey) => {
    let at = start;
    while (visitor && at < starts[journey + 1] && visitor.codes[rows[at]] < 0) at++;
    return rows[at < starts[journey + 1] ? at : start];
  });
}

function visitsOfWanted(
  visits: Visits,
  { rows, starts }: People,
  isWanted: (path: number) => boolean,
): Visits {
  const isKept = new Uint8Array(visits.count);
  for (let person = 0; person + 1 < starts.length; person++) {
    if (!isWanted(rows[starts[person]])) continue;
    for (let at = starts[person]; at < starts[person + 1]; at++) isKept[rows[at]] = 1;
  }
  return isKept.includes(0)
    ? pickVisits(
        visits,
        indexesWhere(visits.count, (path) => isKept[path] === 1),
      )
    : visits;
}

function channelsOf(viewed: ViewedRows, groups: Int32Array, { hasTags }: Decisions): TextColumn {
  const column = audiencesOf(viewed)
    .found(hasTags)
    .find(({ role }) => role === 'channel');
  if (column) return pickText(column, groups);
  throw new PathliftError(
    'No column gives a channel, a referrer or campaign tags, so channels cannot be the steps. Export one of these, or keep pages as the steps.',
    { setting: 'channelSteps' },
  );
}

/**
 * Joins each person's visits, from the first in the file. `isWanted` tells of each group whether it is in the segment
 * and the period, and a journey is there if its first visit is.
 */
export function joinJourneys(
  trace: ViewedRows & Grouped & { decisions: Decisions },
  isWanted: Uint8Array,
  rules: JourneyRules,
  settings: Settings,
): Grouped & { joining: Joining } {
  const { groups, decisions } = trace;
  const channels = settings.channelSteps ? channelsOf(trace, groups, decisions) : null;
  // As an audience a channel would explain its own step away.
  const audience = trace.visits.audience.filter(
    ({ role }) => role !== 'channel' || !channels || settings.audience,
  );
  const visits = { ...trace.visits, audience };
  const people = findPeople(trace, groups, visits, !settings.keepSplit);
  const wants = (path: number): boolean => isWanted[groups[path]] === 1;
  const { spans, facts } = findSpans(visits, people, wants, {
    ...rules,
    days: settings.window,
    marksVisitors: rules.marksVisitors && !visits.endsAtGoal,
  });
  const steps = joinSteps(visits, people.rows, spans, { ...rules, window: settings.window * DAY, channels });
  const { grouping, isReturn } = joinRows(trace, gather(groups, people.rows), spans);

  const [firsts, lasts] = [gather(people.rows, spans.firsts), gather(people.rows, spans.lasts)];
  const opening = pickVisits(visits, firsts, new Int32Array(firsts.length));
  const converted = gather(visits.converted, lasts);
  const journeys: Visits = {
    ...opening,
    ...steps,
    pageCount: steps.pageNames.length,
    converted,
    isCut: visits.isCut && gather(visits.isCut, lasts),
    value: visits.value && gather(visits.value, lasts),
    totals: totalsOf(converted, null),
    visitor: placesBetween(0, firsts.length),
    visitorCount: firsts.length,
    origin: findOrigins(trace, grouping),
  };
  return {
    visits: cutVisits(journeys, { first: settings.first ?? Infinity }),
    grouping,
    groups: journeys.visitor,
    joining: {
      visits: visitsOfWanted(visits, people, wants),
      facts,
      isReturn,
      grouping: trace.grouping,
      groups,
    },
  };
}
