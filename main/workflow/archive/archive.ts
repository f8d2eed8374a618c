import fs from 'node:fs'
import path from 'node:path'
import type { ArchivePreview, ScenarioLoss } from '#contract/workflow'
import { listChanges } from '../../specs/changes'
import { quote } from '../../specs/findings'
import { archiveIds, recordChangeIds } from '../../specs/ids'
import { archivedFolders } from '../../specs/library'
import { archiveFolder, changeFolder, projectPath, SPEC_FOLDER } from '../../specs/paths'
import { updateStatus } from '../../specs/status'
import { writeTextFile } from '../../specs/text-file'
import { leadsInside } from '../../system/create-file'
import { renamePatiently } from '../../system/files'
import { localTime } from '../../system/local-time'
import { badInput, explained, ProblemError } from '../../system/problem'
import type { ProjectStore } from '../../system/project-store'
import { mergeDeltasIn, type MergedDeltas } from '../deltas'
import { openJournal, settleJournal } from './journal'
import { openOriginals } from './openspec-originals'

/** What archiving would do to the specs. Throws if a single delta does not apply. */
export function previewArchive(root: string, change: string): ArchivePreview {
  return describe(root, soundDeltas(root, change), destinationOf(root, change))
}

/**
 * Merges every delta and moves the change, or does neither. It is synchronous, so no other
 * operation can interleave.
 */
export function archiveChange(
  store: ProjectStore,
  change: string,
  drop: ScenarioLoss[] = [],
): ArchivePreview & { id: string } {
  const { root } = store
  const deltas = soundDeltas(root, change)
  assertLossesNamed(deltas, drop)
  const folder = destinationOf(root, change)
  const destination = path.join(archiveFolder(root), folder)
  const preview = describe(root, deltas, folder)
  const id =
    archiveIds(root, [...archivedFolders(root), { folder, date: localTime().day }]).get(folder) ??
    ''
  // The other changes keep the ids that they were listed with.
  recordChangeIds(root, listChanges(root))

  openJournal(store, { change, id, folder, specs: preview.specs })
  try {
    for (const { path: file, before, after } of deltas.specs)
      writeTextFile(root, file, after, before?.encoding)
    fs.mkdirSync(archiveFolder(root), { recursive: true })
    renamePatiently(changeFolder(root, change), destination)
  } finally {
    settleJournal(store)
  }
  const completed = { status: 'completed', completed_at: new Date().toISOString() }
  updateStatus(root, `archive/${folder}`, {
    currentStage: 'archive',
    stages: { archive: completed },
  })
  return { ...preview, id }
}

function soundDeltas(root: string, change: string): MergedDeltas {
  const deltas = mergeDeltasIn(root, changeFolder(root, change))
  if (deltas.problems.length > 0) throw new ProblemError(deltas.problems)
  return { ...deltas, warnings: [...deltas.warnings, ...openOriginals(root, change)] }
}

function assertLossesNamed({ losses }: MergedDeltas, drop: ScenarioLoss[]): void {
  const keyOf = ({ capability, requirement, scenario }: ScenarioLoss) =>
    JSON.stringify([capability, requirement, scenario])
  const named = new Set(drop.map(keyOf))
  const unnamed = losses.filter((loss) => !named.has(keyOf(loss)))
  if (unnamed.length === 0) return
  throw new ProblemError(
    unnamed.map(({ file, line, requirement, scenario }) => ({
      code: 'bad_input',
      file,
      line,
      ...explained('archive.dropsScenario', {
        requirement: quote(requirement),
        scenario: quote(scenario),
      }),
    })),
  )
}

function destinationOf(root: string, change: string): string {
  if (!leadsInside(path.join(root, SPEC_FOLDER), archiveFolder(root))) {
    const file = projectPath(root, archiveFolder(root))
    throw badInput({ file, ...explained('archive.linksOut', { folder: SPEC_FOLDER }) })
  }
  const { day, time } = localTime()
  const usual = `${day}-${change}`
  return fs.existsSync(path.join(archiveFolder(root), usual))
    ? `${usual}-${time.replaceAll(':', '')}`
    : usual
}

function describe(
  root: string,
  { specs, warnings, losses }: MergedDeltas,
  folder: string,
): ArchivePreview {
  return {
    specs: specs.map(({ before, operations, ...spec }) => ({
      ...spec,
      before: before?.text ?? null,
      operations: operations.map(({ kind, name }) => ({ kind, name })),
    })),
    losses: losses.map(({ capability, requirement, scenario }) => ({
      capability,
      requirement,
      scenario,
    })),
    destination: projectPath(root, path.join(archiveFolder(root), folder)),
    warnings,
  }
}
