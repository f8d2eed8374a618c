import fs from 'node:fs'
import path from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'

/** The notices of the libraries that went into a bundle lie beside it. */
const license = { fileName: 'THIRD-PARTY-LICENSES.md' }

// CommonJS with everything else bundled: the command line runs on plain Node 20, and a sandboxed
// preload can load neither ES modules nor packages.
const bundled = { target: 'node20', externalizeDeps: false, license }
const external = ['electron', 'node-pty', 'bufferutil', 'utf-8-validate']
const output = {
  format: 'cjs',
  entryFileNames: '[name].js',
  chunkFileNames: '[name]-[hash].js',
} as const

/** `npm link` sets this bit once, and a rebuild would lose it. */
const executableCommand: Plugin = {
  name: 'executable-command',
  writeBundle: ({ dir = '' }) => fs.chmodSync(path.join(dir, 'cli.js'), 0o755),
}

/** Vite lists only what scripts import, and the fonts come in through a style sheet. */
const fontLicenses: Plugin = {
  name: 'font-licenses',
  generateBundle() {
    const fonts = 'node_modules/@fontsource-variable'
    for (const font of fs.readdirSync(fonts)) {
      const source = fs.readFileSync(path.join(fonts, font, 'LICENSE'))
      this.emitFile({ type: 'asset', fileName: `LICENSE-${font}.txt`, source })
    }
  },
}

/** The grammars come in one package, which holds only its own notice. */
const grammarLicenses: Plugin = {
  name: 'grammar-licenses',
  generateBundle() {
    const fileName = 'LICENSE-tree-sitter-grammars.txt'
    const source = fs.readFileSync(path.join('resources/licenses', fileName))
    this.emitFile({ type: 'asset', fileName, source })
  },
}

/** The sandbox starts these by their path. */
const sandboxRuntime: Plugin = {
  name: 'sandbox-runtime',
  writeBundle({ dir = '' }) {
    const vendor = 'node_modules/@anthropic-ai/sandbox-runtime/vendor'
    const files = {
      'x64/apply-seccomp': 'seccomp',
      'arm64/apply-seccomp': 'seccomp',
      'srt-proxy-agent.jar': 'java-proxy-agent',
    }
    for (const [file, folder] of Object.entries(files)) {
      const copy = path.join(dir, 'sandbox-runtime', file)
      fs.cpSync(path.join(vendor, folder, file), copy)
      fs.chmodSync(copy, 0o755)
    }
  },
}

export default defineConfig({
  main: {
    resolve: {
      alias: { '@secretlint/profiler': path.resolve('main/worktrees/secrets/no-profiler.ts') },
    },
    plugins: [executableCommand, grammarLicenses, sandboxRuntime],
    build: {
      ...bundled,
      rollupOptions: {
        input: {
          cli: 'main/hosts/cli/main.ts',
          desktop: 'main/hosts/desktop/main.ts',
          engine: 'main/hosts/socket/background-main.ts',
          sandbox: 'main/hosts/sandbox/main.ts',
          'is-allowed': 'main/hosts/sandbox/is-allowed.ts',
        },
        external,
        // The parser's loader has an `eval` for scripts inside a WebAssembly module, and our grammars have none.
        onwarn(warning, warn) {
          if (warning.code !== 'EVAL' || !warning.message.includes('web-tree-sitter')) warn(warning)
        },
        // A start reads all of this, and ASCII decodes fastest. Cached code cannot call `import()`.
        output: {
          ...output,
          charset: 'ascii',
          comments: { jsdoc: false },
          dynamicImportInCjs: false,
        },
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
    plugins: [react(), fontLicenses],
    build: { minify: true, license, rollupOptions: { input: 'renderer/index.html' } },
  },
})
