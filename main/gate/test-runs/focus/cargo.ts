import { splitArguments, type Invocation } from './arguments'

export function focusCargo({ args, files, readFile }: Invocation) {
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
