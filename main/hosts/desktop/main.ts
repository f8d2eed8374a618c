import fs from 'node:fs'
import module from 'node:module'
import path from 'node:path'
import { app } from 'electron'
import { wavedeckHome } from '../../system/home'

/** Electron's Node has these. The types are those of the oldest Node that the command supports. */
const compileCache = module as unknown as {
  enableCompileCache(folder: string): void
  flushCompileCache(): void
}

async function main(): Promise<void> {
  const userData = path.join(wavedeckHome(), 'desktop')
  fs.mkdirSync(wavedeckHome(), { recursive: true, mode: 0o700 })
  app.setName('Wavedeck')
  app.setPath('userData', userData)
  // It serves only what is loaded after this. Its default folder is one that agents may write to.
  compileCache.enableCompileCache(path.join(userData, 'compile-cache'))
  const { start } = await import('./start')
  await start()
  // Node would write it on exit, which `app.exit` skips.
  compileCache.flushCompileCache()
}

main().catch((error: unknown) => {
  console.error(error)
  app.exit(1)
})
