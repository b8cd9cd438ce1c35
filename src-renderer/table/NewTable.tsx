import { Ellipsis, FileDown, FileUp, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { titleOf } from '../../src-main/contract/cell-wording'
import type { Output } from '../../src-main/contract/methods'
import type { NewColumn } from '../../src-main/contract/table'
import { ScopeChip } from '../chat/ScopeChip'
import { useLayout } from '../layout'
import { localeOf, t } from '../preferences'
import { report } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { IconButton } from '../ui/IconButton'
import { Menu } from '../ui/Menu'
import { useCall } from '../ui/useCall'
import { exportTemplate, importTemplates, removeTemplate } from './actions'
import { startTable, useTables } from './store'

type Offered = Output<'templates.list'>[number]
type CardProps = { template: Offered; isChosen: boolean; onChoose(): void; onChange(): void }

const keyOf = ({ language, name }: Offered) => `${language}:${name}`

function TemplateCard({ template, isChosen, onChoose, onChange }: CardProps) {
  const { name, columns, language } = template
  const items = [
    { label: t('Share as a file…'), icon: FileDown, onSelect: () => exportTemplate(template) },
    ...(language
      ? []
      : [{ label: t('Delete'), icon: Trash2, onSelect: () => removeTemplate(template).then(onChange) }]),
  ]
  return (
    <li className="template">
      <button type="button" aria-pressed={isChosen} onClick={onChoose}>
        <strong className="truncate">{name}</strong>
        <span className="muted">{columns.map(titleOf).join(' · ')}</span>
      </button>
      <Menu items={items}>
        <IconButton icon={Ellipsis} label={t('Actions for {}', name)} />
      </Menu>
    </li>
  )
}

export function NewTable() {
  const draft = useTables((tables) => tables.draft)
  const [version, setVersion] = useState(0)
  const [chosenKey, choose] = useState<string | null>(null)
  const [isStarting, setStarting] = useState(false)
  const isInView = useLayout(({ tool }) => tool === 'table')
  const all = useCall('templates.list', isInView ? {} : null, version) ?? []
  // Questions find most in their own language, and English documents are read everywhere.
  const templates = [...new Set([null, localeOf(), 'en'])].flatMap((language) =>
    all.filter((one) => one.language === language),
  )
  const chosen = templates.find((template) => keyOf(template) === chosenKey)
  const typed = draft.split('\n').filter((line) => line.trim())
  const columns = [
    ...(chosen?.columns ?? []),
    ...typed.map((question): NewColumn => ({ question, title: '', type: 'text', options: [] })),
  ]
  const refresh = () => setVersion((before) => before + 1)
  function start(): void {
    setStarting(true)
    startTable(columns, chosen?.name)
      .then(() => useTables.setState({ draft: '' }), report)
      .finally(() => setStarting(false))
  }
  return (
    <>
      <div className="scroll new-table">
        <p>
          {t(
            'Ask every document the same questions: a row for each document, a column for each question, and a citation in every cell.',
          )}
        </p>
        <div className="row">
          <h3 className="eyebrow fill">{t('Start from a template')}</h3>
          <Button icon={FileUp} onClick={() => importTemplates().then(refresh)}>
            {t('Add from a file…')}
          </Button>
        </div>
        <ul className="templates" aria-label={t('Templates')}>
          {templates.map((template) => (
            <TemplateCard
              key={keyOf(template)}
              template={template}
              isChosen={template === chosen}
              onChoose={() => choose(template === chosen ? null : keyOf(template))}
              onChange={refresh}
            />
          ))}
        </ul>
      </div>
      <div className="composer">
        <textarea
          aria-label={t('Questions')}
          dir="auto"
          placeholder={chosen ? t('More questions, one on each line') : t('One question on each line')}
          value={draft}
          onChange={({ target }) => useTables.setState({ draft: target.value })}
        />
        <div className="composer-tools">
          <ScopeChip />
          <Button className="primary" disabled={isStarting || columns.length === 0} onClick={start}>
            {t('Make table')}
          </Button>
        </div>
      </div>
    </>
  )
}
