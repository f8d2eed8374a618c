// Loaded before each entry point. Compiling the bundle takes longer than most commands do.
import fs from 'node:fs'
import Module, { createRequire } from 'node:module'
import path from 'node:path'
import vm from 'node:vm'

/** Beside the code, so that only those who can change the one can change the other. */
const FOLDER = path.join(__dirname, 'cache')
/** Each entry point uses other functions, and Node and Electron may share one build. */
const USER = `${path.basename(process.argv[1] ?? '', '.js')}-${process.versions.v8}`
const uncached = new Map<string, vm.Script>()

function loadChunk(module: NodeJS.Module, filename: string): void {
  // V8 does not notice an edit that keeps the length.
  const name = [USER, path.basename(filename), fs.statSync(filename).mtimeMs].join('-')
  const cacheFile = path.join(FOLDER, name)
  const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined
  const source = Module.wrap(fs.readFileSync(filename, 'utf8'))
  const script = new vm.Script(source, { filename, cachedData })
  if (!cachedData || script.cachedDataRejected) uncached.set(cacheFile, script)
  const run = script.runInThisContext() as (...scope: unknown[]) => void
  run.call(module.exports, module.exports, createRequire(filename), module, filename, __dirname)
}

function save(script: vm.Script, cacheFile: string): void {
  const temporary = `${cacheFile}.${process.pid}`
  try {
    fs.mkdirSync(FOLDER, { recursive: true })
    fs.writeFileSync(temporary, script.createCachedData())
    fs.renameSync(temporary, cacheFile)
  } catch {
    // An installation that cannot be written to only starts more slowly.
  }
}

const { extensions } = createRequire(__filename)
const loadAnyOther = extensions['.js']
extensions['.js'] = (module, filename) =>
  path.dirname(filename) === __dirname
    ? loadChunk(module, filename)
    : void loadAnyOther(module, filename)
// By then, a cache also holds the functions that were compiled on their first call.
process.once('exit', () => uncached.forEach(save))
