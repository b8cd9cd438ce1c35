import { Download, FileUp, FolderUp, RotateCw } from 'lucide-react'
import { useEffect } from 'react'
import type { Status } from '../../src-main/contract/status'
import { count } from '../../src-main/contract/wording'
import { call, pick } from '../core'
import { say, t } from '../preferences'
import { confirmDone } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { Callout } from '../ui/Callout'
import { askUser } from '../ui/Questions'
import { ModelChoice } from './ModelChoice'
import { Job, Section } from './Section'
import { refreshStatus, runJob, useStatus } from './store'

const setServer = (address: string | null) => runJob('server', () => call('models.setServer', { address }))

async function chooseServer(): Promise<void> {
  const reply = await askUser({
    title: t('Use Ollama on another machine?'),
    field: { label: t('Address, such as 192.168.1.20:11434') },
    action: t('Continue'),
  })
  if (reply) await setServer(reply.value)
}

async function addModel(kind: 'files' | 'folder'): Promise<void> {
  const [path] = await pick(kind)
  if (path)
    await runJob('import', (options) =>
      call('models.import', { path }, options).then(({ names }) => confirmDone(t('Added {}', names.join(', ')))),
    )
}

function Server({ ollama: { host, reachable, remote } }: Status) {
  return (
    <Section title="Ollama">
      {remote && <Callout kind="warning">{t('Text goes to {}', host)}</Callout>}
      {reachable ? (
        <p className="muted">{t('Running at {}', host)}</p>
      ) : (
        <Callout>
          <p>{t('Ollama was not found at {}. Without it, Pincite answers by quoting the best lines.', host)}</p>
          <p>
            {t(
              'For written answers, install it from ollama.com/download, start it, and look again. It is free, and runs models on your own machine.',
            )}
          </p>
        </Callout>
      )}
      <div className="row">
        {!reachable && (
          <Button icon={RotateCw} onClick={refreshStatus}>
            {t('Look again')}
          </Button>
        )}
        <Button onClick={remote ? () => setServer(null) : chooseServer}>
          {remote ? t('Use this machine') : t('Use another machine…')}
        </Button>
      </div>
    </Section>
  )
}

export function ModelsPage() {
  const status = useStatus((state) => state.status)
  useEffect(() => void refreshStatus(), [])
  if (!status) return null
  const chatPresets = [
    {
      value: null,
      label: t('Pick one for me'),
      help:
        (status.chatChoice.value === null && status.models.chat) ||
        t('The best installed model that fits this machine'),
    },
    { value: 'none', label: t('No model'), help: t('Answers quote the best lines') },
  ]
  const embedPresets = [
    { value: 'builtin', label: t('Built in'), help: t('English only · 46 MB') },
    { value: 'none', label: t('No model'), help: t('Search by keywords alone') },
  ]
  return (
    <>
      <Server {...status} />
      <Section
        title={t('Chat model')}
        help={t('Writes the answers. Each sentence is then checked against the documents.')}
      >
        <ModelChoice status={status} kind="chat" label={t('Chat model')} presets={chatPresets} />
      </Section>
      <Section
        title={t('Embedder')}
        help={t('Finds passages by meaning. After a change, the index is rebuilt while search goes on working.')}
      >
        {status.beyondEmbedder > 0 && (
          <Callout kind="warning">
            {t(
              'This embedder reads only English. Other languages, in {}, are found by keywords alone.',
              say(count(status.beyondEmbedder, 'document')),
            )}
          </Callout>
        )}
        <ModelChoice status={status} kind="embed" label={t('Embedder')} presets={embedPresets} />
        {status.builtinsMissing && (
          <div className="row">
            <Job name="builtin" inBytes>
              <Button
                icon={Download}
                onClick={() => runJob('builtin', (options) => call('models.download', {}, options))}
              >
                {t('Get the built-in models from huggingface.co')}
              </Button>
            </Job>
          </div>
        )}
      </Section>
      <Section
        title={t('Add a model without downloading')}
        help={t('A GGUF file, a folder of safetensors weights, or a folder with the built-in models.')}
      >
        <div className="row">
          <Job name="import">
            <Button icon={FileUp} onClick={() => addModel('files')}>
              {t('From a file…')}
            </Button>
            <Button icon={FolderUp} onClick={() => addModel('folder')}>
              {t('From a folder…')}
            </Button>
          </Job>
        </div>
      </Section>
    </>
  )
}
