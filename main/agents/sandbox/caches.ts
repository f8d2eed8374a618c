import fs from 'node:fs'
import path from 'node:path'
import { findProgram, type Environment } from '../../system/environment'

/** The variable that moves each cache, and where its tool keeps it. `@` is the system's folder for caches. */
const CACHES: Record<string, string[]> = {
  npm_config_cache: ['.npm'],
  npm_config_devdir: ['@/node-gyp'],
  npm_config_store_dir: [],
  npm_config_cache_dir: ['@/pnpm'],
  COREPACK_HOME: ['.cache/node/corepack'],
  YARN_CACHE_FOLDER: ['@/yarn', '@/Yarn'],
  YARN_GLOBAL_FOLDER: ['.yarn/berry'],
  BUN_INSTALL_CACHE_DIR: ['.bun/install/cache'],
  DENO_DIR: ['@/deno'],
  PIP_CACHE_DIR: ['@/pip'],
  UV_CACHE_DIR: ['.cache/uv'],
  POETRY_CACHE_DIR: ['@/pypoetry'],
  PRE_COMMIT_HOME: ['.cache/pre-commit'],
  GOCACHE: ['@/go-build'],
  GOMODCACHE: ['go/pkg/mod'],
  GOLANGCI_LINT_CACHE: ['@/golangci-lint'],
  COMPOSER_CACHE_DIR: ['@/composer'],
  NUGET_PACKAGES: ['.nuget/packages'],
  CCACHE_DIR: ['@/ccache'],
}
/** npm warns of these, Yarn takes them over a project's own setting, and Go's follows `GOPATH`. */
const NEVER_MOVED = /^(npm_config_(devdir|store_dir|cache_dir)|YARN_CACHE_FOLDER)$/

/** These lie beside their tool's settings and programs, which stay closed. */
const INSIDE_TOOL_HOMES: [variable: string, usual: string, parts: string[]][] = [
  ['CARGO_HOME', '.cargo', ['registry', 'git']],
  ['GRADLE_USER_HOME', '.gradle', ['caches', 'wrapper', 'native', 'daemon', '.tmp']],
  ['MAVEN_USER_HOME', '.m2', ['repository', 'wrapper']],
  ['GOPATH', 'go', ['pkg/mod', 'pkg/sumdb']],
]

/**
 * The package caches that a command may write to. One that does not exist yet cannot be made from inside,
 * so its tool is pointed at a folder in `spare`, and the home folder gets no litter.
 */
export function findCaches(
  environment: Environment,
  { home, spare }: { home: string; spare: string },
): { folders: string[]; variables: Environment } {
  const system =
    process.platform === 'darwin'
      ? path.join(home, 'Library/Caches')
      : (environment.XDG_CACHE_HOME ?? path.join(home, '.cache'))
  const folders = [spare]
  const variables: Environment = {}

  for (const [variable, usual, parts] of INSIDE_TOOL_HOMES) {
    const [chosen] = environment[variable]?.split(path.delimiter) ?? []
    const toolHome = chosen || path.join(home, usual)
    if (fs.existsSync(toolHome)) folders.push(...parts.map((part) => path.join(toolHome, part)))
    else if (variable === 'GOPATH') variables.GOPATH = path.join(spare, 'go')
  }
  // Wherever its settings name no store, pnpm keeps one in its home.
  const data =
    environment.XDG_DATA_HOME ||
    path.join(home, process.platform === 'darwin' ? 'Library' : '.local/share')
  const pnpmHome = environment.PNPM_HOME || path.join(data, 'pnpm')
  // A worktree's packages are tied to their store, so the user's own pnpm has to find the same one.
  if (fs.existsSync(pnpmHome) || findProgram('pnpm', environment, home))
    folders.push(path.join(pnpmHome, 'store'))
  else variables.PNPM_HOME = path.join(spare, 'pnpm')

  for (const [variable, places] of Object.entries(CACHES)) {
    const chosen = environment[variable] ?? environment[variable.toUpperCase()]
    const existing = places
      .map((place) =>
        path.resolve(
          home,
          place.replace(/^@/, () => system),
        ),
      )
      .filter((folder) => fs.existsSync(folder))
    if (chosen) folders.push(...(path.isAbsolute(chosen) ? [chosen] : []))
    else if (existing.length > 0) folders.push(...existing)
    else if (!NEVER_MOVED.test(variable)) variables[variable] = path.join(spare, variable)
  }
  const { CARGO_TARGET_DIR: target } = environment
  return { folders: target && path.isAbsolute(target) ? [...folders, target] : folders, variables }
}
