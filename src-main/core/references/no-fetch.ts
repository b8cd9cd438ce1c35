// Stands in for the two HTTP clients with which Citation.js would look an entry up.

export default function refuse(): never {
  throw new Error('References are read from files only.')
}

export const Headers = globalThis.Headers
