import { testForge } from '../commands/any-forge'
import { GitHub } from '../support/forges/github'
import { installProgram } from '../support/install-program'

testForge(async (sandbox, host) =>
  GitHub.start(sandbox, { program: await installProgram('gh'), host }),
)
