export const CHANNELS = { toCore: 'to-core', fromCore: 'from-core', admit: 'admit', shell: 'shell' } as const
