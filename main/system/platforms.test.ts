// The decisions that differ by system. These run on all three, and none needs the system that it is about.
import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { findProgram, userEnvironment } from './environment'
import { isSamePath, renamePatiently } from './files'
import { folderName } from './home'
import { taskkill } from './processes/process-tree'
import { parsePs } from './processes/ps-table'
import { launchable } from './programs/launchable'
import { interactiveShell, quoteForShell, shellCommand } from './programs/shell'
import { scratchFolder, writeFile } from './testing/scratch'

describe('shells', () => {
  test("a command's own quotes reach cmd.exe", () => {
    const command = '"C:\\my tools\\lint.exe" "a b"'
    expect(shellCommand(command, { COMSPEC: 'C:\\cmd.exe' }, 'win32')).toEqual({
      file: 'C:\\cmd.exe',
      args: ['/d', '/s', '/c', `"${command}"`],
      isVerbatim: true,
    })
    expect(shellCommand(command, {}, 'darwin')).toEqual({ file: '/bin/sh', args: ['-c', command] })
  })

  test.each([
    ['linux', { SHELL: '/bin/fish' }, { file: '/bin/fish', args: [] }],
    ['darwin', {}, { file: '/bin/zsh', args: ['-l'] }],
    ['win32', { SHELL: '/usr/bin/bash' }, { file: 'cmd.exe', args: [] }],
  ])("a terminal's shell on %s", (platform, environment, expected) => {
    expect(interactiveShell(environment, platform)).toEqual(expected)
  })

  test('Git Bash gets a path with forward slashes, and elsewhere a backslash is a letter', () => {
    expect(quoteForShell("C:\\Users\\张 O'Neil", 'win32')).toBe(`"C:/Users/张 O'Neil"`)
    expect(quoteForShell('/a\\b', 'linux')).toBe(`'/a\\b'`)
  })
})

describe("Windows's environment", () => {
  test('names match in any case, and those that we do not read keep theirs', () => {
    const source = { Path: 'C:\\bin', ComSpec: 'cmd', http_proxy: 'p', Electron_Run_As_Node: '1' }
    const environment = userEnvironment(source, 'win32')
    expect(Object.keys(environment).filter((name) => !name.startsWith('GIT_'))).toEqual([
      'PATH',
      'COMSPEC',
      'http_proxy',
    ])
    expect(userEnvironment(source, 'linux')).toEqual(source)
  })

  test("long paths are added once, after the user's own Git settings", () => {
    const own = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'a.b', GIT_CONFIG_VALUE_0: 'c' }
    expect(userEnvironment(userEnvironment(own, 'win32'), 'win32')).toEqual({
      ...own,
      GIT_CONFIG_COUNT: '2',
      GIT_CONFIG_KEY_1: 'core.longpaths',
      GIT_CONFIG_VALUE_1: 'true',
    })
  })
})

describe("Windows's programs", () => {
  const PROMPT = 'Fix "it" & more\n100%'
  const scriptShim = [
    'IF EXIST "%dp0%\\node.exe" (',
    '  SET "_prog=%dp0%\\node.exe"',
    ') ELSE (',
    '  SET "_prog=node"',
    ')',
    'endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%" --no-warnings "%dp0%\\lib\\cli.js" %*',
  ].join('\r\n')

  function withPrograms(files) {
    const bin = path.join(scratchFolder(), '张 三')
    for (const [name, text] of Object.entries(files))
      writeFile(path.join(bin, name), text, { mode: 0o755 })
    const environment = { PATH: `relative;"${bin}"` }
    return {
      at: (...names) => path.join(bin, ...names),
      find: (name, more = {}) => findProgram(name, { ...environment, ...more }, bin, 'win32'),
      start: (file, ...args) => launchable({ file, args }, environment, bin, 'win32'),
    }
  }

  test('PATHEXT chooses, and a file with no ending is passed over', () => {
    const { at, find } = withPrograms({ a: '', 'a.cmd': '', 'a.exe': '', 'a.js': '', b: '' })
    expect(find('a')).toBe(at('a.exe'))
    expect(find('a', { PATHEXT: '.JS;.CMD;.EXE' })).toBe(at('a.cmd'))
    expect(find('a.cmd')).toBe(at('a.cmd'))
    expect(find('b')).toBeUndefined()
  })

  test("npm's shims are gone around, so that a prompt arrives whole", () => {
    const { at, start } = withPrograms({
      'claude.cmd': '@ECHO off\r\n"%dp0%\\lib\\claude.exe"   %*\r\n',
      'gemini.cmd': scriptShim,
      'node.exe': '',
    })
    expect(start('claude', PROMPT)).toMatchObject({ file: at('lib', 'claude.exe'), args: [PROMPT] })
    expect(start('gemini', PROMPT)).toMatchObject({
      file: at('node.exe'),
      args: ['--no-warnings', at('lib', 'cli.js'), PROMPT],
      options: { windowsVerbatimArguments: false },
    })
  })

  test('another batch file goes through cmd.exe, with only what stays text there', () => {
    const { at, start } = withPrograms({ 'code.cmd': '@echo off' })
    expect(start('code', 'a & b', 'C:\\')).toMatchObject({
      file: 'cmd.exe',
      args: ['/d', '/s', '/c', `""${at('code.cmd')}" "a & b" "C:\\\\""`],
      options: { windowsVerbatimArguments: true },
    })
    expect(() => start('code', PROMPT)).toThrow('cannot be given a quote')
  })
})

