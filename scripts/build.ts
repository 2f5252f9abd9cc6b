import { copyFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';

const root = join(import.meta.dirname, '..');
const shared: BuildOptions = { absWorkingDir: root, outdir: 'dist', bundle: true, logLevel: 'warning' };

await rm(join(root, 'dist'), { recursive: true, force: true });
const [, , window] = await Promise.all([
  build({
    ...shared,
    entryPoints: {
      cli: 'main/cli/main.ts',
      worker: 'main/jobs/worker.ts',
      'teaching-worker': 'main/teaching/worker.ts',
      desktop: 'main/desktop/main.ts',
      'summary-worker': 'main/summary/worker.ts',
      'media-worker': 'main/desktop/media-worker.ts',
      'sources-worker': 'main/sources/worker.ts',
    },
    platform: 'node',
    format: 'esm',
    target: 'node24',
    packages: 'external',
    splitting: true,
  }),
  // A sandboxed preload script cannot be a module.
  build({
    ...shared,
    entryPoints: { preload: 'main/desktop/preload.ts' },
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    external: ['electron'],
  }),
  build({
    ...shared,
    entryPoints: {
      renderer: 'renderer/main.tsx',
      'scores-worker': 'renderer/scores/worker.ts',
      'summary-worker': 'renderer/summary/worker.ts',
      'thumbnail-worker': 'renderer/timeline/thumbnail-worker.ts',
    },
    outdir: 'dist/renderer',
    format: 'esm',
    target: 'chrome146',
    minify: true,
    metafile: true,
    sourcemap: 'linked',
    loader: { '.woff2': 'file', '.svg': 'file' },
  }),
]);
await copyFile(join(root, 'renderer/index.html'), join(root, 'dist/renderer/index.html'));
// Bundling drops the packages' licence files, so an installer's notices are made from this list.
await writeFile(join(root, 'dist/bundled.json'), JSON.stringify(Object.keys(window.metafile.inputs)));
