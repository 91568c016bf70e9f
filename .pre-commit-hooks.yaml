- id: mtprobe
  name: mtprobe check
  description: Fail a commit whose translated files would break in production.
  entry: mtprobe check
  language: python
  # A changed source affects translations that did not change, so the whole project is checked.
  pass_filenames: false
  files: '\.(xml|json[c5]?|arb|properties|pot?|xlf|xliff|ya?ml|strings|stringsdict|xcstrings|res[xw]|ftl|ini|toml|[mc]?[jt]s|php|inc|srt|vtt|html?|mdx?|markdown)$'
