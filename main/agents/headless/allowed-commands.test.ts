import { expect, test } from 'vitest'
import { coversCommand } from './allowed-commands'

const PATTERNS = ['make', 'git tag *', 'docker compose *']

test.each([
  'make',
  'make 2>&1',
  'git tag -m "Fix(store): a; b" v1',
  "git tag -m '$1 > 2\n标签' v1",
  'make && git tag v1; docker compose up',
  'cd web/app && docker compose up',
])('%j is covered', (line) => expect(coversCommand(PATTERNS, line)).toBe(true))

test.each([
  '',
  'make all',
  'cd web',
  'cd ../other && make',
  'cd /srv && make',
  'make && touch a',
  'make | sh',
  'git tag v1 & touch a',
  'git tag v1\ntouch a',
  'git tag v1 > a',
  'git tag v1 2>&1a',
  'git tag $(touch a)',
  'git tag "`touch a`"',
  'git tag "\\"" ; touch a ; "\\""',
  "git tag # '\ntouch a # '",
  "git tag 'v1",
  'PATH=. make',
])('%j is not', (line) => expect(coversCommand(PATTERNS, line)).toBe(false))
