import fs from 'node:fs'
import path from 'node:path'
import { leadsInside } from '../../../system/create-file'
import { errorCode } from '../../../system/error-code'
import { realPath, unlessMissing, writeFileAtomic } from '../../../system/files'
import { FolderWatcher } from '../../../system/folder-watcher'
import type { Disposable } from '../../../system/lifecycle'
import { withRenewals } from './renewal'

export interface Login {
  users: string
  own: string
  /** The agent's private folder, which holds `own`. */
  folder: string
}

const MAX_LOGIN_BYTES = 1 << 20

/**
 * Keeps an agent's copies of the user's logins in step with them. A renewal often voids the old token, so the new one
 * has to reach the user's file, and from there the other agents.
 */
export class LoginCopies implements Disposable {
  private readonly logins = new Map<string, Login & { base?: Buffer }>()
  private watcher: FolderWatcher | undefined

  keep(logins: Login[]): void {
    const added = logins.filter(({ own }) => !this.logins.has(own))
    for (const login of added) this.logins.set(login.own, { ...login })
    if (added.length > 0) this.watch()
    for (const login of this.logins.values()) sync(login)
  }

  dispose(): void {
    this.watcher?.dispose()
    this.syncWherePossible()
    for (const login of this.logins.values()) removeCopy(login)
    this.logins.clear()
  }

  private watch(): void {
    const files = [...this.logins.values()].flatMap(({ users, own }) => [realPath(users), own])
    const folders = files.map((file) => ({
      folder: path.dirname(file),
      names: [path.basename(file)],
    }))
    this.watcher?.dispose()
    this.watcher = new FolderWatcher(
      () => folders,
      () => this.syncWherePossible(),
    )
  }

  /** The next turn reports a file that cannot be read or written. */
  private syncWherePossible(): void {
    for (const login of this.logins.values())
      try {
        sync(login)
      } catch (error) {
        if (errorCode(error) === undefined) throw error
      }
  }
}

function sync(login: Login & { base?: Buffer }): void {
  const { base, users, own, folder } = login
  const [theirs, copy] = [unlessMissing(() => fs.readFileSync(users)), readCopy(login)]
  login.base = theirs
  if (!theirs) return removeCopy(login)
  if (base && copy) {
    const renewed = withRenewals(String(theirs), String(base), String(copy))
    if (renewed !== String(theirs)) {
      writeFileAtomic(realPath(users), renewed)
      login.base = Buffer.from(renewed)
    }
    if (theirs.equals(base)) return
  }
  if (leadsInside(folder, path.dirname(own)))
    writeFileAtomic(own, login.base ?? theirs, { durable: false, isPrivate: true })
}

/** The agent may have put a link to another secret in its place, or a pipe. */
function readCopy({ own, folder }: Login): Buffer | undefined {
  const stat = leadsInside(folder, own) && fs.statSync(own, { throwIfNoEntry: false })
  return stat && stat.isFile() && stat.size <= MAX_LOGIN_BYTES ? fs.readFileSync(own) : undefined
}

function removeCopy({ own, folder }: Login): void {
  if (leadsInside(folder, path.dirname(own))) fs.rmSync(own, { force: true, recursive: true })
}
