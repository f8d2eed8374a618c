import fs from 'node:fs'
import { createRequire } from 'node:module'

/**
 * For copying and deleting the user's folders. Electron's `fs` takes every `.asar` file for a folder,
 * and so fails on a worktree that has Electron among its packages.
 */
export const plainFs = process.versions.electron
  ? (createRequire(__filename)('original-fs') as typeof fs)
  : fs
