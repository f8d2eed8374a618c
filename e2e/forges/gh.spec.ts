import { testForge } from '../commands/any-forge'
import { GitHub } from '../support/forges/github'
import { installProgram } from './programs'

testForge(async (sandbox, host) =>
  GitHub.start(sandbox, { program: await installProgram('gh'), host }),
)
