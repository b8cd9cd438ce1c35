import { Download, Play } from 'lucide-react'
import type { Recommendation, Status } from '../../src-main/contract/status'
import { formatBytes } from '../../src-main/contract/wording'
import { call } from '../core'
import { t } from '../preferences'
import { downloadRecommended, runJob, useStatus } from '../state/status'
import { Button } from '../ui/Button'
import { Job } from './Section'

type OfferProps = { job: string; title: string; help: string; isFirstChoice: boolean; onDownload(): unknown }

function Offer({ job, title, help, isFirstChoice, onDownload }: OfferProps) {
  const isPaused = useStatus(({ jobs }) => jobs[job] !== undefined)
  return (
    <div className={isFirstChoice ? 'option offer recommended' : 'option offer'}>
      <span className="fill">
        <strong>{title}</strong>
        <span className="muted">{help}</span>
      </span>
      <Job name={job} inBytes>
        <Button icon={isPaused ? Play : Download} className={isFirstChoice ? 'primary' : ''} onClick={onDownload}>
          {isPaused ? t('Resume') : t('Download')}
        </Button>
      </Job>
    </div>
  )
}

export function RecommendedModel({ model, status }: { model: Recommendation; status: Status }) {
  const isBuiltin = model.engine === 'builtin'
  const isTiming = useStatus(({ jobs }) => jobs.timing !== undefined)
  const reason = isTiming ? t('Timing this machine…') : t('Suits this machine’s speed and memory')
  const source = isBuiltin ? t('from huggingface.co') : t('through Ollama')
  return (
    <Offer
      job={isBuiltin ? 'chat' : model.name}
      title={model.name}
      help={`${model.role === 'chat' ? reason : t('Reads many languages')} · ${formatBytes(model.bytes)} ${source}`}
      isFirstChoice={isBuiltin && !status.models.chat}
      onDownload={() => downloadRecommended(model)}
    />
  )
}

export function MultilingualPack({ status }: { status: Status }) {
  return (
    <Offer
      job="multilingual"
      title={t('Multilingual pack')}
      help={`${t('Searches and checks in other languages, and across them')} · ${formatBytes(status.multilingual.missingBytes)} ${t('from huggingface.co')}`}
      isFirstChoice={status.beyondEmbedder > 0}
      onDownload={() => runJob('multilingual', (options) => call('models.download', { pack: 'multilingual' }, options))}
    />
  )
}
