# Both hooks need the skep command on the PATH. See docs/ci.md.
- id: skep-test
  name: skep test
  description: Runs the Hive tests that the staged files affect.
  entry: skep test --allow-no-tests
  language: system
  require_serial: true

# A change to one file can break any script, so this hook checks them all.
- id: skep-check
  name: skep check
  description: Compiles the project's Hive scripts against its schema.
  entry: skep check
  language: system
  pass_filenames: false
  files: '(?i)\.(hql|sql|ddl|hive|q|sh)$|(^|/)(skep\.ya?ml|hive-site\.xml)$'
