/** Holds the thread, for a wait in code that cannot be asynchronous. */
export const pause = (ms: number) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
