import { parentPort, workerData } from 'node:worker_threads'

const { bundle, target, seed, progress } = workerData
const { TARGETS, inputOf } = await import(bundle)
const [index, accepted] = progress

parentPort.postMessage({ ready: true })
for (;;) {
  const input = inputOf(target, seed, Atomics.load(index, 0))
  try {
    if (TARGETS[target].check(input)) Atomics.add(accepted, 0, 1)
  } catch (error) {
    parentPort.postMessage({ index: Atomics.load(index, 0), stack: String(error.stack ?? error) })
  }
  Atomics.add(index, 0, 1)
}
