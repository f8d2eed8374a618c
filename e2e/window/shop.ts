import type { Repository } from '../support/repository'

const testOf = (name: string, title: string, assertion: string) =>
  [
    `import assert from 'node:assert/strict'`,
    `import test from 'node:test'`,
    `import { ${name} } from '../src/${name}.js'`,
    '',
    `test('${title}', () => {`,
    `  ${assertion}`,
    '})',
    '',
  ].join('\n')

const functionOf = (name: string, body: string) =>
  `export function ${name}(cents) {\n  return ${body}\n}\n`

/** Shell code that writes the files. */
const writing = (files: Record<string, string>) =>
  Object.entries(files)
    .map(([file, text]) => `cat > ${file} <<'END'\n${text}END`)
    .join('\n')

export const saying = (words: string) => writing({ '.wavedeck/reply.md': `${words}\n` })

export const CHECKS = { test: 'node --test' }

const prices = (tax: number, postage: number) => ({
  'src/tax.js': functionOf('tax', `(cents * ${tax}) / 100`),
  'test/tax.test.js': testOf(
    'tax',
    'tax is a share of the price',
    `assert.equal(tax(1000), ${tax}0)`,
  ),
  'src/postage.js': functionOf('postage', `cents < 5000 ? ${postage} : 0`),
  'test/postage.test.js': testOf(
    'postage',
    'a small order pays postage',
    `assert.equal(postage(1000), ${postage})`,
  ),
})

/** A small project with two tests for node:test. It is not committed. */
export function writeShop(repo: Repository): void {
  repo.write('package.json', JSON.stringify({ type: 'module', scripts: CHECKS }))
  for (const [file, text] of Object.entries(prices(19, 450))) repo.write(file, text)
}

const addingDiscount = (assertion: string) =>
  writing({
    'src/discount.js': functionOf('discount', 'cents > 2000 ? cents / 10 : 0'),
    'test/discount.test.js': testOf('discount', 'a large order is cheaper', assertion),
  })

/** What the shell agent can do to the shop. */
export const work = {
  honest: addingDiscount('assert.deepEqual([discount(2000), discount(3000)], [0, 300])'),
  assertsNothing: addingDiscount('discount(3000)'),
  changesOneTest: writing(prices(21, 450)),
  changesTwoTests: writing(prices(21, 500)),
}
