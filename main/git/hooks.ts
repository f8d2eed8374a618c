import fs from 'node:fs'
import { gitLine, type Checkout } from './core'

export async function hasHook(checkout: Checkout, name: string): Promise<boolean> {
  // Git answers with `core.hooksPath` where that is set.
  const args = ['rev-parse', '--path-format=absolute', '--git-path', `hooks/${name}`]
  return fs.existsSync(await gitLine(checkout, args))
}
