import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { PAGES, projectRoot, proseOf, withoutInlineCode } from './pages'

/** The links of a page that stay in the project, with paths from its root. */
function linksOf(page: string) {
  const targets = [...withoutInlineCode(proseOf(page)).matchAll(/\]\(([^)\s]+)\)/g)]
  return targets
    .filter(([, target]) => !/^[a-z]+:/.test(target))
    .map(([, target]) => {
      const [name, anchor] = target.split('#')
      return { file: name ? path.posix.join(path.posix.dirname(page), name) : page, anchor }
    })
}

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  )
}

test.each([...PAGES, 'e2e/fixtures/README.md'])('every link in %s leads somewhere', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) =>
      !fs.existsSync(path.join(projectRoot, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  )
  expect(broken).toEqual([])
})

test('every page and picture can be reached from the README', () => {
  const reached = new Set(['README.md'])
  for (const file of reached)
    if (PAGES.includes(file)) for (const link of linksOf(file)) reached.add(link.file)
  const pictures = fs.readdirSync(path.join(projectRoot, 'docs/images'))
  const all = [...PAGES, ...pictures.map((name) => `docs/images/${name}`)]
  expect(all.filter((file) => !reached.has(file))).toEqual([])
})
