import { useCodeCache } from '../../system/code-cache'

useCodeCache()
void import('./background-engine')
