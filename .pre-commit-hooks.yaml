- id: mtprobe
  name: mtprobe check
  description: Fail a commit whose translated files would break in production.
  entry: mtprobe check
  language: python
  # A changed source affects translations that did not change, so the whole project is checked.
  pass_filenames: false
  files: '(\.(xml|json|arb|properties|pot?|xlf|xliff|ya?ml|strings|stringsdict|xcstrings|res[xw]|ftl|html?|md|markdown)|mtprobe\.toml)$'
