import { Download, FileUp, FolderSync, X } from 'lucide-react'
import { useState } from 'react'
import type { Request } from '../../src-main/contract/methods'
import { counted } from '../../src-main/contract/wording'
import { call, pick } from '../core'
import { IncomingRow } from '../library/IncomingRow'
import { localeOf, say, t } from '../preferences'
import { retryWatched, watchFolder } from '../state/imports'
import { useLibrary } from '../state/library'
import { runJob, useStatus } from '../state/status'
import { report } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { IconButton } from '../ui/IconButton'
import { useCall } from '../ui/useCall'
import { Job, Section } from './Section'

const FAILURES_SHOWN = 50
const OFFERED = 'chi_tra jpn kor deu fra spa ita por nld pol ces swe tur rus ukr ell ara heb hin tha vie ind'.split(' ')
const TAGS: Record<string, string> = { chi_sim: 'zh-Hans', chi_tra: 'zh-Hant' }

const nameOf = (code: string) =>
  new Intl.DisplayNames(localeOf(), { type: 'language', fallback: 'none' }).of(TAGS[code] ?? code.slice(0, 3)) ?? code
const addLanguage = (request: Request<'ocr.add'>) => runJob('ocr', (options) => call('ocr.add', request, options))

function stateOf(paused: boolean, available: boolean, files: number): string {
  if (paused) return t('It came with a backup, and is not read until you watch it here.')
  if (available) return say(counted(files, 'file'))
  return t('Missing, or another drive is in its place. Its documents are kept.')
}

function Folders() {
  const folders = useLibrary((library) => library.folders)
  return (
    <Section
      title={t('Watched folders')}
      help={t('New, changed, renamed and deleted files are taken in while Pincite is open, and when it next starts.')}
    >
      {folders.map(({ path, available, paused, files, failures }) => (
        <div key={path} className="options">
          <div className="option">
            <span className="fill">
              <strong>{path}</strong>
              <span className="muted">{stateOf(paused, available, files)}</span>
            </span>
            {(paused || !available) && (
              <Button onClick={() => call('folders.resume', { path }).catch(report)}>{t('Watch')}</Button>
            )}
            <Button onClick={() => call('folders.remove', { path }).catch(report)}>{t('Stop watching')}</Button>
          </div>
          <ul>
            {failures.slice(0, FAILURES_SHOWN).map((failure) => (
              <IncomingRow
                key={failure.path}
                path={failure.path}
                entry={{
                  state: 'failed',
                  error: failure.error,
                  retry: (password) => retryWatched(failure.path, password),
                }}
                isLasting
              />
            ))}
          </ul>
          {failures.length > FAILURES_SHOWN && (
            <p className="option muted">{t('and {} more', failures.length - FAILURES_SHOWN)}</p>
          )}
        </div>
      ))}
      <div className="row">
        <Button icon={FolderSync} onClick={watchFolder}>
          {t('Watch a folder…')}
        </Button>
      </div>
    </Section>
  )
}

function OcrLanguages() {
  const languages =
    useCall(
      'ocr.list',
      {},
      useStatus(({ status }) => status),
    ) ?? []
  const offered = OFFERED.filter((code) => !languages.some((language) => language.code === code))
  const [picked, setPicked] = useState('')
  const code = offered.includes(picked) ? picked : (offered[0] ?? '')
  return (
    <Section
      title={t('Languages for scans')}
      help={t(
        'Downloads come from Tesseract’s repository on GitHub. To apply a language to a document that you have, choose “Read and index again”.',
      )}
    >
      <ul className="row" aria-label={t('Languages for scans')}>
        {languages.map((language) => (
          <li key={language.code} className="chip">
            {nameOf(language.code)}
            {!language.bundled && (
              <IconButton
                icon={X}
                label={t('Remove {}', nameOf(language.code))}
                onClick={() => runJob('ocr', () => call('ocr.remove', language))}
              />
            )}
          </li>
        ))}
      </ul>
      <div className="row">
        <Job name="ocr" inBytes>
          <select
            className="field"
            aria-label={t('Language')}
            value={code}
            onChange={({ target }) => setPicked(target.value)}
          >
            {offered.map((value) => (
              <option key={value} value={value}>
                {nameOf(value)}
              </option>
            ))}
          </select>
          <Button icon={Download} onClick={() => addLanguage({ code })}>
            {t('Download')}
          </Button>
          <Button
            icon={FileUp}
            onClick={() => pick('files').then(([path]) => (path ? addLanguage({ path }) : undefined))}
          >
            {t('From a file…')}
          </Button>
        </Job>
      </div>
    </Section>
  )
}

export const ReadingPage = () => (
  <>
    <Folders />
    <OcrLanguages />
  </>
)
