incident:
  date: 2026-12-26
  what: npm writes its registry's host into a lock file, which then installs only where that host is reached
instead: Run npm install --omit-lockfile-registry-resolved.
files: ["**/package-lock.json"]
added: '"resolved":'
red:
  - { file: package-lock.json, after: '"resolved": "https://registry.example.com/yaml/-/yaml-2.9.1.tgz",' }
green:
  - { file: package-lock.json, after: '"version": "2.9.1",' }
