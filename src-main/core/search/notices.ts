import { toProblem } from '../../contract/errors'

export const searchedWithout = (what: string, error: unknown) => `Searched without ${what}. ${toProblem(error).message}`

export const isAboutFailedModel = (notice: string) => /^Searched without /.test(notice)
