import { Phrasebook } from '../phrasebook'
import phrases from './engine/phrases.json'
import running from './engine/running.json'

/** For the sentences that `apply/`, `engine/` and `fleet/` send as English text. */
export const phrasebook = new Phrasebook({ ...running, ...phrases })
