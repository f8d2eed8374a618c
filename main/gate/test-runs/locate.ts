import { existsSync } from 'node:fs'
import fs from 'node:fs/promises'
import path from 'node:path'
import { unescape } from 'node:querystring'
import { isInside } from '../../system/files'
import type { TestCase } from './run'
import { filesUnder } from './walk'

const NOT_SOURCE = /(^|\/)(\.[^/]+|node_modules|target|venv|__pycache__|vendor)$/

/** Finds the file of a test. Runners give paths from wherever they ran, or only a module's name. */
export class Locator {
  private index: Promise<Map<string, string[]>> | undefined
  private readonly found = new Map<string, string | null>()
  private readonly goPackages = new Map<string, Promise<Map<string, string>>>()
  private goModules: Promise<{ name: string; folder: string }[]> | undefined

  /** `checkout` has no links in it, like the paths that runners print. */
  constructor(private readonly checkout: string) {}

  async fileOf({ name, files = [], goPackage }: TestCase, folder = ''): Promise<string | null> {
    if (goPackage !== undefined) {
      const tests = this.goPackages.get(goPackage) ?? this.readGoTests(goPackage)
      this.goPackages.set(goPackage, tests)
      return (await tests).get(name.split('/')[0] ?? '') ?? null
    }
    const key = [folder, ...files].join('\n')
    if (!this.found.has(key)) this.found.set(key, await this.find(files, folder))
    return this.found.get(key) ?? null
  }

  private async find(files: string[], folder: string): Promise<string | null> {
    const paths = files.map((file) =>
      path.posix.normalize(
        file.startsWith('file://')
          ? unescape(file.slice('file://'.length))
          : file.replaceAll('\\', '/'),
      ),
    )
    const near = this.existing(paths, folder)
    if (near) return near

    const spelled = (name: string) => name.replaceAll('_', '-')
    const matches: string[][] = []
    for (const file of paths.filter((each) => !path.isAbsolute(each))) {
      const all = await this.named(path.posix.basename(file))
      const ending = all.filter((each) => `/${each}`.endsWith(`/${file}`))
      const inFolder = ending.find((each) =>
        spelled(`/${each}`).endsWith(spelled(`/${folder}/${file}`)),
      )
      if (inFolder) return inFolder
      matches.push(ending)
    }
    const [only, ...more] = matches.find(({ length }) => length > 0) ?? []
    return this.existing(paths, '') ?? (more.length === 0 ? (only ?? null) : null)
  }

  private existing(files: string[], folder: string): string | undefined {
    const file = files
      .map((each) => path.resolve(this.checkout, folder, each))
      .find((each) => isInside(this.checkout, each) && existsSync(each))
    return file && path.relative(this.checkout, file).replaceAll(path.sep, '/')
  }

  private async named(name: string): Promise<string[]> {
    this.index ??= filesUnder(this.checkout, (folder) => NOT_SOURCE.test(folder)).then((files) => {
      const index = new Map<string, string[]>()
      for (const file of files) {
        const key = path.posix.basename(file)
        if (!index.get(key)?.push(file)) index.set(key, [file])
      }
      return index
    })
    return (await this.index).get(name) ?? []
  }

  /** The file of each test function in a package. */
  private async readGoTests(importPath: string): Promise<Map<string, string>> {
    this.goModules ??= this.readGoModules()
    const module = (await this.goModules).find(({ name }) =>
      `${importPath}/`.startsWith(`${name}/`),
    )
    const tests = new Map<string, string>()
    if (!module) return tests
    const folder = path.posix.join(module.folder, importPath.slice(module.name.length))
    for (const name of await filesUnder(path.join(this.checkout, folder), () => true)) {
      if (!name.endsWith('_test.go')) continue
      const file = path.posix.join(folder, name)
      for (const [, test = ''] of (await this.read(file)).matchAll(/^func ([^\s(]+)\(/gm))
        tests.set(test, file)
    }
    return tests
  }

  /** Longest name first, since one module may lie inside another. */
  private async readGoModules() {
    const modules = []
    for (const file of await this.named('go.mod')) {
      const name = /^module[ \t]+"?([^\s"]+)/m.exec(await this.read(file))?.[1]
      if (name) modules.push({ name, folder: path.posix.dirname(file) })
    }
    return modules.sort((a, b) => b.name.length - a.name.length)
  }

  private read(file: string): Promise<string> {
    return fs.readFile(path.join(this.checkout, file), 'utf8')
  }
}
