// biome-ignore-start lint/suspicious/noControlCharactersInRegex: control characters are what this file removes
const ESCAPE_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: control characters are what this file removes

/** Text from a document, a file name or a model, made unable to drive a terminal or to hide in a cell. Line breaks and tabs stay. */
export const inert = (text: string) => text.replace(ESCAPE_SEQUENCE, '').replace(CONTROL, '')
