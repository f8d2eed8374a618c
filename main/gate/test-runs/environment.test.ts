import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder, writeFile } from '../../system/testing/scratch'
import { withReporting } from './environment'

test("the user's own settings are kept", () => {
  const own = { PYTEST_ADDOPTS: '-x', GOFLAGS: '-mod=vendor', GOTESTSUM_JUNITFILE: 'a.xml', A: 'b' }
  expect(withReporting(own, '/reports')).toEqual({
    ...own,
    PYTEST_ADDOPTS: expect.stringMatching(/^-x -v /),
    GOFLAGS: '-test.v -mod=vendor',
  })
})

test('flags that `go env -w` saved are not hidden', () => {
  const GOENV = path.join(scratchFolder(), 'env')
  writeFile(GOENV, 'GOPROXY=off\nGOFLAGS=-tags=extra\n')
  expect(withReporting({ GOENV }, '/reports').GOFLAGS).toBe('-test.v -tags=extra')
})
