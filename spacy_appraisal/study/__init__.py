"""A study of appraisal, made of the pipeline's public results.

`corpus` tags the inputs, and holds each as plain `annotations` in the terms of `scheme`.
`corrections` puts a person's spans in their place: `sheet` or `inception` (with `cas`) reads the
`edits`, `coding` says what each means, `placing` where it stands, and `coverage` what was checked.
`concordance`, `counts` (with `keyness`), `agreement`, `proposals` and `gold` make the results.
"""
