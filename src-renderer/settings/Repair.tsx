import { Wrench } from 'lucide-react'
import { create } from 'zustand'
import { failureOfFile, fromProblem } from '../../src-main/contract/errors'
import { reload } from '../chat/store'
import { call, onFailure } from '../core'
import { t } from '../preferences'
import { followFolders } from '../state/imports'
import { runJob } from '../state/status'
import { confirmDone, report } from '../ui/Alerts'
import { Button } from '../ui/Button'
import { Callout } from '../ui/Callout'
import { startAgent } from './agent'
import { Job } from './Section'

const useIsDamaged = create(() => false)
onFailure(({ code }) => code === 'library_damaged' && useIsDamaged.setState(true))

const repair = () =>
  runJob('repair', async (options) => {
    const { keptAt, restored, failures } = await call('data.repair', {}, options)
    useIsDamaged.setState(false)
    for (const { path, error } of failures) report(failureOfFile(path, fromProblem(error)))
    if (failures.length === 0) confirmDone(keptAt || restored > 0 ? t('Repaired') : t('The library is sound'))
    followFolders()
    await Promise.all([reload(), startAgent()])
  })

export const RepairButton = () => (
  <div className="row">
    <Job name="repair">
      <Button icon={Wrench} onClick={repair}>
        {t('Repair')}
      </Button>
    </Job>
  </div>
)

export function DamageNotice() {
  if (!useIsDamaged()) return null
  return (
    <Callout kind="error">
      {t(
        'The library’s database is damaged. A repair keeps it aside, saves what it can, and reads your documents again.',
      )}
      <RepairButton />
    </Callout>
  )
}
