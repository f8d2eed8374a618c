import { t } from 'i18next'
import { imageSchema, type Image } from '#contract/fleet'
import { RequestError } from '../bridge/request-error'
import { formatBytes } from '../locales/format'
import { readBase64 } from '../ui/read-base64'
import { getImages, setImages } from './message-store'

export const IMAGE_TYPES = imageSchema.shape.type.options
const MAX_IMAGES = 10
const MAX_BYTES = 5_000_000

function refuse(message: string): never {
  throw new RequestError([{ code: 'bad_input', message }])
}

async function readImage(file: File): Promise<Image> {
  const { name, size } = file
  const type = IMAGE_TYPES.find((each) => each === file.type)
  if (!type) refuse(t('message.notAnImage', { name }))
  if (size > MAX_BYTES) refuse(t('message.tooLarge', { name, limit: formatBytes(MAX_BYTES) }))
  return { type, base64: await readBase64(file) }
}

/** Stops at the first file that cannot be taken, and says why. */
export async function attachImages(box: string, files: File[]): Promise<void> {
  for (const file of files) {
    const image = await readImage(file)
    const present = getImages(box)
    if (present.length >= MAX_IMAGES) refuse(t('message.tooMany', { limit: MAX_IMAGES }))
    setImages(box, [...present, image])
  }
}
