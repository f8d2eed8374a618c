import { spawnSync } from 'node:child_process'

const NAMESPACES = ['--user', '--map-root-user', '--pid', '--net', '--fork']

/**
 * Chromium refuses its sandbox to root. On Linux it also needs user namespaces, which containers
 * and Ubuntu deny.
 */
export function canSandboxChromium(): boolean {
  if (process.getuid?.() === 0) return false
  return process.platform !== 'linux' || spawnSync('unshare', [...NAMESPACES, 'true']).status === 0
}
