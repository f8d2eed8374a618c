import { Worker } from 'node:worker_threads'

/** Counted in CPU time, so that a busy machine makes no finding. The largest honest input takes three. */
const HANG_SECONDS = 5
const HEAP_MEGABYTES = 1024

export function cpuSeconds() {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1e6
}

/** Feeds a target until `until`, in a thread that is replaced when an input hangs or exhausts it. */
export async function feed({ bundle, target, seed, until, onFinding }) {
  const progress = [0, 0].map(() => new Int32Array(new SharedArrayBuffer(4)))
  const [index, accepted] = progress
  while (Date.now() < until) {
    const worker = new Worker(new URL('worker.mjs', import.meta.url), {
      workerData: { bundle, target, seed, progress },
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES, stackSizeMb: 1 },
    })
    await new Promise((resolve, reject) => worker.once('message', resolve).once('error', reject))
    worker.on('message', onFinding)
    const stop = await watch(worker, index, until)
    await worker.terminate()
    if (!stop) break
    onFinding(stop)
    Atomics.store(index, 0, stop.index + 1)
  }
  return { inputs: index[0], accepted: accepted[0] }
}

/** Resolves to the finding that stopped the thread, or to nothing when the time is up. */
function watch(worker, counter, until) {
  let timer
  let seen = { index: -1, at: 0 }
  return new Promise((resolve) => {
    worker.once('error', ({ stack }) => resolve({ index: Atomics.load(counter, 0), stack }))
    timer = setInterval(() => {
      const index = Atomics.load(counter, 0)
      if (index === seen.index) {
        if (cpuSeconds() - seen.at > HANG_SECONDS) resolve({ index, isHang: true })
        return
      }
      seen = { index, at: cpuSeconds() }
      if (Date.now() >= until) resolve(undefined)
    }, 100)
  }).finally(() => clearInterval(timer))
}
