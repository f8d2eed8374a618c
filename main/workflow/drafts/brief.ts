import fs from 'node:fs'
import path from 'node:path'
import { dimensionSchema } from '#contract/score'
import type { DraftStage } from '#contract/workflow'
import brief from '../../../resources/prompts/draft/brief.md?raw'
import clarify from '../../../resources/prompts/draft/clarify.md?raw'
import plan from '../../../resources/prompts/draft/plan.md?raw'
import specify from '../../../resources/prompts/draft/specify.md?raw'
import { dimensionName } from '../../gate/dimensions'
import type { Config } from '../../specs/config'
import { leadsInside } from '../../system/create-file'
import { writeFileAtomic } from '../../system/files'
import { fillTemplate } from '../../system/text'
import { makePrivateFolder, PRIVATE_FOLDER } from '../../worktrees/private-folder'
import { renderFeedback } from '../../worktrees/task-file'
import { changeLanguage } from '../change-language'
import { requirementSources } from '../plan'
import { DRAFT_FOLDER, LIVING_SPECS, type DraftFolder, type DraftRecord } from './draft-folder'

export const BRIEF_FILE = `${PRIVATE_FOLDER}/task.md`

const INSTRUCTIONS: Record<DraftStage, string> = { specify, clarify, plan }

/** Writes what a drafting agent is told, with the project's own requirements beside it. */
export function writeDraftBrief(
  root: string,
  folder: DraftFolder,
  { stage, feedback }: DraftRecord,
  config: Config,
): void {
  const { change, worktree } = folder
  const keywords = dimensionSchema.options.map(
    (dimension) =>
      `  - ${dimensionName(dimension)}: ${config.scoring.dimensions[dimension].keywords.join(', ')}`,
  )
  const values = {
    stage,
    change,
    folder: DRAFT_FOLDER,
    specs: LIVING_SPECS,
    language:
      changeLanguage(root, change, config) === 'zh'
        ? 'Chinese'
        : "the language of the user's own words",
    keywords: keywords.join('\n'),
    checks:
      Object.values(config.gate.checks)
        .map((command) => `\`${command}\``)
        .join(', ') || 'none',
    sources:
      copySources(root, worktree, config)
        .map((name) => `- \`${name}\``)
        .join('\n') || "The project's README.",
  }
  const text = fillTemplate(brief, {
    ...values,
    instructions: fillTemplate(INSTRUCTIONS[stage], values).trim(),
  })
  writeFileAtomic(path.join(worktree, BRIEF_FILE), text + feedback.map(renderFeedback).join(''))
}

/** As the user's checkout has them, since they may be uncommitted or ignored. */
function copySources(root: string, worktree: string, config: Config): string[] {
  const folder = path.join(makePrivateFolder(worktree), 'sources')
  // The repository may have committed a link in its place.
  fs.rmSync(folder, { recursive: true, force: true })
  const sources = requirementSources(root, config).filter((name) =>
    leadsInside(root, path.join(root, name)),
  )
  return sources.map((name) => {
    const copy = path.posix.join(PRIVATE_FOLDER, 'sources', name)
    writeFileAtomic(path.join(worktree, copy), fs.readFileSync(path.join(root, name)))
    return copy
  })
}
