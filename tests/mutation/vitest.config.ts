import { mergeConfig } from 'vitest/config';
import base from '../../vitest.config.js';

// Loading the source anew for each file would take longer than its tests.
export default mergeConfig(base, { test: { isolate: false } });
