import { inert } from '../contract/inert'

export { inert }

export const oneLine = (text: string) => inert(text).replace(/\s+/g, ' ')

/** JSON on one line. `JSON.stringify` leaves some controls and line separators raw, so they are escaped too. */
export const jsonLine = (value: unknown) =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
