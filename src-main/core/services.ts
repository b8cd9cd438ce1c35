import type { Broadcast } from './base/calls'
import type { Config } from './base/config'
import { log } from './base/log'
import { Indexer } from './ingest/indexer'
import { LibraryFile } from './library/library-file'
import { Encoders } from './models/encoders'
import { LlamaEngine } from './models/llama/engine'
import { Servers } from './models/servers'
import { Writers } from './models/writers'
import { Outbound } from './network/outbound'
import { WorkerPool } from './workers/pool'

/** Everything that lasts as long as the core. Only `core.ts` knows of it whole: each handler names the parts that it uses. */
export function createServices(config: Config, broadcast: Broadcast, closing: AbortSignal) {
  const library = new LibraryFile(config.home)
  const db = () => library.db
  const workers = new WorkerPool(config.workerScript, config.patienceMs.worker, (entry) => log(config.home, entry))
  const outbound = new Outbound(config.home, config.proxies)
  const engine = new LlamaEngine(config)
  const servers = new Servers(config, db, outbound, closing)
  const parts = {
    config,
    /** Opens the library on first use, so `parse` never touches it. */
    get db() {
      return library.db
    },
    workers,
    outbound,
    engine,
    servers,
    encoders: new Encoders({ config, db, workers, ollama: servers.ollama, closing }),
    writers: new Writers({ config, db, servers, engine }),
    foldersChanged: new EventTarget(),
    broadcast,
    whileClosed: <T>(work: () => T) => library.whileClosed(work),
  }
  function release(): void {
    engine.close()
    workers.close()
    library.close()
  }
  return { services: Object.assign(parts, { indexer: new Indexer(parts) }), release }
}

export type Services = ReturnType<typeof createServices>['services']
