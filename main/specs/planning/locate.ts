import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../../system/files'
import { unlessProblem } from '../../system/problem'
import { readTextFile } from '../text-file'

const PLANS_FOLDER = '.planning'
const ACTIVE_PLAN = '.active_plan'

/** Finds a folder's plan: under its configured name, or where the planning-with-files skill keeps one. */
export function locatePlan(
  folder: string,
  configuredName: string,
  planId?: string,
): string | undefined {
  const name = path.basename(configuredName)
  const plans = path.join(folder, PLANS_FOLDER)
  const inPlans = (id: string | undefined) =>
    id && id === path.basename(id) && id !== '..' ? [path.join(plans, id, name)] : []
  const activeId = unlessProblem(() => readTextFile(plans, ACTIVE_PLAN))?.text.trim()
  const newestFirst = (unlessMissing(() => fs.readdirSync(plans)) ?? [])
    .flatMap(inPlans)
    .filter(isFile)
    .sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs)

  return [
    ...inPlans(planId),
    ...inPlans(activeId),
    path.join(folder, configuredName),
    ...newestFirst,
    path.join(plans, name),
    path.join(folder, 'docs', name),
  ].find(isFile)
}

function isFile(file: string): boolean {
  return unlessMissing(() => fs.statSync(file).isFile()) ?? false
}
