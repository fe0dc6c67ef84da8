"""A study of appraisal: the concordance, counts, and a person's corrections of the spans."""
