import path from 'node:path'
import { asPath, covers, splitArguments, type Invocation } from './arguments'

const PYTEST_SETTINGS = ['pytest.ini', 'pytest.toml', 'pyproject.toml', 'tox.ini', 'setup.cfg']

export function focusPytest({ args, files, readFile }: Invocation) {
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
export function focusUnittest({ program, args, files }: Invocation) {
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
