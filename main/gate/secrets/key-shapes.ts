import path from 'node:path'

/** A URL with a password is mostly an example, and a comment must not be able to switch the scanner off. */
const LEFT_OUT = /-(basicauth|database-connection-string|filter-comments)$/

/** The kinds of key, such as `aws` or `privatekey`, that Secretlint finds in a text. */
export async function findKeyShapes(file: string, content: string): Promise<string[]> {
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
  return [...new Set(messages.map(({ messageId }) => messageId))]
}
