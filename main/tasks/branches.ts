const PREFIX = 'wavedeck/'
/** Git can make no `wavedeck/…` while the user has a branch named `wavedeck`. */
const SPARE_PREFIX = 'wavedeck-work/'

export function changeBranch(change: string): string {
  return `${PREFIX}change/${change}`
}

export function taskBranch(change: string, task: string): string {
  return `${PREFIX}task/${change}/${task}`
}

export function agentBranch(name: string): string {
  return `${PREFIX}agent/${name}`
}

/** What to call one of these branches if its name cannot be had. */
export function spareName(branch: string): string {
  return branch.startsWith(PREFIX) ? SPARE_PREFIX + branch.slice(PREFIX.length) : branch
}

/** The reverse. */
export function usualName(branch: string): string {
  return branch.startsWith(SPARE_PREFIX) ? PREFIX + branch.slice(SPARE_PREFIX.length) : branch
}

/** A branch's name, which is its spare one if `other` has such a name. */
export function namedLike(other: string, branch: string): string {
  return other.startsWith(SPARE_PREFIX) ? spareName(branch) : branch
}

/** Whether all the branches beside this one are those of other jobs. */
export function hasOwnRefFolder(branch: string): boolean {
  return /^wavedeck\/(task\/[^/]+|agent)\/[^/]+$/.test(usualName(branch))
}
