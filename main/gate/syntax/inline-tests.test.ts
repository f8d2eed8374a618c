import { expect, test } from 'vitest'
import { inlineTestLines, withBaseTests } from './inline-tests'

const OLD = 'fn one() -> i32 { 1 }'
const NEW = 'fn one() -> i32 { 2 }'
const A = '#[test] fn a() { assert_eq!(one(), 1); }'
const CHANGED_A = '#[test] fn a() { assert_eq!(one(), 2); }'
const B = '#[tokio::test] async fn b() {}'
const tests = (...items) => `#[cfg(test)] mod tests { ${items.join(' ')} }`
const flat = (source) => source.replace(/\s+/g, ' ').trim()

test.each([
  ['a changed test is put back', tests(A), tests(CHANGED_A, B), [], tests(A)],
  ['an ignored test is put back', A, `#[ignore] ${A}`, [], A],
  ['a deleted module is put back', tests(A), '', [], tests(A)],
  ['new tests are taken out', '', `${B} ${tests(A)}`, [], ''],
  [
    'a module that is switched off is put back',
    tests(A),
    tests(A).replace('(test)', '(all(test, never))'),
    [],
    tests(A),
  ],
  [
    'a test goes back into its module',
    `mod inner { ${A} }`,
    'mod inner { }',
    [],
    `mod inner { ${A} }`,
  ],
  [
    'a declaration is put back',
    '#[cfg(test)] mod old;',
    '#[cfg(test)] mod new;',
    [],
    '#[cfg(test)] mod old;',
  ],
  [
    'code that is only for the product stays',
    '',
    '#[cfg(not(test))] fn c() {}',
    [],
    '#[cfg(not(test))] fn c() {}',
  ],
  ['a test that moved is not put back', tests(A, B), tests(CHANGED_A), [tests(B)], tests(A)],
  ['a module whose tests all moved is not put back', tests('use super::gone;', A), '', [A], ''],
  [
    'imports leave with the test that moved',
    tests('use super::{one, two};', A, B),
    tests('use super::one;', A),
    [B],
    tests('use super::one;', A),
  ],
  ['a test that changed as it moved is put back', tests(A), '', [CHANGED_A], tests(A)],
  ['a test that was only copied stays', tests(A, B), tests(A), [A], tests(A, B)],
  [
    'tests that moved behind a declaration still run',
    tests(A),
    '#[cfg(test)] mod tests;',
    [A],
    tests(A),
  ],
])('%s', async (_, base, head, elsewhere, expected) => {
  const result = await withBaseTests(`${OLD}\n${base}`, `${NEW}\n${head}`, elsewhere)
  expect(flat(result)).toBe(flat(`${NEW} ${expected}`))
})

test('tests that are only reformatted or reordered leave the file as it is', async () => {
  const head = `${B}\n${NEW}\n// Why.\n${tests(A).replaceAll(' {', '\n{')}`
  expect(await withBaseTests(`${OLD}\n${tests(A)}\n${B}`, head, [])).toBe(head)
})

test('the lines of tests include their attributes, at any depth', async () => {
  const source = [
    '// é',
    OLD,
    '#[cfg(test)]',
    'mod tests {',
    '}',
    'impl A {',
    '#[cfg(test)]',
    'fn b() {}',
    'fn c() {}',
    '}',
  ]
  expect([...(await inlineTestLines(source.join('\n')))]).toEqual([3, 4, 5, 7, 8])
  expect([...(await inlineTestLines(`#![cfg(test)]\n${OLD}\n`))]).toEqual([1, 2])
})
