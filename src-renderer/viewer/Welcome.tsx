import './welcome.css'
import { BookOpen, FilePlus2, FolderPlus, Highlighter, SearchX, ShieldCheck } from 'lucide-react'
import { t } from '../preferences'
import { addSamples, pickAndImport } from '../state/imports'
import { Button } from '../ui/Button'

const PROMISES = [
  {
    icon: Highlighter,
    text: 'Every sentence of an answer points at the lines behind it, highlighted in the original.',
  },
  { icon: SearchX, text: 'When the documents do not say, Pincite tells you so.' },
  { icon: ShieldCheck, text: 'It works offline. Nothing leaves this machine unless you ask.' },
]

export function Welcome() {
  return (
    <div className="welcome">
      <p className="wordmark">
        <mark>Pincite</mark>
        <sup>[1]</sup>
      </p>
      <h2>{t('Drop in a document, then ask')}</h2>
      <ul>
        {PROMISES.map(({ icon: Icon, text }) => (
          <li key={text}>
            <Icon /> {t(text)}
          </li>
        ))}
      </ul>
      <div className="row">
        <Button icon={FilePlus2} className="primary" onClick={() => pickAndImport('files')}>
          {t('Choose files')}
        </Button>
        <Button icon={FolderPlus} onClick={() => pickAndImport('folder')}>
          {t('Choose a folder')}
        </Button>
        <Button icon={BookOpen} onClick={addSamples}>
          {t('Try the samples')}
        </Button>
      </div>
      <p className="muted">
        {t('PDF and scans, Word, slides, spreadsheets, email, web pages, e-books, text and ZIP archives.')}
      </p>
    </div>
  )
}
