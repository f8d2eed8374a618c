import fs from 'node:fs'
import path from 'node:path'
import { app } from 'electron'
import { useCodeCache } from '../../system/code-cache'
import { wavedeckHome } from '../../system/home'

async function main(): Promise<void> {
  fs.mkdirSync(wavedeckHome(), { recursive: true, mode: 0o700 })
  app.setName('Wavedeck')
  app.setPath('userData', path.join(wavedeckHome(), 'desktop'))
  useCodeCache()
  const { start } = await import('./start')
  await start()
}

main().catch((error: unknown) => {
  console.error(error)
  app.exit(1)
})
