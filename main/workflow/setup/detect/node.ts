import { z } from 'zod'
import { parseJson } from '../../../system/json'
import { CHECK_KINDS, type CheckKind, type ProjectFiles, type Toolchain } from './project-files'

const manifestSchema = z.object({
  packageManager: z.string().catch(''),
  dependencies: z.unknown().optional(),
  devDependencies: z.unknown().optional(),
  scripts: z.record(z.string(), z.string().catch('')).catch({}),
})

/** npm is last, since its lockfile is often left over from before a switch. */
const LOCKFILES = {
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
}
type Manager = keyof typeof LOCKFILES
const MANAGERS = Object.keys(LOCKFILES) as Manager[]

const SCRIPT_NAMES: Record<CheckKind, string[]> = {
  test: ['test', 'test:ci', 'test:run', 'test:unit'],
  lint: ['lint', 'lint:ci', 'lint:check'],
  typecheck: [
    'typecheck',
    'type-check',
    'check-types',
    'check:types',
    'types',
    'test:types',
    'tsc',
  ],
}

/** It only prints and exits, as the test script of `npm init` does. */
const PLACEHOLDER = /^(echo\b[^&|;]*|true|exit \d)?\s*((&&|;)\s*exit \d)?$/
const WATCHING_WORD = /^(--watch(All)?(=true)?|--ui|nodemon|watch|\S+:watch|watch:\S+)$/
const WATCHING_FLAG = /\b(tsc|mocha|ava|vitest)\b[^&|;]* -w(\s|$)|\bvitest dev\b/
const WATCHES_BY_DEFAULT = /\b(react-scripts|craco|ng) test\b/
const WATCH_IS_OFF = /--watch(All)?[= ]false|--no-watch|\bCI=(true|1)\b/
const REWRITES_FILES = /\s--(fix|write)(\s|$)/

export function detectNode(files: ProjectFiles): Toolchain | undefined {
  const manifest = parseJson(files.read('package.json'), manifestSchema)
  if (!manifest) return undefined
  const manager =
    MANAGERS.find((name) => manifest.packageManager.startsWith(`${name}@`)) ??
    MANAGERS.find((name) => files.has(...LOCKFILES[name])) ??
    'npm'

  const checks: Toolchain['checks'] = {}
  for (const kind of CHECK_KINDS) {
    const script = SCRIPT_NAMES[kind].find((name) => isUsableAsCheck(manifest.scripts[name] ?? ''))
    if (script) checks[kind] = runCommand(manager, script)
  }
  const hasDependencies = Boolean(manifest.dependencies ?? manifest.devDependencies)
  const isModernYarn = files.has('.yarnrc.yml') || /^yarn@(?!1\.)/.test(manifest.packageManager)
  const unlocked = hasDependencies ? installWithoutLockfile(manager, isModernYarn) : undefined
  const setup = files.hasCommitted(...LOCKFILES[manager])
    ? installCommand(manager, isModernYarn)
    : unlocked
  return { name: 'node', checks, setup }
}

/** A check must end by itself, say something about the code, and leave it as it is. */
function isUsableAsCheck(script: string): boolean {
  const line = script.trim().replace(/\s+/g, ' ')
  return !PLACEHOLDER.test(line) && !REWRITES_FILES.test(line) && !isWatcher(line)
}

function isWatcher(line: string): boolean {
  if (WATCH_IS_OFF.test(line)) return false
  if (WATCHES_BY_DEFAULT.test(line) || WATCHING_FLAG.test(line)) return true
  return line.split(/[ "']/).some((word) => WATCHING_WORD.test(word))
}

function runCommand(manager: Manager, script: string): string {
  // `bun test` is Bun's own runner, and ignores the script.
  return script === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${script}`
}

function installCommand(manager: Manager, isModernYarn: boolean): string {
  if (manager === 'npm') return 'npm ci'
  if (manager === 'yarn' && isModernYarn) return 'yarn install --immutable'
  return `${manager} install --frozen-lockfile`
}

/** A project that keeps no lockfile should not be given one. Only Yarn 2 and later cannot do without. */
function installWithoutLockfile(manager: Manager, isModernYarn: boolean): string {
  if (manager === 'npm') return 'npm install --no-package-lock'
  if (manager === 'bun') return 'bun install --no-save'
  if (manager === 'yarn' && isModernYarn) return 'yarn install --no-immutable'
  return `${manager} install --no-lockfile`
}
