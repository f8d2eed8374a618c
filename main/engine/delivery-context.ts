import type { Caller } from '../apply/consent'
import type { DeliveryContext } from '../delivery/context'
import { DeliveryRecord } from '../delivery/delivery-record'
import { listBranches } from '../git/refs'
import { Change } from '../tasks/change/change'
import type { JobGroup } from '../tasks/job'
import type { Project } from './project'

/** What delivery needs of a project, for one group and one caller. */
export function deliveryContext(
  project: Project,
  change: JobGroup,
  caller: Caller,
): DeliveryContext {
  const { store, services, steering, runs } = project
  const record = new DeliveryRecord(change)
  record.onDidChange(({ comments, readings }) => {
    const type = comments || readings ? 'review.changed' : 'delivery.changed'
    project.announcements.fire({ type, project: store.root, change: change.name })
  })
  return {
    ...{ services, change, record },
    repository: project.checkoutOf(caller),
    agents: {
      isUnderWay: (task) => runs.find(change)?.attempts.has(task) ?? false,
      assertConsent: () => project.preflight.assertRunnable(change, caller),
      message: (task, text) => steering.message(change.job(task), { text }, caller),
      mergeIn: (task, from) => steering.mergeIn(change.job(task), from, caller),
      editPlan: (operation) => change instanceof Change && project.history(change).edit(operation),
    },
  }
}

/** Asks Git about the archived changes whose branches have moved since Wavedeck last landed them, or never were. */
export async function findUnlandedArchives(project: Project, caller: Caller): Promise<void> {
  const archived = project.files.changes.all.filter(
    ({ isArchived, hasStarted }) => isArchived && hasStarted,
  )
  if (archived.length === 0) return
  const heads = await listBranches(project.checkoutOf(caller), '')
  for (const change of archived) {
    const context = deliveryContext(project, change, caller)
    const head = heads.get(change.branch)
    if (!head || context.record.read().landing?.head === head) project.landings.forget(change)
    else {
      change.reload()
      await project.landings.read(context)
    }
  }
  project.refreshWorkflows()
}
