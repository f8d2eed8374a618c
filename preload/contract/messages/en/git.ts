export const git = {
  'git.unrelatedWork': 'The work in {{folder}} shares no history with {{branch}}.',
  'git.failed': 'git {{command}} failed: {{output}}',
  'git.diskFault.remedy':
    'Make room on that disk, or make it writable, and run again. No work is lost.',
  'git.folderGone': 'This folder has been deleted or moved.',
  'git.folderGone.remedy':
    'If it was a worktree, the next start makes it again from its branch and last snapshot.',
  'git.noLfs': 'This repository uses Git LFS, and git-lfs is not installed.',
  'git.installLfs': 'Install it from https://git-lfs.com.',
  'git.installOrSkipLfs':
    'Install it from https://git-lfs.com, or set worktree.lfs to false to work without the large files.',
  'git.locked':
    'This lock keeps Git from going on. Another Git holds it, or one that was killed has left it.',
  'git.locked.remedy':
    'Let any Git that is running here finish. If none is, delete the file, and try again.',
  'git.pushFailed': 'The push to {{remote}} failed:\n{{output}}',
  'git.pushFailed.remedy': 'Mend what it reports, and try again.',
  'git.timedOut': 'git {{command}} gave no answer in {{duration}}.',
  'git.unreachable': 'The remote {{remote}} could not be reached: {{output}}',
  'git.unreachable.remedy':
    'Check your connection, and that `git fetch {{remote}}` works without a prompt. Nothing was pushed.',
  'git.noFolder.remedy': 'Give the folder of a Git repository.',
  'git.noFolder': 'There is no such folder.',
  'git.missing': 'Git was not found on the PATH.',
  'git.notARepository': 'This folder is not in a Git repository.',
  'git.unusableFolder': 'Git cannot use this folder: {{output}}',
  'git.notARepository.remedy':
    'Open the working folder of a repository, or run `git init` here and make a first commit.',
  'git.setIdentity':
    'Run `git config --global user.name "Your Name"` and `git config --global user.email you@example.com`.',
  'git.install': 'Install Git {{major}}.{{minor}} or later.',
  'git.tooOld': 'This is {{version}}, which is too old.',
  'git.noCommits': 'This repository has no commits, so there is nothing for tasks to start from.',
  'git.noCommits.remedy': 'Make a first commit: `git add -A && git commit -m "Start"`.',
  'git.noIdentity': "Git does not know who you are, so it cannot commit the agents' work.",
  'git.submodulesFailed': 'The submodules could not be checked out: {{output}}',
  'git.submodulesFailed.remedy':
    'Make `git submodule update --init` work, or set worktree.submodules to false.',
  'git.cannotDecrypt':
    'This file is encrypted with git-crypt, which cannot decrypt it here, so no worktree can be made.',
  'git.cannotDecrypt.remedy': 'Install git-crypt, and run `git-crypt unlock` in your checkout.',
  'git.filterFails':
    'This file needs the Git filter {{name}}, which fails, so no worktree can be made: {{output}}',
  'git.filterFails.remedy':
    'Install or repair the program that `git config filter.{{name}}.smudge` or `.process` names.',
  'git.branchInTheWay':
    'Git cannot make the branch {{branch}} while there is a branch named {{other}}.',
  'git.branchInTheWay.remedy':
    'Rename that one, which keeps its commits: `git branch -m {{other}} {{free}}`.',
  'git.notOwned': 'This repository belongs to another user, so Git will not work in it.',
  'git.notOwned.remedy':
    'If you trust it, run `git status` in {{folder}}, and then the command that it suggests.',
  'git.noWorkingTree': 'This is a bare repository or a Git folder, and has no working files.',
  'git.noWorkingTree.remedy':
    'Open one of its worktrees. `git worktree list` shows them, and `git worktree add <folder> <branch>` makes one.',
  'commit.messageRefused':
    'A Git hook refused the commit message "{{subject}}", and every other wording that was tried: {{output}}',
  'commit.messageRefused.remedy':
    'Set commit.template in .cc-spec/config.yaml to a message that it accepts, and try again. If the hook lacks a tool in a worktree, install that in worktree.setup. The work is kept.',
  'commit.signerFailed': 'Git is set to sign commits, and could not: {{output}}',
  'commit.signerFailed.remedy':
    'Unlock your signing key, or mend user.signingKey, until `git commit` works without asking in a terminal. Then try again. No work is lost.',
} as const
