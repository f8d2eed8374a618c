// Loaded into an engine through NODE_OPTIONS. On SIGUSR2 it collects its garbage, and says what is left.
const fs = require('node:fs')
const path = require('node:path')
const v8 = require('node:v8')
const vm = require('node:vm')

if (process.argv[1]?.endsWith('engine.js')) {
  v8.setFlagsFromString('--expose-gc')
  const collect = vm.runInNewContext('gc')
  process.on('SIGUSR2', () => {
    collect()
    const { heapUsed, external } = process.memoryUsage()
    const left = {
      heap: (heapUsed + external) / 2 ** 20,
      handles: process.getActiveResourcesInfo().filter((kind) => kind !== 'Timeout').length,
    }
    fs.writeFileSync(path.join(process.env.WAVEDECK_HOME, 'heap.json'), JSON.stringify(left))
  })
}
