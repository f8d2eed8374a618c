import fs from 'node:fs'
import path from 'node:path'
import { isInside } from './files'

export type Environment = Record<string, string>

/** Variables that describe how Wavedeck itself was started, and mislead a program that inherits them. */
const NOT_INHERITED = [
  // Electron and its packaging
  /^(ELECTRON_(RUN_AS_NODE|NO_ATTACH_CONSOLE|NO_ASAR|OVERRIDE_DIST_PATH|EXEC_PATH|RENDERER_URL))$/,
  /^(NODE_ENV|NODE_ENV_ELECTRON_VITE|CHROME_DESKTOP|ORIGINAL_XDG_CURRENT_DESKTOP)$/,
  /^(APPIMAGE|APPDIR|ARGV0|OWD)$/,
  // The terminal that we were started in
  /^WAVEDECK_FROM_TERMINAL$/,
  /^(TMUX|TMUX_PANE|STY|WINDOWID|TERMCAP|COLUMNS|LINES|TERM_PROGRAM|TERM_PROGRAM_VERSION)$/,
  // A Git hook that we were started from
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|CONFIG_PARAMETERS)$/,
  // A Claude Code session that we were started from. The two modes would turn our hooks off.
  /^(CLAUDECODE|CLAUDE_PID|CLAUDE_EFFORT|AI_AGENT|CLAUDE_CODE_(SIMPLE|SAFE_MODE))$/,
  /^CLAUDE_CODE_(ENTRYPOINT|EXECPATH|SESSION_\w+|CHILD_\w+|MESSAGING_\w+)$/,
  // An agent of ours that we were started from
  /^WAVEDECK_(CHANGE|TASK_ID|TASK_FILE|ATTEMPT|PORT|PROCESS_TAG|PROJECT|WORKTREE)$/,
]

const SEARCH_PATHS = ['PATH', 'LD_LIBRARY_PATH', 'XDG_DATA_DIRS', 'GSETTINGS_SCHEMA_DIR']

/**
 * Variable names are case-insensitive on Windows, so the ones that Wavedeck reads are stored in
 * upper case.
 */
const READ_BY_US = ['PATH', 'PATHEXT', 'COMSPEC', 'HOME']
/** What Windows can start. `PATHEXT` may also list scripts, which only a shell opens. */
const WINDOWS_ENDINGS = ['.com', '.exe', '.bat', '.cmd']

/** The user's own environment: what agents, checks, shells and Git start with. */
export function userEnvironment(
  source: NodeJS.ProcessEnv = process.env,
  platform = process.platform,
): Environment {
  const environment: Environment = {}
  for (const [written, value] of Object.entries(source)) {
    const name = platform === 'win32' ? written.toUpperCase() : written
    if (value === undefined || NOT_INHERITED.some((pattern) => pattern.test(name))) continue
    const kept =
      source.APPDIR && SEARCH_PATHS.includes(name) ? without(source.APPDIR, value) : value
    if (kept !== '' || value === '') environment[READ_BY_US.includes(name) ? name : written] = kept
  }
  // Electron replaces this variable, and keeps what it was.
  const desktop = source.ORIGINAL_XDG_CURRENT_DESKTOP
  if (desktop) environment.XDG_CURRENT_DESKTOP = desktop
  return platform === 'win32' ? withLongPaths(environment) : environment
}

/**
 * Sets `core.longpaths` through the environment, so that Git accepts paths over 260 characters
 * without a change to any configuration file.
 */
function withLongPaths(environment: Environment): Environment {
  const count = Number(environment.GIT_CONFIG_COUNT) || 0
  const keys = Array.from({ length: count }, (_, index) => environment[`GIT_CONFIG_KEY_${index}`])
  if (keys.includes('core.longpaths')) return environment
  return {
    ...environment,
    GIT_CONFIG_COUNT: String(count + 1),
    [`GIT_CONFIG_KEY_${count}`]: 'core.longpaths',
    [`GIT_CONFIG_VALUE_${count}`]: 'true',
  }
}

function without(folder: string, searchPath: string): string {
  const entries = searchPath.split(path.delimiter)
  const isOurs = (entry: string) => path.isAbsolute(entry) && isInside(folder, entry)
  return entries.filter((entry) => !isOurs(entry)).join(path.delimiter)
}

/**
 * Finds a program by its path from `cwd`, or by its name on the environment's PATH. Unlike the
 * `which` package it never searches a relative entry or the current folder, where a repository
 * could supply its own `git`.
 */
export function findProgram(
  program: string,
  environment: Environment,
  cwd: string,
  platform = process.platform,
): string | undefined {
  const isPath = program !== path.basename(program)
  const searchPath = environment.PATH ?? ''
  const folders = isPath
    ? [cwd]
    : searchPath
        .split(platform === 'win32' ? ';' : ':')
        // Windows allows quotes around an entry.
        .map((entry) => entry.replace(/^"(.*)"$/, '$1'))
        .filter((entry) => path.isAbsolute(entry))
  const endings = platform === 'win32' ? windowsEndings(program, environment) : ['']
  return folders
    .flatMap((folder) => endings.map((ending) => path.resolve(folder, program + ending)))
    .find(isExecutable)
}

/** A file with no ending is never a program there: npm puts a shell script of that name beside each shim. */
function windowsEndings(program: string, { PATHEXT }: Environment): string[] {
  if (WINDOWS_ENDINGS.includes(path.extname(program).toLowerCase())) return ['']
  const listed = PATHEXT ? PATHEXT.toLowerCase().split(';') : WINDOWS_ENDINGS
  return listed.filter((ending) => WINDOWS_ENDINGS.includes(ending))
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK)
    return fs.statSync(file).isFile()
  } catch {
    return false
  }
}
