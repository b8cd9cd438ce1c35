import type { Span } from '../../src-main/contract/document'
import type { Cited } from '../../src-main/contract/reference'
import { call } from '../core'
import { localeOf, t } from '../preferences'

/** In the library's citation style. */
export const cite = (spans: readonly Span[]) => call('references.cite', { spans: [...spans], language: localeOf() })

export const bibliographyText = ({ bibliography }: Cited) =>
  bibliography.length > 0 ? [t('References'), ...bibliography].join('\n') : ''

export async function quotedWithReference(words: string, span: Span): Promise<string> {
  const cited = await cite([span])
  const [reference = span.doc] = cited.citations
  const quotation = `“${words}” ${reference.startsWith('(') ? reference : `(${reference})`}`
  return [quotation, bibliographyText(cited)].filter(Boolean).join('\n\n')
}
