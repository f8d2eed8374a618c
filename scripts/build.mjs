// npm runs this before it packs. A needless build would delete files that an open window still loads.
import { ensureBuilt } from './setup/build.mjs'
import { reportingFailures } from './setup/report.mjs'

await reportingFailures(ensureBuilt)
