import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: [`${process.env.TEST_FOLDER ?? 'test/{unit,integration,faults}'}/**/*.test.ts`],
    setupFiles: ['test/support/seed.ts'],
    // By default one core is left free, which is half of a small machine.
    maxWorkers: '100%',
    // Only a hang should reach these. Speed is not tested here.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
