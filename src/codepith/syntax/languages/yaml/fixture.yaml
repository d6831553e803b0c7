name: shop #= def key name

# What CI runs.
jobs: #= def key jobs +2; doc What CI runs.
  nested: |
    fake: text

# About the next key.
"on": push #= def key on
---
second: document #= def key second
