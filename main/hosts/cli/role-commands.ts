import type { Command } from 'commander'
import type { Finish } from './options'

export function addRoleCommands(_program: Command, _finish: Finish): void {}
