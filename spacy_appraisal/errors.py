"""The errors that users are meant to read, and the limit on a post's length."""

MAX_LENGTH = 100_000


class AppraisalError(ValueError):
    """Bad input or settings. The message is one line that names the cause."""


class MissingComponentError(AppraisalError):
    """A component ran before one whose results it needs."""


class FormatError(AppraisalError):
    """Saved data is damaged, or comes from a newer release."""


def check_length(characters: int) -> None:
    """Refuse a post of more than `MAX_LENGTH` characters."""
    if characters > MAX_LENGTH:
        raise AppraisalError(
            f"The post has {characters:,} characters and the limit is {MAX_LENGTH:,}. "
            "Split it into shorter texts."
        )
