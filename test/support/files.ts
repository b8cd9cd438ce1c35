import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))

/** The files that hold the text, as UTF-8 or as Chromium's UTF-16. Lock files are empty, and opening one would release it. */
export const filesHolding = (folder, text) =>
  filesUnder(folder)
    .filter((path) => !path.endsWith('.lock'))
    .filter((path) => ['utf8', 'utf16le'].some((encoding) => readFileSync(path).includes(text, 0, encoding)))
    .map((path) => relative(folder, path))
