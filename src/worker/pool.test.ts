import { expose, type Endpoint } from 'comlink';
import { expect, onTestFinished, test } from 'vitest';
import { readBlob } from '../core/source.ts';
import type { Job } from '../core/work.ts';
import { createPool } from './pool.ts';
import { jobs, serveJobs } from './serve-jobs.ts';

const job = { name: 'echo', run: (input: string) => input };

/** Threads that echo their input, but tell their number on "who", give 10 MB on "much", never answer "hang" and die on "die". */
function fakePool(size: number) {
  const threads: { isStopped: boolean }[] = [];
  const pool = createPool({
    size,
    readBytes: readBlob,
    useOwnThread: false,
    startThread: (onDeath) => {
      const { port1, port2 } = new MessageChannel();
      const thread = { isStopped: false };
      threads.push(thread);
      onTestFinished(() => port1.close());
      expose((_name: string, input: string) => {
        if (input === 'die') onDeath();
        if (input === 'much') return { value: new Uint8Array(10_000_000) };
        return input === 'hang'
          ? new Promise(() => {})
          : { value: input === 'who' ? `${threads.indexOf(thread)}` : input };
      }, port2 as Endpoint);
      return { endpoint: port1 as Endpoint, stop: () => void (thread.isStopped = true) };
    },
  });
  return { pool, threads };
}

test('more jobs than threads take turns', async () => {
  const { pool, threads } = fakePool(2);
  const inputs = ['a', 'b', 'c', 'd', 'e'];
  expect(await Promise.all(inputs.map((input) => pool.work(() => {}).run(job, input)))).toEqual(inputs);
  pool.release();
  expect(threads).toEqual([{ isStopped: true }, { isStopped: true }]);
});

test('a thread that dies fails its own job only, and is replaced', async () => {
  const work = fakePool(1).pool.work(() => {});
  const [dying, waiting] = [work.run(job, 'die'), work.run(job, 'next')];
  await expect(dying).rejects.toThrow('lack of memory');
  expect(await waiting).toBe('next');
});

test('cancelling stops a busy thread, and starts none for the jobs that wait', async () => {
  const { pool, threads } = fakePool(1);
  const controller = new AbortController();
  const work = pool.work(() => {}, controller.signal);
  const outcomes = Promise.allSettled([work.run(job, 'hang'), work.run(job, 'waiting')]);
  controller.abort();
  expect((await outcomes).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect(threads).toEqual([{ isStopped: true }]);
  expect(await pool.work(() => {}).run(job, 'later')).toBe('later');
});

test('jobs that name a thread wait for it, and get a new one once it has died', async () => {
  const work = fakePool(3).pool.work(() => {});
  const on = (thread: number, input = 'who') => work.run(job, input, undefined, thread);
  expect(await Promise.all([on(2), on(2), on(0), on(2), on(0)])).toEqual(['0', '0', '1', '0', '1']);
  await expect(on(2, 'die')).rejects.toThrow('lack of memory');
  expect(await Promise.all([on(2), on(0)])).toEqual(['2', '1']);
});

test('a thread that gave a large output is replaced, unless it was named for what it keeps', async () => {
  const work = fakePool(1).pool.work(() => {});
  await work.run(job, 'much', undefined, 0);
  expect(await work.run(job, 'who')).toBe('0');
  expect(await work.run(job, 'much')).toHaveLength(10_000_000);
  expect(await work.run(job, 'who')).toBe('1');
});

test('shared data is equal to its source, and a large array is copied once', () => {
  const work = fakePool(2).pool.work(() => {});
  const codes = Int32Array.from({ length: 100_000 }, (_, at) => at).subarray(7);
  const data = { count: 3, none: null, columns: [{ values: ['a'], codes }] };
  const shared = work.share(data);
  expect(shared).toEqual(data);
  expect(shared.columns[0].codes.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(work.share({ codes }).codes).toBe(shared.columns[0].codes);
});

test('a cancelled job ends at its next report, even where its thread is slow to stop', async () => {
  const controller = new AbortController();
  let reports = 0;
  const counting: Job<null, void> = {
    name: 'counting',
    run: (_, { progress }) => {
      for (; reports < 10; reports++) {
        if (reports === 3) controller.abort();
        progress(reports / 10);
      }
    },
  };
  jobs.counting = async () => counting;
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => {
    delete jobs.counting;
    port1.close();
  });
  serveJobs(port2 as Endpoint, readBlob);
  const startThread = () => ({ endpoint: port1 as Endpoint, stop: () => {} });
  const pool = createPool({ size: 1, readBytes: readBlob, useOwnThread: false, startThread });
  await expect(pool.work(() => {}, controller.signal).run(counting, null)).rejects.toThrow('aborted');
  expect(reports).toBe(3);
});
