import fs from 'node:fs'
import Module from 'node:module'
import path from 'node:path'
import { app } from 'electron'
import { wavedeckHome } from '../../system/home'

/** Electron's Node has these. The types are those of the older Node that the command line supports. */
const compileCache = Module as unknown as {
  enableCompileCache(folder: string): void
  flushCompileCache(): void
}

async function main(): Promise<void> {
  fs.mkdirSync(wavedeckHome(), { recursive: true, mode: 0o700 })
  // The cache serves only what is loaded after it, so the app is imported here.
  compileCache.enableCompileCache(path.join(wavedeckHome(), 'desktop', 'compiled'))
  const { start } = await import('./start')
  await start()
  compileCache.flushCompileCache()
}

main().catch((error: unknown) => {
  console.error(error)
  app.exit(1)
})
