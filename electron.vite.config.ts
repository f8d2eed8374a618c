import fs from 'node:fs'
import path from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'

// CommonJS with everything else bundled: the command line runs on plain Node 20, and a sandboxed
// preload can load neither ES modules nor packages.
const bundled = { target: 'node20', externalizeDeps: false }
const external = ['electron', 'node-pty', 'bufferutil', 'utf-8-validate']
const output = {
  format: 'cjs',
  entryFileNames: '[name].js',
  chunkFileNames: '[name]-[hash].js',
} as const

const loadCodeCache = ({ isEntry, name }: { isEntry: boolean; name: string }) =>
  isEntry && ['cli', 'engine', 'git-helper'].includes(name) ? "require('./code-cache.js');" : ''

/** `npm link` sets this bit once, and a rebuild would lose it. */
const executableCommand: Plugin = {
  name: 'executable-command',
  writeBundle: ({ dir = '' }) => fs.chmodSync(path.join(dir, 'cli.js'), 0o755),
}

export default defineConfig({
  main: {
    plugins: [executableCommand],
    build: {
      ...bundled,
      rollupOptions: {
        input: {
          cli: 'main/hosts/cli/main.ts',
          desktop: 'main/hosts/desktop/main.ts',
          engine: 'main/hosts/socket/background-main.ts',
          'code-cache': 'main/hosts/code-cache.ts',
          'git-helper': 'main/git/helper-main.ts',
        },
        external,
        output: { ...output, intro: loadCodeCache },
      },
    },
  },
  preload: {
    build: {
      ...bundled,
      rollupOptions: { input: { index: 'preload/index.ts' }, external, output },
    },
  },
  renderer: {
    root: 'renderer',
    base: './',
    plugins: [react()],
    build: { minify: true, rollupOptions: { input: 'renderer/index.html' } },
  },
})
