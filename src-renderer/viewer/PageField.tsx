import type { DocumentView } from '../../src-main/contract/document'
import { t } from '../preferences'
import { jumpTo } from './store'

type Page = DocumentView['pages'][number]

/** A file often labels its pages by their places, whatever is printed on them. */
const labelOf = ({ page, label, printed }: Page) =>
  label && label !== String(page) ? label : (printed ?? String(page))

/** Takes what is printed on a page, such as "iv" or "F-3", or else its place in the file. "#7" is always the place. */
export function PageField({ view: { pages }, page }: { view: DocumentView; page: number }) {
  const record = pages[page - 1]
  const label = record ? labelOf(record) : String(page)
  function go(field: HTMLInputElement) {
    const typed = field.value.normalize('NFKC').trim()
    const labelled = pages.filter((one) => labelOf(one).toLowerCase() === typed.toLowerCase())
    const wanted = labelled.find(({ printed }) => printed) ?? labelled[0] ?? pages[Number(typed.replace(/^#/, '')) - 1]
    field.setCustomValidity(wanted ? '' : t('There is no page {}.', typed))
    if (wanted) jumpTo({ place: { at: wanted.page, offset: 0 } })
    else field.reportValidity()
  }
  return (
    <>
      <input
        key={page}
        className="field page-number"
        aria-label={t('Page')}
        title={t('A printed page number, or # and the page’s place in the file')}
        defaultValue={label}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && go(currentTarget)}
        onInput={({ currentTarget }) => currentTarget.setCustomValidity('')}
      />
      <span className="muted truncate">
        {label === String(page) ? `/ ${pages.length}` : `${page} / ${pages.length}`}
      </span>
    </>
  )
}
