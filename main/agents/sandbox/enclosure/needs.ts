/** What an agent's program needs to work when all of it runs in the sandbox. Paths start at the home folder. */
export interface Needs {
  /** Those of its model and its login. */
  hosts: string[]
  /** Hosts that it calls unprompted and works without. Unless a rule opens them, they are refused with no question. */
  unneeded?: string[]
  /** The folders that it writes to. It gets private ones in their place, so nothing that it writes is loaded outside. */
  folders?: string[]
  /** Moves the first of `folders`. Without such a variable, the program is given another home folder. */
  variable?: string
  /** The files in `folders` that hold its login, where their names do not say so. */
  logins?: string[]
  /** Folders of the user's that it writes to by their full path, and loads nothing from. */
  logs?: string[]
  /** A folder of settings that it only reads. */
  settings?: string
  /** The mode in which it leaves its own sandbox off. */
  unconfinedMode?: string
}
