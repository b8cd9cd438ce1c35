import type { Reference } from '../../src-main/contract/reference'
import { call } from '../core'
import { show, useLayout } from '../layout'
import { t } from '../preferences'
import { report } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { Labelled } from '../ui/Labelled'
import { useCall } from '../ui/useCall'

const close = () => show({ reference: null })

function referenceIn(form: FormData): Reference {
  const text = (name: string) => String(form.get(name)).trim()
  const authors = text('authors')
    .split('\n')
    .filter((name) => name.trim())
  return {
    title: text('title'),
    authors,
    year: Number(text('year')) || null,
    container: text('container'),
    doi: text('doi'),
  }
}

function Form({ doc }: { doc: string }) {
  const known = useCall('references.get', { doc })
  const save = (reference: Reference | null) => call('references.set', { doc, reference }).then(close, report)
  if (!known) return null
  return (
    <Dialog title={t('Reference')} className="form-dialog" onClose={close}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault()
          void save(referenceIn(new FormData(event.currentTarget)))
        }}
      >
        <Labelled label={t('Title')}>
          <input className="field" name="title" dir="auto" defaultValue={known.title} />
        </Labelled>
        <Labelled label={t('Authors')} help={t('One on each line, as “Family, Given”. Put an organisation in braces.')}>
          <textarea className="field" name="authors" dir="auto" defaultValue={known.authors.join('\n')} />
        </Labelled>
        <Labelled label={t('Journal or book')}>
          <input className="field" name="container" dir="auto" defaultValue={known.container} />
        </Labelled>
        <div className="side-by-side-fields">
          <Labelled label={t('Year')}>
            <input
              className="field"
              name="year"
              inputMode="numeric"
              pattern="\d{1,4}"
              defaultValue={known.year ?? ''}
            />
          </Labelled>
          <Labelled label="DOI">
            <input className="field" name="doi" defaultValue={known.doi} />
          </Labelled>
        </div>
        <div className="row">
          <Button onClick={() => save(null)}>{t('Use what the document says')}</Button>
          <span className="fill" />
          <Button onClick={close}>{t('Cancel')}</Button>
          <Button type="submit" className="primary">
            {t('Save')}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}

export function ReferenceDialog() {
  const doc = useLayout(({ reference }) => reference)
  return doc && <Form key={doc} doc={doc} />
}
