import { z } from 'zod'
import { msg } from '#contract/message'
import type { Environment } from '../../system/environment'
import { parseJson } from '../../system/json'
import { findCli, type InstalledCli } from '../installation'
import { CLAUDE_NAME } from './activity'

/** Earlier ones do not know the Interrupt hook, and stop at a dialog about it on every start. */
export const OLDEST_CLAUDE = '2.1.335'

export const claudeCli: InstalledCli = {
  id: 'claude',
  name: CLAUDE_NAME,
  npmPackage: '@anthropic-ai/claude-code',
  oldestVersion: OLDEST_CLAUDE,
  howToLogIn: msg('login.claude'),
  async isLoggedIn(probe) {
    const { stdout } = await probe('auth', 'status')
    return parseJson(stdout, z.object({ loggedIn: z.boolean() }))?.loggedIn ?? null
  },
}

export function findClaude(environment: Environment, cwd: string): string {
  return findCli(claudeCli, environment, cwd)
}
