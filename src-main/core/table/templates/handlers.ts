import { resolve } from 'node:path'
import { failureOfFile, PinciteError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { Template } from '../../../contract/table'
import { validated } from '../../../contract/validation'
import type { Handlers } from '../../base/calls'
import { readUserFile } from '../../ingest/files'
import type { Db } from '../../store/connection'
import { deleteTemplate, savedTemplates, saveTemplate } from '../../store/templates'
import chinese from './chinese.json' with { type: 'json' }
import english from './english.json' with { type: 'json' }

async function readTemplate(path: string): Promise<Template> {
  const text = new TextDecoder().decode(await readUserFile(resolve(path)))
  try {
    return validated(Template, JSON.parse(text))
  } catch (error) {
    const reason = error instanceof PinciteError ? error.notice : notice('review.notJson')
    throw new PinciteError('file_unsupported', notice('review.notTemplate', { reason }))
  }
}

export const templateHandlers = {
  'templates.list': ({ db }) => [
    ...savedTemplates(db).map((template) => ({ ...template, language: null })),
    ...english.map((template) => ({ ...Template.parse(template), language: 'en' as const })),
    ...chinese.map((template) => ({ ...Template.parse(template), language: 'zh' as const })),
  ],
  'templates.save'({ db }, template) {
    saveTemplate(db, template)
    return null
  },
  'templates.read': (_needs, { path }) =>
    readTemplate(path).catch((error) => Promise.reject(failureOfFile(path, error))),
  'templates.remove'({ db }, { name }) {
    if (deleteTemplate(db, name)) return null
    throw new PinciteError('not_found', notice('review.noTemplate', { name }))
  },
} satisfies Handlers<{ db: Db }>
