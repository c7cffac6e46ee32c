// What `kards-gym` is in Node: the same names as anywhere else, and a `makeVec` that can start threads.
export * from '../../env/index.js';
export { makeVec } from '../../runtime/workers/make-vec.js';
