import path from 'node:path'
import type { Runner } from '../run'
import { asPath, covers, splitArguments } from './arguments'

export interface Invocation {
  /** The words that start the runner, joined by spaces. */
  program: string
  /** What follows them. */
  args: string[]
  /** Relative to the folder in which it runs, like the paths that `readFile` takes. */
  files: string[]
  readFile: (file: string) => string | undefined
}

interface Focus {
  runner: Runner
  /** The words that start it. */
  program: RegExp
  files: RegExp
  /** The arguments of each run that is needed, or undefined if that is not certain. */
  focus: (invocation: Invocation) => string[][] | undefined
}

const SCRIPT = /\.[cm]?[jt]sx?$/
const PYTHON = String.raw`(python[\d.]*( -[A-Za-z]\S*)*|coverage run( --\S+)*) -m`

export const FOCUSES: Focus[] = [
  { runner: 'node:test', program: /^(node|tsx)$/, files: SCRIPT, focus: focusNode },
  { runner: 'vitest', program: /^vitest( run)?$/, files: SCRIPT, focus: focusVitest },
  {
    runner: 'jest',
    program: /^jest$|^node( --\S+)* \S*\/jest(\.js)?$/,
    files: SCRIPT,
    focus: focusJest,
  },
  { runner: 'mocha', program: /^_?mocha$/, files: SCRIPT, focus: focusMocha },
  {
    runner: 'pytest',
    program: new RegExp(`^(${PYTHON} )?pytest$`),
    files: /\.py$/,
    focus: focusPytest,
  },
  {
    runner: 'unittest',
    program: new RegExp(`^${PYTHON} unittest( discover)?$`),
    files: /\.py$/,
    focus: focusUnittest,
  },
  { runner: 'go', program: /^go test$/, files: /_test\.go$/, focus: focusGo },
  { runner: 'cargo', program: /^cargo( \+\S+)? test$/, files: /\.rs$/, focus: focusCargo },
]

function focusNode({ args, files }: Invocation) {
  const split = splitArguments(args, {
    switches: `--test --test-only --test-force-exit --enable-source-maps --expose-gc --experimental-test-coverage
      --experimental-strip-types --experimental-transform-types --experimental-vm-modules --experimental-test-module-mocks`,
    valued: `-r --require --import --loader --experimental-loader -C --conditions --env-file --test-reporter
      --test-reporter-destination --test-concurrency --test-timeout --test-name-pattern --test-skip-pattern`,
    dropped: /^--(experimental-test-coverage|test-coverage-)/,
  })
  if (!split?.flags.includes('--test') || !covers(split.positionals, files)) return undefined
  return [[...split.flags, ...files.map(asPath)]]
}

/** Vitest and Jest take their positional arguments for parts of a path. */
function matchesFilters(filters: string[], files: string[]): boolean {
  const matches = (file: string) =>
    filters.some((filter) => file.includes(filter.replace(/^\.\/?/, '')))
  return filters.length === 0 || files.every(matches)
}

function focusVitest({ args, files }: Invocation) {
  const split = splitArguments(args, {
    switches: '--run --globals --coverage --silent --passWithNoTests --typecheck --dom',
    valued: `-c --config --reporter --outputFile --project --environment --mode --pool -t --testNamePattern
      --testTimeout --maxWorkers --bail --retry --exclude`,
    dropped: /^--(no-)?coverage/,
  })
  if (!split || args.some((arg) => /^(-r|--root|--dir|--changed|--shard)(=|$)/.test(arg)))
    return undefined
  if (!matchesFilters(split.positionals, files)) return undefined
  return [[...files.map(asPath), ...split.flags, '--coverage.enabled=false']]
}

function focusJest({ args, files }: Invocation) {
  const split = splitArguments(args, {
    switches:
      '--ci --coverage -i --runInBand --verbose --silent --forceExit --passWithNoTests --detectOpenHandles',
    valued:
      '-c --config --env -w --maxWorkers -t --testNamePattern --testTimeout --reporters --selectProjects',
    dropped: /^--(no-)?(coverage|collectCoverage)/,
  })
  if (!split || args.some((arg) => /^--(testPathPattern|shard|onlyChanged|changed)/.test(arg)))
    return undefined
  if (!matchesFilters(split.positionals, files)) return undefined
  return [['--runTestsByPath', ...files.map(asPath), ...split.flags, '--coverage=false']]
}

const MOCHA_SETTINGS = ['js', 'cjs', 'mjs', 'json', 'jsonc', 'yaml', 'yml'].map(
  (ending) => `.mocharc.${ending}`,
)

