import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { commonFolderOf } from '../../git/process/folders'
import type { Environment } from '../../system/environment'
import { isInside, realPath, unlessMissing } from '../../system/files'
import { SEALED_FOLDER } from '../../system/project-store'
import { findCaches } from './caches'
import { gitPaths } from './git-paths'
import type { Policy } from './policy'
import { foldersIn, hostsIn } from './rules'

/** In the terms that Claude Code's settings and the sandbox runtime share. */
export interface Boundary {
  filesystem: Record<'allowWrite' | 'denyWrite' | 'denyRead' | 'allowRead', string[]>
  hosts: string[]
  /** Added to the environment of sandboxed commands. */
  variables: Environment
  /** Makes the writable folders, which Git deletes when they are empty. */
  prepare(): void
}

/** The project's folders that hold agents' tokens, the engine's address and sealed tests. */
const PRIVATE_STATE = ['tasks', 'drafts', 'engine', SEALED_FOLDER]
/** What an agent's commands need of its own state. */
const OWN_STATE = ['stash/bin', 'stash/settings', 'git-settings', 'sandbox', 'logs']
const OWN_STASH = 'stash/refs.git'
const CREDENTIALS = [
  '.ssh',
  '.aws',
  '.azure',
  '.gnupg',
  '.config/gcloud',
  '.config/gh',
  '.config/glab-cli',
  'Library/Application Support/glab-cli',
]

export const homeOf = (environment: Environment) => realPath(environment.HOME ?? os.homedir())
const wavedeckHomeOf = ({ store }: Policy) => path.resolve(store, '..', '..')

/** The user's checkout and repository, and Wavedeck's state. */
export function guardedFolders(policy: Policy): string[] {
  return [policy.root, commonFolderOf(policy.root), wavedeckHomeOf(policy)]
}

/**
 * What a command that works in `worktree` may write to and reach. Claude Code opens the whole Git folder by itself,
 * so with `forClaude` its parts are closed again.
 */
export function boundaryAround(
  worktree: string,
  policy: Policy,
  environment: Environment,
  { forClaude = false, platform = process.platform } = {},
): Boundary {
  const { agent, rules, store } = policy
  const home = homeOf(environment)
  const git = gitPaths(worktree, agent?.branch)
  const caches = findCaches(environment, {
    home,
    spare: path.join(wavedeckHomeOf(policy), 'caches'),
  })
  // A denied write outranks an allowed one inside it. But for Claude Code on Linux, a folder that is hidden and shown
  // again is read-only, and the writable folders inside it stay so. On macOS, all around those is denied instead.
  const canMount = forClaude && platform === 'linux'
  const temporary = temporaryFolders(environment, [home, ...guardedFolders(policy)], canMount)
  const mounted = canMount ? [...temporary.readOnly, ...git.readOnly] : []
  const surrounded = forClaude && !canMount ? git.readOnly : []
  const own = (names: string[]) =>
    agent ? names.map((name) => path.join(agent.stateFolder, name)) : []
  const unreadable = agent?.unreadable ?? []
  const isShown = (file: string) => !unreadable.some((folder) => isInside(folder, file))
  const made = [
    ...git.writable.filter(isShown),
    ...caches.folders,
    ...foldersIn(rules),
    ...own([OWN_STASH]),
  ]
  const { writable = [], readable = [], hosts = [] } = agent ?? {}
  const allowWrite = [worktree, `${worktree}.reports`, ...made, ...writable, ...temporary.writable]
  const hidden = [
    ...PRIVATE_STATE.map((name) => path.join(store, name)),
    ...CREDENTIALS.map((name) => path.join(home, name)),
    ...unreadable,
  ]
  const around = (folder: string) => pathsAround(folder, allowWrite, git.packed)

  return {
    filesystem: {
      allowWrite,
      denyWrite: [
        ...git.locked.filter(isShown),
        ...(agent?.locked ?? []),
        ...surrounded.flatMap(around),
      ],
      denyRead: [...mounted, ...new Set(hidden.filter((folder) => !isInside(folder, worktree)))],
      allowRead: [...mounted, ...own(OWN_STATE), ...writable, ...readable],
    },
    hosts: [...policy.registries, ...hostsIn(rules), ...hosts],
    variables: caches.variables,
    prepare() {
      // Only what exists can be hidden, and sealed tests may come while a command runs.
      for (const folder of [...made, path.join(store, SEALED_FOLDER)])
        if (!fs.existsSync(folder)) tryToMake(folder)
    },
  }
}

/**
 * The system's temporary folders, without the parts that hold one of `guarded`, as when a project
 * is in `/tmp`.
 */
function temporaryFolders(environment: Environment, guarded: string[], canMount: boolean) {
  const all = [...new Set(['/tmp', environment.TMPDIR ?? '/tmp'].map(realPath))].filter(
    (folder) => !guarded.includes(folder),
  )
  const partsOf = (folder: string) =>
    guarded
      .filter((each) => isInside(folder, each))
      .map((each) => path.join(folder, path.relative(folder, each).split(path.sep)[0] ?? ''))
  return canMount
    ? { writable: all, readOnly: [...new Set(all.flatMap(partsOf))] }
    : { writable: all.filter((folder) => partsOf(folder).length === 0), readOnly: [] }
}

/** The fewest paths that cover all of `folder` but `open`. `absent` are files that count although they are not there. */
function pathsAround(folder: string, open: string[], absent: string[]): string[] {
  if (open.includes(folder)) return []
  if (!open.some((each) => isInside(folder, each))) return [folder]
  const within = absent.filter((file) => isInside(folder, file))
  const names = new Set([
    ...(unlessMissing(() => fs.readdirSync(folder)) ?? []),
    ...within.map((file) => path.relative(folder, file).split(path.sep)[0] ?? ''),
    ...(path.basename(folder) === 'refs' ? ['stash', 'remotes', 'replace'] : []),
  ])
  return [...names].flatMap((name) => pathsAround(path.join(folder, name), open, within))
}

/** A cache on a disk that is gone, or read-only, is the tool's to report. */
function tryToMake(folder: string): void {
  try {
    fs.mkdirSync(folder, { recursive: true })
  } catch {
    return
  }
}
