import { wrap, type Endpoint } from 'comlink';
import { ASK_FOR_LESS, PathliftError, unwrap } from '../core/problem.ts';
import type { ReadBytes } from '../core/source.ts';
import type { Numbers } from '../core/util/arrays.ts';
import type { Job, Work } from '../core/work.ts';
import { buffersToMove } from './moved-buffers.ts';
import type { ProgressMessage, RunJob } from './serve-jobs.ts';

/** Starts a thread that runs `serveJobs`. Browser and Node each have their own. */
export type StartThread = (onDeath: () => void) => { endpoint: Endpoint; stop: () => void };

export interface PoolOptions {
  size: number;
  startThread: StartThread;
  readBytes: ReadBytes;
  /** Lets the caller's own thread take jobs too. That saves a start, but such a job cannot be cancelled. */
  useOwnThread: boolean;
}

export interface Pool {
  /** Work whose jobs end at once when `signal` aborts: a busy thread hears no message, so it is stopped. */
  work: (progress: Work['progress'], signal?: AbortSignal) => Work;
  /** Stops the idle threads, which gives their memory back. Later jobs start new ones. */
  release: () => void;
}

interface Thread {
  run: <Input, Output>(
    job: Job<Input, Output>,
    input: Input,
    onProgress: (share: number) => void,
    /** A later job needs what this one leaves on the thread. */
    mustLast: boolean,
  ) => Promise<Output>;
  stop: (reason: unknown) => void;
  isAlive: boolean;
}

// A page has it only where its host isolates it.
const hasSharedMemory = typeof SharedArrayBuffer !== 'undefined';

function openThread(startThread: StartThread): Thread {
  let current: { onProgress: (share: number) => void; fail: (reason: unknown) => void } | null = null;
  const { endpoint, stop } = startThread(() =>
    thread.stop(
      new PathliftError(`A background thread stopped, most likely for lack of memory. ${ASK_FOR_LESS}`),
    ),
  );
  const runJob = wrap<RunJob>(endpoint);
  const stopped = new Int32Array(hasSharedMemory ? new SharedArrayBuffer(4) : new ArrayBuffer(4));
  endpoint.addEventListener('message', (event) => {
    const { jobProgress } = (event as MessageEvent<Partial<ProgressMessage>>).data;
    if (jobProgress !== undefined) current?.onProgress(jobProgress);
  });
  const thread: Thread = {
    isAlive: true,
    run: <Input, Output>(
      job: Job<Input, Output>,
      input: Input,
      onProgress: (share: number) => void,
      mustLast: boolean,
    ) =>
      new Promise<Output>((resolve, fail) => {
        current = { onProgress, fail };
        runJob(job.name, input, stopped, mustLast)
          .then((result) => {
            resolve(unwrap(result) as Output);
            if (!mustLast && buffersToMove(result).length > 0) thread.stop(null);
          })
          .catch(fail);
      }).finally(() => (current = null)),
    stop: (reason) => {
      if (!thread.isAlive) return;
      thread.isAlive = false;
      Atomics.store(stopped, 0, 1);
      stop();
      current?.fail(reason);
    },
  };
  return thread;
}

function ownThread(readBytes: ReadBytes): Thread {
  return {
    isAlive: true,
    run: async (job, input, progress) => {
      // Jobs that were asked for together must leave for their threads before this one gets busy.
      await Promise.resolve();
      return job.run(input, { readBytes, progress });
    },
    stop: () => {},
  };
}

const twins = new WeakMap<Numbers, Numbers>();
/** Below this, a copy costs less than keeping a twin. */
const LEAST_SHARED_BYTES = 1 << 16;

function share(data: unknown): unknown {
  if (ArrayBuffer.isView(data)) {
    const numbers = data as Numbers;
    if (numbers.byteLength < LEAST_SHARED_BYTES || numbers.buffer instanceof SharedArrayBuffer) return data;
    if (!twins.has(numbers)) {
      const Type = numbers.constructor as new (buffer: SharedArrayBuffer) => Numbers;
      twins.set(numbers, new Type(new SharedArrayBuffer(numbers.byteLength)));
      twins.get(numbers)!.set(numbers);
    }
    return twins.get(numbers);
  }
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return typeof data[0] === 'object' ? data.map(share) : data;
  return Object.fromEntries(Object.entries(data).map(([key, inner]) => [key, share(inner)]));
}

/** A place in the pool. Its thread starts when it is first needed, and again after it was stopped. */
interface Seat {
  thread: Thread | null;
  isBusy: boolean;
}

export function createPool({ size, startThread, readBytes, useOwnThread }: PoolOptions): Pool {
  const own = useOwnThread ? ownThread(readBytes) : null;
  const seats = Array.from({ length: size }, (_, at): Seat => ({
    thread: at === 0 ? own : null,
    isBusy: false,
  }));
  const waiting: { wanted: Seat | undefined; resume: (seat: Seat) => void }[] = [];
  const canShare = (size > 1 || !own) && hasSharedMemory;

  function takeSeat(wanted: Seat | undefined): Seat | Promise<Seat> {
    const free = (wanted ? [wanted] : seats).filter(({ isBusy }) => !isBusy);
    const seat = free.find(({ thread }) => thread?.isAlive) ?? free.at(0);
    if (!seat) return new Promise((resume) => waiting.push({ wanted, resume }));
    seat.isBusy = true;
    return seat;
  }

  function leaveSeat(seat: Seat): void {
    const next = waiting.findIndex(({ wanted = seat }) => wanted === seat);
    if (next < 0) seat.isBusy = false;
    else waiting.splice(next, 1)[0].resume(seat);
  }

  async function run<Input, Output>(
    job: Job<Input, Output>,
    input: Input,
    onProgress: (share: number) => void,
    wanted: Seat | undefined,
    signal?: AbortSignal,
  ): Promise<Output> {
    const taken = takeSeat(wanted);
    const seat = taken instanceof Promise ? await taken : taken;
    const cancel = (): void => seat.thread?.stop(signal?.reason);
    try {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', cancel);
      if (!seat.thread?.isAlive) seat.thread = openThread(startThread);
      return await seat.thread.run(job, input, onProgress, wanted !== undefined);
    } finally {
      signal?.removeEventListener('abort', cancel);
      // The caller's own thread must first hear which others are done, or it would take every job that waits.
      if (seat.thread === own && waiting.length > 0) setTimeout(leaveSeat, 0, seat);
      else leaveSeat(seat);
    }
  }

  return {
    work: (progress, signal) => ({
      threads: size,
      readBytes,
      progress,
      run: (job, input, onProgress = () => {}, thread) =>
        run(job, input, onProgress, thread === undefined ? undefined : seats[thread % size], signal),
      share: (data) => (canShare ? (share(data) as typeof data) : data),
    }),
    release: () => {
      for (const { thread, isBusy } of seats) if (!isBusy) thread?.stop(null);
    },
  };
}
