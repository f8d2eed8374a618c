export function changeBranch(change: string): string {
  return `wavedeck/change/${change}`
}

export function taskBranch(change: string, task: string): string {
  return `wavedeck/task/${change}/${task}`
}

export function agentBranch(name: string): string {
  return `wavedeck/agent/${name}`
}