function focusMocha({ args, files, readFile }: Invocation) {
  const split = splitArguments(args, {
    switches:
      '--recursive --exit -b --bail --check-leaks --forbid-only --forbid-pending -p --parallel -c --color --colors',
    valued:
      '-r --require -R --reporter -t --timeout -u --ui -s --slow -g --grep --extension --file --ignore --exclude --retries -n --node-option',
  })
  // Mocha adds the files that its settings name to those on the command line.
  const namesFiles = [...MOCHA_SETTINGS, 'package.json'].some((file) =>
    /\bspec["']?\s*:/.test(readFile(file) ?? ''),
  )
  if (!split || namesFiles || args.some((arg) => /^--(config|spec)/.test(arg))) return undefined
  const everywhere = split.flags.includes('--recursive') ? 'test' : 'test/*.*'
  if (!covers(split.positionals.length > 0 ? split.positionals : [everywhere], files))
    return undefined
  return [[...files.map(asPath), ...split.flags]]
}

const PYTEST_SETTINGS = ['pytest.ini', 'pytest.toml', 'pyproject.toml', 'tox.ini', 'setup.cfg']

function focusPytest({ args, files, readFile }: Invocation) {
  const split = splitArguments(args, {
    switches: `-q -qq --quiet -v -vv --verbose -x --exitfirst -s -l -ra -rA --strict-markers --strict-config
      --doctest-modules --cov-branch --disable-warnings`,
    valued: `-k -m -c -p -o -W -n -r --tb --maxfail --durations --timeout --ignore --deselect --junitxml --junit-xml
      --import-mode --cov --cov-report --cov-config --cov-fail-under`,
  })
  if (!split || !covers(split.positionals, files)) return undefined
  // The flag exists only with pytest-cov, which a project that measures coverage has.
  const settings = PYTEST_SETTINGS.map((file) => readFile(file) ?? '')
  const hasCoverage =
    args.some((arg) => arg.startsWith('--cov')) ||
    settings.some((text) => /^\s*addopts\s*=(?:(?!^[^\s\]]).)*--cov\b/ms.test(text))
  return [[...files.map(asPath), ...split.flags, ...(hasCoverage ? ['--no-cov'] : [])]]
}

/** Discovery is kept, because its start folder decides how the tests' imports resolve. */
function focusUnittest({ program, args, files }: Invocation) {
  const split = splitArguments(args, {
    switches: '-v --verbose -q --quiet -b --buffer -f --failfast',
    valued: '-s --start-directory -t --top-level-directory -p --pattern -k',
    dropped: /^(-p|--pattern)/,
  })
  // Without `discover`, a positional argument is a module or a test. After it, it is the start folder.
  const isDiscover = program.endsWith(' discover')
  if (!split || split.positionals.length > Number(isDiscover)) return undefined
  const start = split.flags.filter((_, index) =>
    /^(-s|--start-directory)$/.test(split.flags[index - 1] ?? ''),
  )
  if (!covers([...split.positionals, ...start], files)) return undefined
  const names = new Set(files.map((file) => path.posix.basename(file)))
  if ([...names].some((name) => /[*?[]|^-/.test(name))) return undefined
  return [...names].map((name) => [
    ...(isDiscover ? [] : ['discover']),
    ...split.positionals,
    ...split.flags,
    '-p',
    name,
  ])
}

function focusGo({ args, files, readFile }: Invocation) {
  const split = splitArguments(args, {
    switches: '-v -race -short -cover -failfast -json -trimpath',
    valued:
      '-run -skip -count -timeout -tags -p -parallel -mod -shuffle -coverprofile -covermode -coverpkg -ldflags -vet',
  })
  if (!split || args.some((arg) => /^-(args|C)\b/.test(arg))) return undefined
  const folders = [...new Set(files.map((file) => path.posix.dirname(file)))]
  const patterns = (split.positionals.length > 0 ? split.positionals : ['.']).map((pattern) =>
    path.posix.join(pattern, '/'),
  )
  const isRun = (folder: string) =>
    patterns.some((pattern) =>
      pattern.endsWith('.../')
        ? `${folder}/`.startsWith(pattern.slice(0, -'.../'.length))
        : pattern === `${folder}/`,
    )
  const isOtherModule = (folder: string): boolean =>
    folder !== '.' &&
    (readFile(`${folder}/go.mod`) !== undefined || isOtherModule(path.posix.dirname(folder)))
  if (!folders.every(isRun) || folders.some(isOtherModule)) return undefined
  return [[...split.flags, ...folders.map((folder) => (folder === '.' ? '.' : `./${folder}`))]]
}

function focusCargo({ args, files, readFile }: Invocation) {
  const dashes = args.includes('--') ? args.indexOf('--') : args.length
  const own = args.slice(0, dashes)
  const split = splitArguments(own, {
    switches:
      '--workspace --all --all-features --all-targets --tests --release --locked --offline --frozen -q --quiet -v --verbose',
    valued: '-p --package -F --features --exclude --profile --target -j --jobs',
    dropped: /^--(all-targets|tests|no-fail-fast)$/,
  })
  const choosesTargets = own.some((arg) =>
    /^--(lib|doc|bins?|test|examples?|manifest-path)(=|$)/.test(arg),
  )
  const targets = files.map((file) => cargoTarget(file, readFile))
  if (!split || choosesTargets || !targets.every((target) => target !== undefined)) return undefined
  return [
    [
      ...split.flags,
      ...new Set(targets),
      '--no-fail-fast',
      ...split.positionals,
      ...args.slice(dashes),
    ],
  ]
}

function cargoTarget(file: string, readFile: Invocation['readFile']): string | undefined {
  const [, crate = '', kind, rest = ''] = /^((?:[^/]+\/)*?)(src|tests)\/(.+)$/.exec(file) ?? []
  const has = (name: string) => readFile(crate + name) !== undefined
  if (
    !kind ||
    /^\s*(\[\[test\]\]|autotests\b|path\s*=)/m.test(readFile(`${crate}Cargo.toml`) ?? '')
  )
    return undefined
  if (kind === 'tests') {
    const [name = '', ...inner] = rest.split('/')
    const isTarget = inner.length === 0 || has(`tests/${name}/main.rs`)
    return isTarget ? `--test=${name.replace(/\.rs$/, '')}` : undefined
  }
  // Cargo cannot run documentation tests together with chosen targets.
  if (readFile(file)?.includes('```')) return undefined
  if (rest === 'main.rs' || rest.startsWith('bin/')) return '--bins'
  if (has('src/main.rs'))
    return has('src/lib.rs') ? (rest === 'lib.rs' ? '--lib' : undefined) : '--bins'
  return has('src/lib.rs') ? '--lib' : undefined
}
