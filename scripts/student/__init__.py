"""Distils the teacher into the packaged network. Its steps run in the order of `project.yml`."""
