// AssemblyScript, compiled to dist/kernels.wasm. It keeps no data of its own, so it can work in any memory.
export { hash } from './hash';
export { product, productGradient, transpose } from './product';
export { scores, scoresGradient } from './scores';
export { join, sparsify } from './sparsify';
