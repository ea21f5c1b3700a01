import { expose, transfer, type Endpoint } from 'comlink';
import { attempt, type Attempt } from '../core/problem.ts';
import type { ReadBytes } from '../core/source.ts';
import type { Job } from '../core/work.ts';
import { warmJob } from '../core/import/warm-job.ts';
import { buffersToMove } from './moved-buffers.ts';

/** Every job that a thread can run, by name. Each loads on first use, so a thread starts quickly. */
export const jobs: Record<string, () => Promise<Job<never, unknown>>> = {
  warm: () => Promise.all([jobs.peekFiles(), jobs.readPieces()]).then(() => warmJob),
  peekFiles: async () => (await import('../core/import/peek-files.ts')).peekFiles,
  readPieces: async () => (await import('../core/import/read-pieces.ts')).readPieces,
  measure: async () => (await import('../core/findings/population.ts')).measureJob,
  test: async () => (await import('../core/findings/population.ts')).testJob,
  match: async () => (await import('../core/views/matches.ts')).matchJob,
  weigh: async () => (await import('../core/findings/evidence/weigh-visits.ts')).weighJob,
  parts: async () => (await import('../core/findings/evidence/weigh-visits.ts')).partsJob,
  audience: async () => (await import('../core/findings/evidence/audience.ts')).audienceJob,
  common: async () => (await import('../core/findings/evidence/common-sequences.ts')).commonJob,
  differences: async () => (await import('../core/compare/sequence-differences.ts')).differencesJob,
  fold: async () => (await import('../core/predict/evaluate/fold-job.ts')).foldJob,
  measurePredictions: async () => (await import('../core/predict/evaluate/measure-job.ts')).measureJob,
  list: async () => (await import('../core/mining/jobs.ts')).listJob,
  strongest: async () => (await import('../core/mining/jobs.ts')).strongestJob,
  refine: async () => (await import('../core/mining/jobs.ts')).refineJob,
  lowestSupport: async () => (await import('../core/mining/jobs.ts')).lowestSupportJob,
};

/** `stopped` holds a 1 once the thread is to end, if its memory is shared. One that `mustLast` copies any output. */
export type RunJob = (
  name: string,
  input: unknown,
  stopped: Int32Array,
  mustLast: boolean,
) => Promise<Attempt<unknown>>;

/** Sent beside Comlink's own messages, since a proxied callback would need a channel for each job. */
export interface ProgressMessage {
  jobProgress: number;
}

const PROGRESS_STEP = 0.005;

/** The thread's side of the pool. */
export function serveJobs(endpoint: Endpoint, readBytes: ReadBytes): void {
  const runJob: RunJob = async (name, input, stopped, mustLast) => {
    let reported = 0;
    const progress = (share: number): void => {
      // Chromium lets a busy thread go on for two seconds after it is told to end.
      if (Atomics.load(stopped, 0) === 1) throw new Error('The thread was stopped.');
      if (share - reported < PROGRESS_STEP) return;
      reported = share;
      endpoint.postMessage({ jobProgress: share } satisfies ProgressMessage);
    };
    const result = await attempt(async () =>
      (await jobs[name]()).run(input as never, { readBytes, progress }),
    );
    return transfer(result, mustLast ? [] : buffersToMove(result));
  };
  expose(runJob, endpoint);
}
