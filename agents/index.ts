export { type GameOrEnv, loadAgent } from './load-agent.js';
