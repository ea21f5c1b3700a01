// The evidence of visits on this machine. It makes some twenty passes, so each thread keeps its visits between them.
import { rememberCompletions } from '../../mining/match.ts';
import { indexesWhere } from '../../util/arrays.ts';
import { pickVisits, visitorPaths, type VisitorPaths } from '../../visits/visits.ts';
import { inlineWork, type Job, type Work } from '../../work.ts';
import { addParts, answerOf, type Answer, type Question } from '../parts.ts';
import { localPopulation, type LocalVisits } from '../population.ts';
import { weighEvidence, type Evidence } from './evidence.ts';

/**
 * In views. With fewer for each, threads would spend more on starting than they save. A pass needs room in proportion
 * to its part, so a thread cuts what it keeps into several.
 */
const SIZES = { thread: 100_000, part: 1_000_000 };
/** Journeys have so many strata that each part's tables are nearly as large as those of all. */
const LARGER_FOR_JOURNEYS = 4;
const MOST_PARTS_PER_THREAD = 16;
/** Visitors are dealt out in runs, whose visits mostly lie together. */
const VISITORS_PER_RUN = 64;

export const weighJob: Job<LocalVisits & { maxGap: number }, Evidence> = {
  name: 'weigh',
  run: ({ maxGap, ...local }) => weighEvidence(localPopulation(local, inlineWork(), maxGap), maxGap),
};

interface Source {
  visits: VisitorPaths;
  threads: number;
  partsPerThread: number;
  maxGap: number;
}

interface PartsInput {
  /** Tells one weighing from another. */
  weighing: number;
  thread: number;
  /** Null to have the parts forgotten. */
  question: Question | null;
  /** What to take the parts from, where the thread does not have them. */
  source?: Source;
}

function takeParts({ visits, threads, partsPerThread, maxGap }: Source, thread: number): VisitorPaths[] {
  const parts = threads * partsPerThread;
  const partOf = new Uint16Array(visits.count);
  for (let path = 0; path < partOf.length; path++)
    partOf[path] = ((visits.visitor[path] / VISITORS_PER_RUN) | 0) % parts;
  return Array.from({ length: partsPerThread }, (_, at) => {
    const part = pickVisits(
      visits,
      indexesWhere(partOf.length, (path) => partOf[path] === at * threads + thread),
    );
    rememberCompletions(part, maxGap);
    return part;
  });
}

/** By thread, the latest weighing's only: one that was cancelled never says that it is done. */
const kept = new Map<number, { weighing: number; parts: VisitorPaths[] }>();

/** Null where the thread does not have its parts. */
export const partsJob: Job<PartsInput, Answer | null> = {
  name: 'parts',
  run: ({ weighing, thread, question, source }) => {
    if (source) {
      kept.delete(thread);
      kept.set(thread, { weighing, parts: takeParts(source, thread) });
    }
    const own = kept.get(thread);
    if (own?.weighing !== weighing) return null;
    if (question === null) {
      kept.delete(thread);
      return null;
    }
    return answerOf(own.parts, question);
  },
};

let weighings = 0;

export async function weighVisits(
  local: LocalVisits,
  maxGap: number,
  work: Work,
  sizes = SIZES,
): Promise<Evidence> {
  const { visits: named, forced } = local;
  const visits = work.share(visitorPaths(named));
  const views = visits.starts[visits.count];
  const threads = Math.max(1, Math.min(work.threads, Math.floor(views / sizes.thread)));
  const perPart = sizes.part * (visits.standing ? LARGER_FOR_JOURNEYS : 1);
  const partsPerThread = Math.min(MOST_PARTS_PER_THREAD, Math.ceil(views / threads / perPart));
  if (threads * partsPerThread < 2)
    return work.run(weighJob, { visits: { ...visits, pageNames: named.pageNames }, forced, maxGap });

  const weighing = ++weighings;
  const sent = new Set<number>();
  async function ask(thread: number, question: Question | null): Promise<Answer | null> {
    const source = question && !sent.has(thread) ? { visits, threads, partsPerThread, maxGap } : undefined;
    sent.add(thread);
    const answer = await work.run(partsJob, { weighing, thread, question, source }, undefined, thread);
    // The thread was stopped meanwhile, or has weighed other visits.
    return question && !answer && sent.delete(thread) ? ask(thread, question) : answer;
  }
  const each = Array.from({ length: threads }, (_, thread) => thread);
  const onThreads = addParts((question, take) =>
    Promise.all(each.map(async (thread) => take((await ask(thread, question))!))),
  );
  const evidence = await weighEvidence({ ...localPopulation(local, work), ...onThreads }, maxGap);
  await Promise.all(each.map((thread) => ask(thread, null)));
  return evidence;
}
