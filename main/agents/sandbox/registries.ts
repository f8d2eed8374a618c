import fs from 'node:fs'
import path from 'node:path'
import type { Environment } from '../../system/environment'
import { hostOfUrl } from './rules'

/** Where each package manager looks unless it is told otherwise. */
const PUBLIC = [
  ...['registry.npmjs.org', 'registry.yarnpkg.com', 'repo.yarnpkg.com', 'nodejs.org'],
  ...['jsr.io', 'npm.jsr.io', 'pypi.org', 'files.pythonhosted.org'],
  ...['crates.io', 'index.crates.io', 'static.crates.io', 'proxy.golang.org', 'sum.golang.org'],
  ...['rubygems.org', 'index.rubygems.org', 'repo.packagist.org', 'api.nuget.org'],
  ...['repo.maven.apache.org', 'repo1.maven.org', 'plugins.gradle.org', 'services.gradle.org'],
]
const VARIABLE =
  /^(npm_config_.*registry|YARN_(NPM_)?REGISTRY(_SERVER)?|(BUN_CONFIG|COREPACK_NPM)_REGISTRY|(PIP|UV)_\w*INDEX(_URL)?|GOPROXY|CARGO_REGISTRIES_\w+_INDEX)$/i
/** Looked for in the project and in the home folder. */
const FILES = [
  ...['.npmrc', '.yarnrc', '.yarnrc.yml', 'bunfig.toml', '.bunfig.toml'],
  ...['pip.conf', '.pip/pip.conf', '.config/pip/pip.conf', 'requirements.txt', 'Pipfile'],
  ...['pyproject.toml', 'uv.toml', '.config/uv/uv.toml'],
  ...['.cargo/config.toml', '.config/go/env', 'Gemfile'],
]
/** The start of a line that names a registry, in any of those files. */
const SETTING =
  /^\s*("?[\w@.:-]*(registry(server)?|index([-_]url)?)"?|-i|url|source|GOPROXY)(\s*[=:]|\s)/i
const ADDRESS = /https?:\/\/[^\s"',|]+/g

/** The hosts that a project's packages come from. `root` is the user's checkout, since an agent can edit its own. */
export function findRegistries(environment: Environment, root: string, home: string): string[] {
  const files = [root, home].flatMap((folder) => FILES.map((file) => path.join(folder, file)))
  const { NPM_CONFIG_USERCONFIG: npm, PIP_CONFIG_FILE: pip } = environment
  const lines = [...files, '/etc/pip.conf', npm ?? '', pip ?? '']
    .filter((file) => fs.existsSync(file) && fs.statSync(file).isFile())
    .flatMap((file) => fs.readFileSync(file, 'utf8').split('\n'))
    .filter((line) => SETTING.test(line))
  const values = Object.entries(environment).flatMap(([name, value]) =>
    VARIABLE.test(name) ? value : [],
  )
  const own = [...lines, ...values]
    .flatMap((text) => text.match(ADDRESS) ?? [])
    .flatMap((address) => hostOfUrl(address) ?? [])
  return [...new Set([...PUBLIC, ...own])]
}
