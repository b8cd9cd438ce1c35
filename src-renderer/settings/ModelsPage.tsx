import { Download, FileUp, FolderUp } from 'lucide-react'
import { useEffect } from 'react'
import type { Engine } from '../../src-main/contract/status'
import { counted } from '../../src-main/contract/wording'
import { call, pick } from '../core'
import { say, t } from '../preferences'
import { refreshStatus, runJob, useStatus } from '../state/status'
import { confirmDone } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { Callout } from '../ui/Callout'
import { ModelChoice } from './ModelChoice'
import { OllamaSection, OpenaiSection } from './ModelServers'
import { Job, Section } from './Section'

async function addModel(kind: 'files' | 'folder'): Promise<void> {
  const [path] = await pick(kind)
  if (path)
    await runJob('import', (options) =>
      call('models.import', { path }, options).then(({ names }) => confirmDone(t('Added {}', names.join(', ')))),
    )
}

/** The recommendation rests on how fast the engine runs here. If it does not run, a download says why. */
async function lookAtMachine(): Promise<void> {
  await refreshStatus()
  const { status, jobs } = useStatus.getState()
  if (status && !status.machine.isTimed && !status.models.chat && !jobs.timing)
    await runJob('timing', (options) => call('models.timeMachine', {}, options).catch(() => {}))
}

export function ModelsPage() {
  const status = useStatus((state) => state.status)
  useEffect(() => void lookAtMachine(), [])
  if (!status) return null
  const serverOf = (kind: Engine) => status.servers.find(({ engine }) => engine === kind)
  const ollama = serverOf('ollama')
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
    {
      value: 'builtin',
      label: t('Built in'),
      help:
        status.multilingual.embed && status.embedChoice.value === 'builtin'
          ? t('English and 50 other languages')
          : t('English only · 142 MB'),
    },
    { value: 'none', label: t('No model'), help: t('Search by keywords alone') },
  ]
  return (
    <>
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
              say(counted(status.beyondEmbedder, 'document')),
            )}
          </Callout>
        )}
        <ModelChoice status={status} kind="embed" label={t('Embedder')} presets={embedPresets} />
        <p className="muted">
          {status.runtime === 'native'
            ? t('The built-in models run natively.')
            : t('The built-in models run in WASM on this machine, which is several times slower.')}
        </p>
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
      {ollama && <OllamaSection server={ollama} />}
      <OpenaiSection server={serverOf('openai')} />
    </>
  )
}
