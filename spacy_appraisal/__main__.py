"""`python -m spacy_appraisal`."""

from spacy_appraisal.cli import main

if __name__ == "__main__":
    main()
