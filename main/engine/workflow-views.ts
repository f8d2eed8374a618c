import type { TaskView } from '#contract/task'
import type { Document, Workflow } from '#contract/workflow'
import { latestRuns } from '../gate/evidence'
import { listDocuments } from '../specs/documents'
import { changeIds } from '../specs/ids'
import { archivedFolders, keptCopies, specDocuments } from '../specs/library'
import { changeFolder, hasPlan } from '../specs/paths'
import { NO_STATUS } from '../specs/status'
import { Change } from '../tasks/change/change'
import type { Job, JobGroup } from '../tasks/job'
import { mergeOf } from '../tasks/state'
import { readChangeFacts, type ChangeFacts } from '../workflow/change-facts'
import { stagesOf } from '../workflow/stages'
import { traceRequirements, type TracedTask } from '../workflow/traceability'

interface Snapshot {
  id: string
  documents: Document[]
  /** The files that `facts` were read from. The plan is not among them, since a run rewrites it all the time. */
  stamp: string
  facts: ChangeFacts
}

const stampOf = (documents: Document[]) =>
  documents.map(({ path, stamp }) => `${path} ${stamp}`).join('\n')

/** What clients see of the documents around the plans. Each is parsed again only when it has changed. */
export class WorkflowViews {
  library = { specs: 0, archived: 0, stamp: '' }
  private readonly snapshots = new Map<JobGroup, Snapshot>()

  constructor(private readonly root: string) {}

  /** Looks at the disk, and gives the changes that look different now. */
  refresh(changes: Change[]): Change[] {
    const { root } = this
    const specs = specDocuments(root)
    const archived = archivedFolders(root).length
    const stamp = `${archived}\n${stampOf([...specs, ...keptCopies(root)])}`
    this.library = { specs: specs.length, archived, stamp }
    const shown = new Set<JobGroup>(changes)
    for (const change of this.snapshots.keys())
      if (!shown.has(change)) this.snapshots.delete(change)
    const ids = changeIds(
      root,
      changes.flatMap(({ folder, isPresent }) => (isPresent ? folder : [])).sort(),
    )
    return changes.filter((change) => {
      const name = change.folder
      const before = this.snapshots.get(change)
      const documents = listDocuments(root, changeFolder(root, name))
      const stamp = stampOf([...documents.filter(({ kind }) => kind !== 'tasks'), ...specs])
      const facts = before?.stamp === stamp ? before.facts : readChangeFacts(root, name, documents)
      const id = ids.get(name) ?? ''
      this.snapshots.set(change, { id, documents, stamp, facts })
      return (
        before?.facts !== facts ||
        before.id !== id ||
        stampOf(before.documents) !== stampOf(documents)
      )
    })
  }

  view(
    group: JobGroup,
    {
      tasks,
      draft,
      isUnlanded,
    }: Pick<Workflow, 'draft'> & { tasks: TaskView[]; isUnlanded: boolean },
  ): Workflow {
    const change = group instanceof Change ? group : undefined
    const { id = '', documents = [], facts } = this.snapshots.get(group) ?? {}
    const { questions = [], specs = [], problems = [] } = facts ?? {}
    const isPlanned = change !== undefined && hasPlan(this.root, change.folder)
    const openQuestions = questions.filter(({ answer }) => answer === null).length
    return {
      id,
      ...stagesOf({
        status: change?.status ?? NO_STATUS,
        isUnlanded,
        isArchived: change?.isArchived,
        hasPlan: isPlanned,
        openQuestions,
        tasks: tasks.map(({ status }) => status),
        draft,
      }),
      hasPlan: isPlanned,
      documents,
      questions,
      draft,
      requirements: traceRequirements(
        specs,
        tasks.map((task) => traced(group.job(task.id), task)),
      ),
      deltaProblems: problems,
    }
  }
}

function traced(job: Job, { id, requirements, status, checklist }: TaskView): TracedTask {
  if (status !== 'completed') return { id, requirements, commit: null, evidence: null }
  const merged = mergeOf(job.state)
  const runs = latestRuns(job.currentRound?.checks ?? [])
  const hasRun =
    merged !== null && runs.length > 0 && runs.every(({ outcome }) => outcome === 'passed')
  const isReviewed =
    merged !== null && checklist.some(({ evidence }) => evidence.kind === 'reviewed')
  return {
    id,
    requirements,
    commit: merged?.commit ?? null,
    sealed: merged && merged.override?.of !== 'gate' ? job.state.sealed.results : [],
    evidence: hasRun ? 'ran' : isReviewed ? 'reviewed' : 'self-reported',
  }
}
