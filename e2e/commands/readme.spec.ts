import { parse } from 'shell-quote'
import { codeBlocksOf } from '../../docs/testing/pages'
import { createBlog } from '../support/blog'
import { expect, test } from '../support/fixtures'

test("the README's commands land one sentence, in a project with no configuration", async ({
  sandbox,
}) => {
  const repo = await createBlog(sandbox)
  const lines = codeBlocksOf('README.md', 'sh')
    .flatMap((block) => block.split('\n'))
    .filter((line) => line.startsWith('wavedeck '))

  let output = ''
  for (const line of lines) {
    const [, ...args] = parse(line).filter((word) => typeof word === 'string')
    const result = await sandbox.run(args, { cwd: repo.path })
    expect(result, line).toMatchObject({ code: 0 })
    output += result.stdout
  }

  expect(output).toContain('Proved: the checks pass, the old tests hold, the new tests work')
  expect(repo.git('log', '--format=%s')).toMatch(/^Drop accents from slugs\n/)
  expect(repo.read('src/slug.js')).toContain('normalize')
})
