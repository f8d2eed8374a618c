import path from 'node:path'
import { format, resolveConfig } from 'prettier'
import { expect, test } from 'vitest'
import { describeCommands } from './commands-page'
import { describeConfiguration } from './configuration-page'
import { projectRoot, readPage } from './pages'

/** The part of a page that is written by hand ends with this comment. */
const INTRODUCTION = /^[^]*?<!-- The rest is generated .*-->/

test.each([
  ['docs/reference/commands.md', describeCommands],
  ['docs/reference/configuration.md', describeConfiguration],
])('%s is current (`npx vitest run docs --update` writes it)', async (page, describe) => {
  const filepath = path.join(projectRoot, page)
  const text = `${INTRODUCTION.exec(readPage(page))[0]}\n\n${await describe()}`
  const formatted = await format(text, { ...(await resolveConfig(filepath)), filepath })
  await expect(formatted).toMatchFileSnapshot(filepath)
})
