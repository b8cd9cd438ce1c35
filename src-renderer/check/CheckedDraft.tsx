import './check.css'
import { useState } from 'react'
import type { Checked } from '../../src-main/contract/answer'
import { describeSupport, needsAttention } from '../../src-main/contract/wording'
import { CitedText } from '../chat/CitedText'
import { Findings } from '../chat/Findings'
import { say, t } from '../preferences'
import { Messages } from '../ui/Callout'
import { Progress, type Work } from '../ui/Progress'

/** `work` is set while verdicts are still coming. */
export function CheckedDraft({ checked, work }: { checked: Checked; work?: Work }) {
  const [isFiltered, setFiltered] = useState(false)
  const flagged = checked.sentences.filter(needsAttention).length
  return (
    <>
      <div className="check-summary">
        <div className="check-filter">
          <button type="button" aria-pressed={!isFiltered} onClick={() => setFiltered(false)}>
            {t('Whole draft')}
          </button>
          <button type="button" aria-pressed={isFiltered} onClick={() => setFiltered(true)}>
            {t('Needs attention')} <span className="check-count">{flagged}</span>
          </button>
        </div>
        {work ? <Progress {...work} /> : <p className="muted">{describeSupport(checked.sentences, say)}</p>}
      </div>
      <div className="scroll turns">
        <div className="turn">
          <Messages kind="warning" messages={checked.notices} />
          {isFiltered && flagged === 0 && !work && <p className="muted">{t('Nothing needs attention.')}</p>}
          {isFiltered ? (
            <Findings {...checked} />
          ) : (
            <div className="answer">
              <CitedText {...checked} />
            </div>
          )}
        </div>
      </div>
    </>
  )
}
