import fs from 'node:fs'
import path from 'node:path'
import { isInside, unlessMissing } from '../../system/files'
import { DEPENDENCY_FOLDERS } from '../setup'
import { LINK, type Inventory } from './inventory'

/**
 * Points the links that lead to the user's own source, such as those of workspaces, at this checkout's.
 * Otherwise its checks would test the user's code. Gives whether any was changed.
 */
export function redirectLinks(root: string, folder: string, inventory: Inventory): boolean {
  /** The same place in this checkout, for a link to source in the user's. */
  const counterpart = (link: string) => {
    const target = realPath(link)
    if (!target || !isInside(root, target) || isInside(folder, target)) return undefined
    const relative = path.relative(root, target)
    const isDependency = relative.split(path.sep).some((name) => DEPENDENCY_FOLDERS.includes(name))
    const own = path.join(folder, relative)
    return isDependency || realPath(own) === target || !realPath(own) ? undefined : own
  }
  const holdsPackages = (link: string) =>
    /^(node_modules|@.+)$/.test(path.basename(link)) && realPath(link)
  const entriesOf = (link: string) => fs.readdirSync(link).map((name) => path.join(link, name))
  const leadsToSource = (link: string): boolean =>
    counterpart(link) !== undefined ||
    (!!holdsPackages(link) && entriesOf(link).some(leadsToSource))

  const redirect = (link: string): void => {
    const own = counterpart(link)
    const entries = own ? [] : entriesOf(link).map((entry) => [entry, realPath(entry)] as const)
    fs.unlinkSync(link)
    if (own) return fs.symlinkSync(own, link)
    // A link to the user's whole `node_modules` becomes a folder of links, so that one of them can differ.
    fs.mkdirSync(link)
    for (const [entry, target] of entries) if (target) fs.symlinkSync(target, entry)
    entriesOf(link).filter(leadsToSource).forEach(redirect)
  }

  const links = [...inventory].filter(([, stamp]) => stamp.startsWith(LINK))
  const wrong = links.map(([entry]) => path.join(folder, entry)).filter(leadsToSource)
  wrong.forEach(redirect)
  return wrong.length > 0
}

function realPath(file: string): string | undefined {
  return fs.existsSync(file) ? unlessMissing(() => fs.realpathSync(file)) : undefined
}
