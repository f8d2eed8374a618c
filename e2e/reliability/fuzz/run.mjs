// node e2e/reliability/fuzz/run.mjs [--minutes 10] [--seed 1] [target...]
// node e2e/reliability/fuzz/run.mjs --replay out/fuzz/<finding>.json
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { build } from 'vite'
import { cpuSeconds, feed } from './watchdog.mjs'

const HERE = path.dirname(fileURLToPath(import.meta.url))
const FINDINGS = path.resolve(HERE, '../../../out/fuzz')

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    minutes: { type: 'string', default: '10' },
    seed: { type: 'string', default: '1' },
    replay: { type: 'string' },
  },
})
const minutes = Number(options.minutes)
const seed = Number(options.seed)

const bundle = await buildBundle()
const { TARGETS, inputOf } = await import(bundle)
const names = Object.keys(TARGETS)

if (options.replay) {
  const { target, input } = JSON.parse(fs.readFileSync(options.replay, 'utf8'))
  console.log(TARGETS[target].check(input) ? 'Accepted.' : 'Refused, with a clear error.')
} else if (minutes > 0 && Number.isInteger(seed) && positionals.every((each) => each in TARGETS)) {
  for (const target of positionals.length > 0 ? positionals : names) await fuzz(target)
} else {
  console.error(`Usage: run.mjs [--minutes <number>] [--seed <integer>] [${names.join('|')}]...`)
  process.exitCode = 2
}

/** Each run has a copy of its own, so the sources may be edited meanwhile. */
async function buildBundle() {
  const outDir = fs.mkdtempSync(path.join(os.tmpdir(), 'wavedeck-fuzz-'))
  process.on('exit', () => fs.rmSync(outDir, { recursive: true, force: true }))
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: {
      ssr: path.join(HERE, 'targets.ts'),
      outDir,
      rolldownOptions: { output: { entryFileNames: 'targets.mjs' } },
    },
  })
  return pathToFileURL(path.join(outDir, 'targets.mjs')).href
}

async function fuzz(target) {
  const causes = new Set()
  let failures = 0
  const onFinding = ({ index, stack, isHang }) => {
    failures++
    // One input is kept for each place that throws. A hang does not tell its place.
    const cause = isHang
      ? index
      : stack
          .match(/^ +at .*/gm)
          ?.slice(0, 3)
          .join()
    if (causes.has(cause)) return
    causes.add(cause)
    save({ target, index, failure: isHang ? 'It hangs.' : stack })
  }

  const startedAt = cpuSeconds()
  const until = Date.now() + minutes * 60_000
  const { inputs, accepted } = await feed({ bundle, target, seed, until, onFinding })
  const cpu = Math.round(cpuSeconds() - startedAt)
  console.log(
    `${target}: ${inputs} inputs, ${accepted} accepted, ${failures} failed, in ${minutes} min (${cpu} s of CPU), seed ${seed}`,
  )
  if (failures > 0) process.exitCode = 1
}

function save({ target, index, failure }) {
  const file = path.join(FINDINGS, `${target}-${seed}-${index}.json`)
  fs.mkdirSync(FINDINGS, { recursive: true })
  fs.writeFileSync(file, JSON.stringify({ target, failure, input: inputOf(target, seed, index) }))
  console.log(`${path.relative('.', file)}: ${failure.split('\n')[0].slice(0, 200)}`)
}
