import { defineConfig } from 'vite';

export default defineConfig({
  // The page is served under a seat's token, which is not known here.
  base: './',
  logLevel: 'warn',
  build: {
    outDir: '../../../dist/web',
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: 'licenses.md' },
  },
});
