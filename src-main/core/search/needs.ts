import type { Config } from '../base/config'
import type { Encoders } from '../models/encoders'
import type { Db } from '../store/connection'

export type SearchNeeds = { db: Db; config: Pick<Config, 'home'>; encoders: Encoders }
