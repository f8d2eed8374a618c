import { Phrasebook } from '../phrasebook'
import delivery from './engine/delivery.json'
import machine from './engine/machine.json'
import phrases from './engine/phrases.json'
import running from './engine/running.json'
import specs from './engine/specs.json'
import workflow from './engine/workflow.json'

export const sentences = { ...delivery, ...machine, ...running, ...specs, ...workflow }
export const phrasebook = new Phrasebook({ ...sentences, ...phrases })
