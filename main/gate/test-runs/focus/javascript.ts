import { asPath, covers, splitArguments, type Invocation } from './arguments'

export function focusNode({ args, files }: Invocation) {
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

export function focusVitest({ args, files }: Invocation) {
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

export function focusJest({ args, files }: Invocation) {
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

export function focusMocha({ args, files, readFile }: Invocation) {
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
