import fs from 'node:fs'
import path from 'node:path'
import type { Environment } from '../../system/environment'

/**
 * `-v` names each test. From pytest 8 on, the setting does so even against a project's `-q`, and
 * older versions ignore it. `--junitxml` is not used: it would take the place of the project's own.
 */
const PYTEST_OPTIONS = '-v -o verbosity_test_cases=1'
/** Unlike `-v`, this means nothing to `go build`, `go run` or `go vet`. */
const GO_FLAGS = '-test.v'

/** Adds variables that make runners name their tests, and change nothing about which tests run. */
export function withReporting(environment: Environment, reportFolder: string): Environment {
  const join = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(' ')
  return {
    GOTESTSUM_JUNITFILE: path.join(reportFolder, 'gotestsum.xml'),
    ...environment,
    PYTEST_ADDOPTS: join(environment.PYTEST_ADDOPTS, PYTEST_OPTIONS),
    GOFLAGS: join(GO_FLAGS, environment.GOFLAGS || savedGoFlags(environment)),
  }
}

/** The flags that `go env -w` saved, which setting `GOFLAGS` would override. */
function savedGoFlags(environment: Environment): string | undefined {
  const file = environment.GOENV || path.join(configFolder(environment), 'go', 'env')
  if (!path.isAbsolute(file)) return undefined
  try {
    return /^GOFLAGS=(.*)$/m.exec(fs.readFileSync(file, 'utf8'))?.[1]
  } catch {
    // Go also ignores a file that it cannot read.
    return undefined
  }
}

function configFolder({ APPDATA = '', HOME = '', XDG_CONFIG_HOME }: Environment): string {
  if (process.platform === 'win32') return APPDATA
  if (process.platform === 'darwin') return path.join(HOME, 'Library', 'Application Support')
  return XDG_CONFIG_HOME || path.join(HOME, '.config')
}
