grants:
  auditor: [read-secrets, write-notes]
  herald: [read-changelog, read-notes, post-in-public]

rules:
  - { with: [read-secrets, write-notes], get: secrets-in-notes }
  - { with: [secrets-in-notes, read-notes], get: read-secrets-second-hand }
  - { with: [read-secrets-second-hand, post-in-public], get: leak }
  - { with: [read-changelog, post-in-public], get: announce-release }

forbidden: [leak]
