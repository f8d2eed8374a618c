import { expect, test } from 'vitest'
import { findTest } from './find-test'

async function cut(file, source, name) {
  const place = await findTest(file, source, name)
  return place && source.slice(place.start, place.end)
}

test.each([
  [
    'a.test.ts',
    "describe('cart', () => {\n  it('is empty', () => {})\n})\ndescribe('order', () => {\n  // Scenario: None\n  it('is empty', async () => {});\n})",
    'order > is empty',
    "// Scenario: None\n  it('is empty', async () => {});",
  ],
  [
    'test_a.py',
    'def test_one():\n    pass\n\n# Scenario: Two\n@mark.parametrize("n", [2])\ndef test_two(n):\n    pass\n',
    'test_two[2]',
    '# Scenario: Two\n@mark.parametrize("n", [2])\ndef test_two(n):\n    pass',
  ],
  [
    'test_a.py',
    'class T(TestCase):\n    # Scenario: One\n    def test_one(self):\n        pass\n',
    'test_a.T.test_one',
    '# Scenario: One\n    def test_one(self):\n        pass',
  ],
  [
    'a_test.go',
    'package a\n\nfunc TestCart(t *testing.T) {\n\tt.Run("no items", func(t *testing.T) {})\n}\n',
    'TestCart/no_items',
    't.Run("no items", func(t *testing.T) {})',
  ],
  [
    'tests/a.rs',
    '#[test]\nfn one() {}\n\n#[test]\nfn two() {}\n',
    'cart::two',
    '#[test]\nfn two() {}',
  ],
  ['a.test.js', 'for (const n of all) test(`case ${n}`, () => {})', 'case 1', undefined],
  ['a.test.js', "test('same', () => {})\ntest('same', () => {})", 'same', undefined],
])('%s: finds the text of one test', async (file, source, name, expected) => {
  expect(await cut(file, source, name)).toBe(expected)
})
