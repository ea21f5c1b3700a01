import { readBlob, type ReadBytes } from './source.ts';

export interface JobContext {
  readBytes: ReadBytes;
  /** Reports the share of this job that is done, from 0 to 1. */
  progress: (share: number) => void;
}

/** A pure function that any thread can run. Its input is copied there; its output is copied or moved back. */
export interface Job<Input, Output> {
  /** Its key in `worker/jobs.ts`. */
  name: string;
  run: (input: Input, context: JobContext) => Output | Promise<Output>;
}

export interface Progress {
  /** What is going on, in the user's words: "Reading". */
  task: string;
  /** From 0 to 1, or null where it cannot be known. */
  share: number | null;
}

/** All that the core needs from its host for long work. */
export interface Work {
  /** How many jobs can run at once. No result depends on it. */
  threads: number;
  readBytes: ReadBytes;
  progress: (progress: Progress) => void;
  /** Jobs that name the same `thread` run on one, and so find what the last one left there, unless it was stopped. */
  run: <Input, Output>(
    job: Job<Input, Output>,
    input: Input,
    onProgress?: (share: number) => void,
    thread?: number,
  ) => Promise<Output>;
  /** The same data, in memory that threads read without a copy, where the host has that. No job may write to it. */
  share: <Data>(data: Data) => Data;
}

/** Work done in the calling thread. */
export function inlineWork(readBytes: ReadBytes = readBlob, progress: Work['progress'] = () => {}): Work {
  return {
    threads: 1,
    readBytes,
    progress,
    run: async (job, input, onProgress = () => {}) => job.run(input, { readBytes, progress: onProgress }),
    share: (data) => data,
  };
}

/** Runs one job, and reports its progress as a task. */
export function runOne<Input, Output>(
  work: Work,
  task: string,
  job: Job<Input, Output>,
  input: Input,
): Promise<Output> {
  return work.run(job, input, (share) => work.progress({ task, share }));
}

/** Runs one job per input, side by side, and reports their mean progress as one task. */
export function runAll<Input, Output>(
  work: Work,
  task: string,
  job: Job<Input, Output>,
  inputs: Input[],
): Promise<Output[]> {
  const shares = inputs.map(() => 0);
  return Promise.all(
    inputs.map((input, index) =>
      work.run(job, input, (share) => {
        shares[index] = share;
        work.progress({ task, share: shares.reduce((sum, one) => sum + one) / shares.length });
      }),
    ),
  );
}
