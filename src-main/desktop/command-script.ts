import { join } from 'node:path'

const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`

/** A shell script that runs the command line of the app in these resources. */
export const scriptForApp = (resources: string) => `#!/bin/sh\nexec ${quoted(join(resources, 'bin', 'pincite'))} "$@"\n`

/**
 * An AppImage is mounted in a new place each time. Its launcher may put --no-sandbox first, which Node would refuse,
 * unless that is among the arguments already: here it fills the place of the script's name.
 */
export const scriptForAppImage = (image: string) =>
  `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${quoted(image)} -e 'import(process.env.APPDIR + "/resources/app.asar/out/cli/pincite.js")' -- --no-sandbox "$@"\n`