test("a relative PATH entry never finds a repository's own program", () => {
  const repository = scratchFolder()
  for (const name of ['git', 'bin/git']) writeFile(path.join(repository, name), '', { mode: 0o755 })
  const PATH = [path.relative('', repository), 'bin', '.', ''].join(path.delimiter)
  expect(findProgram('git', { PATH }, repository)).toBeUndefined()
})

describe('paths', () => {
  test("only Windows shortens a worktree's folders, and keeps them apart", () => {
    const long = '为笔记添加标签'.repeat(5)
    expect(folderName(long, 'darwin')).toBe(long)
    expect(folderName('add-tags', 'win32')).toBe('add-tags')
    expect(folderName(long, 'win32')).toHaveLength(20)
    expect(folderName(`${long}1`, 'win32')).not.toBe(folderName(`${long}2`, 'win32'))
  })

  test('on Windows, neither case nor slashes make another file', () => {
    expect(isSamePath('c:/users/a/task.md', 'C:\\Users\\A\\task.md', 'win32')).toBe(true)
    expect(isSamePath('/users/a', '/Users/a', 'linux')).toBe(false)
    expect(isSamePath('task.md', path.posix.resolve('task.md'), 'linux')).toBe(false)
  })

  test('only on Windows, a rename waits for a file that is held open', () => {
    const [from, to] = ['new', 'old'].map((name) => path.join(scratchFolder(), name))
    writeFile(from, 'text')
    const refuse = () => {
      throw Object.assign(new Error('held open'), { code: 'EPERM' })
    }
    const rename = vi.spyOn(fs, 'renameSync')
    onTestFinished(() => rename.mockRestore())
    rename.mockImplementationOnce(refuse).mockImplementationOnce(refuse)

    expect(() => renamePatiently(from, to, 'linux')).toThrow('held open')
    renamePatiently(from, to, 'win32')
    expect(fs.readFileSync(to, 'utf8')).toBe('text')
  })
})

describe('processes', () => {
  test("macOS's ps is read without zombies, or lines that a value spilled onto", () => {
    const output = [
      '  501     1   501 Ss   Mon Feb  2 09:05:01 2026     /bin/sh -c x TAG=/张  三/a.checks HOME=/x',
      'second line of a value',
      '  502   501   501 Z+   Mon Feb  2 09:05:02 2026     <defunct>',
    ].join('\n')
    const [shell, ...others] = parsePs(output)
    expect(shell).toMatchObject({
      pid: 501,
      parent: 1,
      group: 501,
      started: 'Mon Feb 2 09:05:01 2026',
    })
    expect(others).toEqual([])
    expect(shell.hasVariable('TAG=/张  三/a.checks')).toBe(true)
    expect(shell.hasVariable('TAG=/张  三/a')).toBe(false)
  })

  test("Windows ends a tree with the system's own taskkill", () => {
    expect(taskkill([42], 'D:\\Win')).toEqual({
      file: 'D:\\Win\\System32\\taskkill.exe',
      args: ['/pid', '42', '/T', '/F'],
    })
  })
})
