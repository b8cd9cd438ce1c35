import { existsSync, readdirSync } from 'node:fs'
import type { OcrFolders } from '../../base/config'

export const BUNDLED_LANGUAGES = ['eng', 'chi_sim']
export const DATA_SUFFIX = '.traineddata'

/** Tesseract's codes for the languages that the user has added. */
export const addedLanguages = ({ added }: OcrFolders) =>
  (existsSync(added) ? readdirSync(added) : [])
    .filter((name) => name.endsWith(DATA_SUFFIX))
    .map((name) => name.slice(0, -DATA_SUFFIX.length))
    .sort()
