import fs from 'node:fs'
import path from 'node:path'
import { cacheFolder, inPackages } from './folders.mjs'
import { runQuietly } from './programs.mjs'
import { say } from './report.mjs'
import { makeStandIn, STAND_IN_VERSION, standInFolder } from './stand-in.mjs'

const EXECUTABLES = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }
const DOWNLOAD_TIMEOUT_MS = 10 * 60_000

/** Where the download is blocked it can be slow to fail, so it is tried once a day at most. */
const RETRY_AFTER_MS = 24 * 60 * 60_000
const failureNote = path.join(cacheFolder, 'electron-download-failed')

/** The best Electron runtime that is on this machine already, if there is one. */
export function findRuntime() {
  const folders = [process.env.ELECTRON_OVERRIDE_DIST_PATH, inPackages('electron', 'dist')]
  return [...folders, standInFolder]
    .filter(Boolean)
    .map((folder) => ({
      folder,
      executable: path.join(folder, EXECUTABLES[process.platform] ?? 'electron'),
      isStandIn: folder === standInFolder,
    }))
    .find(({ executable }) => fs.existsSync(executable))
}

/** Finds a runtime or fetches one. With `insist`, a recent failure does not prevent a new try when there is no runtime. */
export function obtainRuntime({ insist = false } = {}) {
  const present = findRuntime()
  if (present && !present.isStandIn) return present

  if (!failedRecently() || (insist && !present)) fetchRuntime()

  const runtime = findRuntime()
  if (runtime && !runtime.isStandIn) return runtime
  const outcome = runtime
    ? `Using the stand-in runtime, Electron ${STAND_IN_VERSION} from conda-forge.`
    : 'There is no stand-in runtime either.'
  say(`Electron could not be downloaded (to try again, delete ${failureNote}). ${outcome}`)
  return runtime
}

function failedRecently() {
  const note = fs.statSync(failureNote, { throwIfNoEntry: false })
  return note !== undefined && Date.now() - note.mtimeMs < RETRY_AFTER_MS
}

function fetchRuntime() {
  say('Downloading Electron.')
  const installer = inPackages('electron', 'install.js')
  const { failure } = runQuietly(process.execPath, [installer], { timeout: DOWNLOAD_TIMEOUT_MS })
  if (!failure) return
  say(`The download failed: ${failure}`)

  try {
    fs.mkdirSync(cacheFolder, { recursive: true })
    if (!findRuntime()) {
      say('Fetching the stand-in runtime (about 100 MB).')
      makeStandIn()
    }
  } catch (error) {
    say(`The stand-in could not be made: ${error.message}.`)
  }
  rememberFailure(failure)
}

function rememberFailure(failure) {
  try {
    fs.writeFileSync(failureNote, `${failure}\n`)
  } catch (error) {
    say(`Every start will try the download again: ${error.message}.`)
  }
}
