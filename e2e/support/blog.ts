import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { bash, say } from './claude'
import type { Repository } from './repository'
import type { Sandbox } from './sandbox'

const slugCode = (steps: string) =>
  `export function slug(title) {\n  return title\n${steps}    .toLowerCase()\n    .replace(/[^a-z0-9]+/g, '-')\n}\n`

const slugTest = (
  name: string,
  title: string,
  expected: string,
) => `import assert from 'node:assert'
import test from 'node:test'
import { slug } from '../src/slug.js'

test('${name}', () => {
  assert.equal(slug('${title}'), '${expected}')
})
`

/** A project with tests and no configuration, and a model that does the README's first job in it. */
export async function createBlog(sandbox: Sandbox): Promise<Repository> {
  const repo = sandbox.createRepository('blog')
  repo.write('package.json', JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }))
  repo.write('src/slug.js', slugCode(''))
  repo.write('test/slug.test.js', slugTest('words are joined', 'Hello World', 'hello-world'))
  repo.commit()
  const npm = execFileSync('which', ['npm'], { encoding: 'utf8' }).trim()
  fs.symlinkSync(npm, path.join(sandbox.bin, 'npm'))

  const write = (file: string, text: string) => bash(`cat > ${file} <<'END'\n${text}END`)
  const steps = [
    write('src/slug.js', slugCode("    .normalize('NFD')\n    .replace(/\\p{M}/gu, '')\n")),
    write('test/accents.test.js', slugTest('accents are dropped', 'Café Crème', 'cafe-creme')),
  ]
  const summary = say('Slugs now keep the letter and drop its accent. A new test covers that.')
  await sandbox.scriptModel(() => steps.shift() ?? summary)
  return repo
}
