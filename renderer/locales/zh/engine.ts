import { Phrasebook } from '../phrasebook'
import delivery from './engine/delivery.json'
import machine from './engine/machine.json'
import phrases from './engine/phrases.json'
import reasons from './engine/reasons.json'
import running from './engine/running.json'
import specs from './engine/specs.json'
import workflow from './engine/workflow.json'

/** Each key is a text of the engine's source, to the letter. */
export const sentences = { ...delivery, ...machine, ...running, ...specs, ...workflow }
/** `phrases` are what the engine puts together from pieces, and what fills a gap. */
export const phrasebook = new Phrasebook({ ...sentences, ...phrases })
/** Reasons whose text says more than their code and values do. */
export const rewordedReasons = new Phrasebook(reasons)
