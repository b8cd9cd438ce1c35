import { useEffect, useState } from 'react'
import type { Method, Output, Request } from '../../src-main/contract/methods'
import { call } from '../core'
import { report } from './Alerts'

/** The latest result of a call, which is made again when the request or `version` changes. A null request makes none. */
export function useCall<M extends Method>(
  method: M,
  request: Request<M> | null,
  version?: unknown,
  delayMs = 0,
): Output<M> | null {
  const [result, setResult] = useState<Output<M> | null>(null)
  const json = JSON.stringify(request)
  useEffect(() => {
    const wanted = JSON.parse(json)
    if (wanted === null) return setResult(null)
    const stopper = new AbortController()
    const { signal } = stopper
    const timer = setTimeout(
      () =>
        call(method, wanted, { signal }).then(
          (value) => signal.aborted || setResult(value),
          (error) => signal.aborted || report(error),
        ),
      delayMs,
    )
    return () => {
      clearTimeout(timer)
      stopper.abort()
    }
  }, [method, json, version, delayMs])
  return result
}
