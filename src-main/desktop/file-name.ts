const MAX_CHARACTERS = 60
/** On Windows these are devices, with any extension. */
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d) *(?=\.|$)/i

/** A name for a title that every system can save a file under. */
export function fileNameFor(title: string, extension: string): string {
  const allowed = title.replace(/[\\/:*?"<>|\p{Cc}]/gu, ' ').replace(/^[\s.]+/, '')
  const name = [...allowed].slice(0, MAX_CHARACTERS).join('').trim().replace(RESERVED, '$&_')
  return `${name || 'Pincite'}.${extension}`
}
