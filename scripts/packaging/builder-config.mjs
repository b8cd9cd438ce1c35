import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../steps.mjs'
import { FILE_TYPES } from './targets.mjs'

const packaging = (name) => join(root, 'resources', 'packaging', name)

/** electron-builder's settings for a staged app. Signing and notarising follow its own environment variables. */
export function builderConfig(staged, output, electronDist) {
  const electronVersion = electronDist
    ? readFileSync(join(electronDist, 'version'), 'utf8').trim()
    : JSON.parse(readFileSync(join(root, 'node_modules/electron/package.json'), 'utf8')).version
  const command = (name) => ({ from: packaging(name), to: `bin/${name}` })
  return {
    appId: 'app.pincite.desktop',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: electron-builder fills these in
    artifactName: 'Pincite-${version}-${os}-${arch}.${ext}',
    directories: { output, buildResources: join(root, 'resources') },
    electronVersion,
    electronDist,
    electronLanguages: ['en', 'en-US', 'zh-CN', 'zh_CN', 'zh-TW', 'zh_TW'],
    publish: null,
    // The staged packages are complete, and are taken as they are.
    beforeBuild: () => false,
    files: ['**/*', { from: 'node_modules', to: 'node_modules' }],
    // Neither the system's loader nor the engine's Node can read from inside the archive.
    // ONNX Runtime opens the models by their paths, and cannot see into the archive.
    asarUnpack: [
      '**/*.{node,so,so.*,dylib,dll}',
      'resources/models/**',
      'out/engine/**',
      'node_modules/{node,@node-llama-cpp}/**',
    ],
    asar: { smartUnpack: false },
    extraResources: [
      { from: join(root, 'LICENSE'), to: 'LICENSE' },
      { from: join(staged, 'THIRD-PARTY-NOTICES.md'), to: 'THIRD-PARTY-NOTICES.md' },
    ],
    electronFuses: {
      // The workers and the command line run the app's binary as Node.
      runAsNode: true,
      enableNodeOptionsEnvironmentVariable: false,
      enableNodeCliInspectArguments: false,
      grantFileProtocolExtraPrivileges: false,
      onlyLoadAppFromAsar: true,
      enableEmbeddedAsarIntegrityValidation: true,
    },
    linux: {
      executableName: 'pincite-app',
      category: 'Office',
      mimeTypes: Object.values(FILE_TYPES),
      extraResources: [command('pincite')],
    },
    // The default is --no-sandbox.
    appImage: { executableArgs: [] },
    mac: {
      category: 'public.app-category.productivity',
      // Apple Silicon runs nothing unsigned, so without a certificate the signature is ad hoc.
      ...(!process.env.CSC_LINK && { identity: '-', hardenedRuntime: false }),
      fileAssociations: [{ ext: Object.keys(FILE_TYPES), name: 'Document', role: 'Viewer', rank: 'Alternate' }],
      extraResources: [command('pincite')],
    },
    win: { extraResources: [command('pincite.cmd'), { from: packaging('user-path.ps1'), to: 'user-path.ps1' }] },
    nsis: {
      include: join(staged, 'installer.nsh'),
      perMachine: false,
      deleteAppDataOnUninstall: false,
      differentialPackage: false,
    },
    dmg: { writeUpdateInfo: false },
  }
}
