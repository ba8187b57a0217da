schema: ../../../schema/schema.graphql
documents: play.ts
generates:
  generated/:
    preset: client
    presetConfig:
      fragmentMasking: false
    config:
      documentMode: string
