import path from 'node:path'
import type { Secret } from '../../system/logs/secrets'

/** A URL with a password is mostly an example, and a comment must not be able to switch the scanner off. */
const LEFT_OUT = /-(basicauth|database-connection-string|filter-comments)$/

/** The keys that Secretlint finds in a text, each named by its kind. */
export async function findKeyShapes(file: string, content: string): Promise<Secret[]> {
  const [{ lintSource }, preset] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ])
  const rules = preset.rules
    .filter(({ meta }) => !LEFT_OUT.test(meta.id))
    .map((rule) => ({ id: rule.meta.id, rule }))
  const { messages } = await lintSource({
    source: { filePath: file, content, ext: path.extname(file), contentType: 'text' },
    options: { config: { rules }, maskSecrets: true, noPhysicFilePath: true },
  })
  return messages.map(({ messageId, range }) => ({
    name: messageId,
    value: content.slice(...range),
  }))
}
